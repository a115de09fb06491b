import pytest

from mantis_p2p.rules import PackError, decode_pack, default_pack, load_pack, read_pack
from mantis_p2p.rules.packs import reading
from mantis_p2p.rules.packs.builtin_modules import builtin_modules, modules_of
from mantis_p2p.rules.packs.differences import differences
from tests.rules.scene import PLAIN

HEAD = 'extends = "standard"\n'
BRICK = 'actions = [{ name = "Hod of Bricks", text = "-", suit = "granite" }]\n'


def layered(text):
    return read_pack((HEAD + text).encode())


@pytest.fixture
def module(tmp_path):
    def write(name, text=""):
        (path := tmp_path / f"{name}.toml").write_bytes((HEAD + text).encode())
        return path

    return write


@pytest.fixture
def built_in(module, tmp_path, monkeypatch):
    module("brick-yard", 'name = "Brick Yard"\ndescription = "Bricks."\n' + BRICK)
    monkeypatch.setattr(reading, "MODULES", tmp_path)
    builtin_modules.cache_clear()
    yield
    builtin_modules.cache_clear()


def test_a_layer_adds_changes_and_removes_and_leaves_the_rest():
    pack = layered(
        'remove = ["Yard Dog"]\ncharacters = [{ name = "The Sergeant", tags = [] , '
        'traits = { force = 1 } }, { name = "The Gunsmith", text = "-", tags = ["gun"] }]'
    )
    assert [(each.change, each.card, each.fields) for each in differences(pack)] == [
        ("changed", "The Sergeant", {"traits.force": 1, "tags": []}),
        ("added", "The Gunsmith", {"text": "-", "tags": ["gun"]}),
        ("removed", "Yard Dog", {}),
    ]
    assert decode_pack(pack.encoded) == pack
    assert b"extends" not in pack.encoded


def test_a_layer_that_changes_nothing_is_the_standard_pack():
    assert layered('name = "Standard"').encoded == default_pack().encoded


def test_traits_are_merged_and_an_empty_text_takes_a_field_away():
    needy = next(card for card in default_pack().deck("actions") if card.needs)
    pack = layered(
        '[[Characters]]\nName = "The Switchboard Girl"\nTraits = { Care = 1 }\n'
        f'[[actions]]\nname = "{needy.name}"\nneeds = ""'
    )
    assert pack.card("The Switchboard Girl").traits == {"menace": -1, "care": 1}
    assert (pack.card(needy.name).needs, pack.card(needy.name).text) == ("", needy.text)


def test_a_card_that_is_removed_and_listed_is_replaced_whole():
    pack = layered(
        'remove = "The Switchboard Girl"\n'
        'characters = [{ name = "The Switchboard Girl", text = "Plain." }]'
    )
    assert pack.card("The Switchboard Girl").traits == {}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('remove = ["yard dog"]', "remove: 'yard dog' is unknown. Did you mean 'Yard Dog'"),
        ('removes = ["Yard Dog"]', "'removes' is unknown. Did you mean 'remove'"),
        ('events = [{ name = "Yard Dgo", count = 2 }]', "events: 'Yard Dgo' .* 'Yard Dog'"),
        ('actions = [{ name = "Yard Dog", count = 2 }]', "'Yard Dog': .* belongs under events"),
        ('events = [{ name = "Yard Dog", cuont = 2 }]', "'Yard Dog': 'cuont' is unknown"),
        ('events = [{ name = "Yard Dog" }, { name = "Yard Dog" }]', "'Yard Dog': is given twice"),
        ('actions = [{ name = "Zither", text = "-" }]', "'Zither': suit: is missing"),
        ('events = [{ name = "Yard Dog", count = 0 }]', "count: cannot be 0.* remove"),
        ('events = [{ name = "Yard Dog", count = "3" }]', "count: .*quotes.* write 3 without"),
        ('events = [{ name = "Yard Dog", unseen = "True" }]', "write true without"),
        ('name =\u00a0"Mine"', "Line 2 has a no-break space at column 7"),
        ('\u00a0\u00a0name = "Mine"', "Line 2 has a no-break space at column 1"),
        ("name = \u201cMine\u201d", "Line 2 has a curly quote"),
        ('name = "Mine\u201d\n', "Line 2 has a curly quote"),
        ('name\u200b = "Mine"', r"Line 2 has the invisible character U\+200B"),
        ('name = "My\u00a0own" oops', "not valid TOML"),
        ("```\n", "Line 2 is a Markdown fence"),
        ('[[events]]\nname = "Backfire"\nremove = "Yard Dog"', "remove must stand above"),
        ("actions = [7]", "actions: a card with no name"),
        ('remove = ["The Favour"]', "special: the number of cards is 0"),
        ('remove = "Yard Dog"\nevents = [{ name = "Yard Dog", count = 2 }]', "no longer has"),
    ],
)
def test_a_mistake_in_a_layer_is_named(text, message):
    with pytest.raises(PackError, match=message):
        layered(text)


def test_modules_make_one_pack_in_either_order_and_however_often(module):
    one, two = module("one", BRICK + 'remove = "Yard Dog"'), module("two", 'remove = "Yard Dog"')
    pack = load_pack(modules=[one, two])
    assert pack.name == "one + two"
    assert pack == load_pack(modules=[two, one, two]) == load_pack(one, [two])
    assert load_pack(one) == load_pack(modules=one)


def test_a_module_goes_on_any_pack_and_may_change_an_earlier_one(module):
    more = module("x" * 60, 'actions = [{ name = "Hod of Bricks", count = 7 }]')
    pack = load_pack(PLAIN, [module("one", BRICK), more])
    assert (len(pack.cards), pack.card("Hod of Bricks").count) == (len(PLAIN.cards) + 1, 7)
    assert decode_pack(pack.encoded).name.startswith("Plain + one + xxx")


def test_two_modules_with_one_name_for_their_cards_are_refused(module):
    with pytest.raises(PackError, match=r"two\.toml: actions: 'Hod of Bricks': the pack already"):
        load_pack(modules=[module("one", BRICK), module("two", BRICK)])


def test_a_layer_that_does_not_say_so_is_told_to():
    with pytest.raises(PackError, match='add extends = "standard"'):
        read_pack(BRICK.encode())


def test_a_whole_pack_is_no_module():
    with pytest.raises(PackError, match=r"standard\.toml: A module needs extends"):
        load_pack(modules=reading.DEFAULT_PACK)


def test_a_built_in_module_goes_by_its_name(built_in):
    assert builtin_modules()["brick-yard"].description == "Bricks."
    assert load_pack(modules="Brick Yard").card("Hod of Bricks")
    with pytest.raises(PackError, match="Did you mean 'brick-yard'"):
        load_pack(modules="brickyard")


def test_a_pack_is_known_for_a_built_in_module_by_its_cards_not_its_name(built_in):
    assert modules_of(decode_pack(load_pack(modules="brick-yard").encoded)) == ("brick-yard",)
    assert modules_of(layered('name = "Brick Yard"\nremove = "Yard Dog"\n' + BRICK)) == ()
    assert modules_of(default_pack()) == ()

import codecs
import json
import re
import tomllib
from collections import Counter

import pytest
import tomli_w

from mantis_p2p.rules import MAX_PACK_BYTES, PackError, decode_pack, default_pack, read_pack
from mantis_p2p.rules.cards import SECOND_EFFECTS
from mantis_p2p.rules.effects import EFFECTS
from mantis_p2p.rules.packs.reading import as_toml
from tests.rules.scene import PLAIN, PLAIN_TOML


def test_the_standard_pack_has_the_cards_that_the_rules_call_for():
    pack = default_pack()
    sizes = {name: len(pack.pile(name, 2)) for name in ("dusk", "night", "small hours", "allies")}
    assert sizes == {"dusk": 5, "night": 5, "small hours": 5, "allies": 12}
    assert [len(pack.pile("actions", players)) for players in (2, 3)] == [60, 72]
    assert len(set(pack.pile("actions", 2))) >= 36
    events = [pack.cards[face] for face in pack.pile("events", 2)]
    assert len(events) == 50
    assert 22 <= sum(event.unseen for event in events) <= 28
    assert {event.strength for event in events} == set(range(7))


def test_every_outcome_of_an_unseen_event_fits_several():
    pack = default_pack()
    fitting = Counter(outcome for face in pack.unseen for outcome in pack.cards[face].outcomes)
    assert [pack.outcomes[outcome] for outcome, count in fitting.items() if count < 2] == []


def test_the_standard_pack_uses_every_effect_of_the_first_vocabulary():
    used = {effect.do for card in default_pack().cards for effect in card.effects}
    assert used == set(EFFECTS) - set(SECOND_EFFECTS)


def _shouted(text):
    return re.sub(
        r'\b(suit|do|aim|needs|stretch|affliction) = "[^"]*"', lambda m: m[0].upper(), text
    )


def _reordered(text):
    parsed = tomllib.loads(text)
    parsed["actions"] = [{"reach": 1} | card for card in reversed(parsed["actions"])]
    return tomli_w.dumps(parsed)


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + PLAIN_TOML.encode(),
        PLAIN_TOML.replace("\n", "\r\n").encode(),
        PLAIN_TOML.replace("\n", "\r").encode(),
        PLAIN_TOML.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + PLAIN_TOML.encode("utf-16-be"),
        PLAIN_TOML.encode("utf-16-le"),
        _shouted(PLAIN_TOML).encode(),
        PLAIN_TOML.replace("peek_event", "Peek Event").encode(),
        _reordered(PLAIN_TOML).encode(),
        as_toml(PLAIN).encode(),
    ],
    ids=range(10),
)
def test_a_pack_as_people_save_it_reads_like_the_clean_one(saved):
    assert read_pack(saved).digest == PLAIN.digest


def test_the_hash_follows_the_content():
    assert read_pack(PLAIN_TOML.replace("strength = 3", "strength = 4").encode()) != PLAIN


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('suit = "granite"', 'suit = "granit"', "'Wall': suit: 'granit' is unknown.*'granite'"),
        ('do = "cure"', 'do = "os.system"', "'Soap': effects: do: 'os.system' is not one of"),
        ("strength = 3", "strength = 7", "'Thug': strength: must be a whole number from 0 to 6"),
        ("strength = 3", "strength = true", "'Thug': strength: must be a whole number"),
        ("strength = 3", "strenght = 3", "'Thug': 'strenght' is unknown.*'strength'"),
        ("strength = 3", "strength = 3, Strength = 2", "'Thug': strength: is given twice"),
        ('needs = "gun"', 'needs = "gum"', "'Round': needs: 'gum' is unknown.*'gun'"),
        ('affliction = "Poison"', 'affliction = "Gout"', "'Fumes': affliction: 'gout' is not"),
        ('"Wall", text = "-",', '"Wall",', "'Wall': text: is missing"),
        ('"Wall"', '"Gun"', "'Gun': name: another card has this name"),
        ('"Wall"', '"W\\u001b[2J"', "name: must not contain control characters"),
        ('do = "cover", amount = 1', 'do = "cover"', "'Wall': effects: amount: is missing"),
        ('do = "damage", amount = 4', 'do = "call"', "'Boxer': .*cannot call another"),
        ('"night", count = 5', '"night", count = 3', "night: the number of cards is 3"),
        ('"end", tags = ["telephone"]', '"end"', "'End': tags: the end always has a telephone"),
        ("format = 1", 'format = "1"', "format: must be a whole number"),
        ("format = 1", "format = 2", "needs a newer mantis"),
        ('name = "Plain"', "name = Plain", "not valid TOML.*line 3"),
        ("format = 1", "format = " + "[" * 5000, "nested too deeply"),
        ("format = 1", "a." * 5000 + "a = 1", "Line 2 has more dots"),
        ("format = 1", "#" * MAX_PACK_BYTES, "at most 512 kB"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_is_reported_with_its_card_and_field(old, new, message):
    assert old in PLAIN_TOML
    with pytest.raises(PackError, match=message):
        read_pack(PLAIN_TOML.replace(old, new, 1).encode())


def test_a_pack_whose_games_might_never_end_is_refused():
    with pytest.raises(PackError, match="might never end"):
        read_pack(PLAIN_TOML.replace("outcomes = [{ ", "outcomes = [{}, { ").encode())


def test_a_log_carries_a_pack_in_one_spelling_only():
    assert [card.name for card in decode_pack(PLAIN.encoded).cards] == [c.name for c in PLAIN.cards]
    for other in (json.dumps(json.loads(PLAIN.encoded)).encode(), b"[" * 100_000, b"\xff", b"7"):
        with pytest.raises(PackError):
            decode_pack(other)


def test_accents_are_composed_in_a_file_and_left_alone_in_a_log():
    content = json.loads(PLAIN.encoded)
    content["name"] = "Noc\u030c"
    assert read_pack(tomli_w.dumps(content).encode()).name == "No\u010d"
    # What is composed depends on the version of Unicode, so a peer must take either spelling.
    sent = json.dumps(content, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
    assert decode_pack(sent).encoded == sent


def test_a_word_that_composes_only_in_lower_case_survives_the_log():
    content = json.loads(PLAIN.encoded)
    content["characters"][0]["tags"] = ["J\u030c"]
    pack = read_pack(tomli_w.dumps(content).encode())
    assert decode_pack(pack.encoded) == pack


def test_an_events_outcomes_are_offered_as_indexes_and_as_objects():
    pack = default_pack()
    for event in pack.deck("events"):
        assert {type(index) for index in event.outcomes} == {int}
        assert event.possible_outcomes == tuple(pack.outcomes[index] for index in event.outcomes)

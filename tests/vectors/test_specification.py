"""protocol.md against the code: its program is run, and its names and numbers are looked up."""

import ast
import re
from dataclasses import fields
from functools import partial
from pathlib import Path
from random import Random

import pytest

import mantis_p2p
from mantis_p2p import names as name_limits
from mantis_p2p.crypto.hashing import DOMAIN
from mantis_p2p.lobby import limits as lobby_limits
from mantis_p2p.lobby.presence import Presence, Stage
from mantis_p2p.net import limits as net_limits
from mantis_p2p.net import wire
from mantis_p2p.net.advert import SERVICE, Advert
from mantis_p2p.protocol import limits, logfile, records
from mantis_p2p.protocol.check_words import WORDS
from mantis_p2p.protocol.versions import V1, V2, VERSIONS
from mantis_p2p.rules import (
    RULES_VERSION,
    DecisionKind,
    Game,
    PackError,
    View,
    decode_pack,
    default_pack,
)
from mantis_p2p.rules.cards import SECOND_EFFECTS
from mantis_p2p.rules.effects import EFFECTS
from mantis_p2p.rules.packs import checks, reading, schema
from mantis_p2p.rules.state import FATAL_GASP
from mantis_p2p.session import limits as session_limits
from mantis_p2p.storage import journal
from mantis_p2p.talk import form
from tests.rules.playing import random_move
from tests.vectors.answers import plain
from tests.vectors.open_table import EVERY_EFFECT, SECOND, OpenTable

ROOT = Path(__file__).parents[2]
SOURCE = Path(mantis_p2p.__file__).parent
TEXT = (ROOT / "protocol.md").read_text(encoding="utf-8")
CALLS = ("shuffle", "show", "pass_on", "turn_up", "claim", "declare", "choose", "ask")


def _program():
    """The Python blocks, with each line at its own number for tracebacks."""
    pieces = re.split(r"```python(\n.*?)```", TEXT, flags=re.S)
    code = [piece if at % 2 else "\n" * piece.count("\n") for at, piece in enumerate(pieces)]
    return compile("".join(code), str(ROOT / "protocol.md"), "exec")


PROGRAM = _program()


def section(title):
    """Up to the next heading."""
    return re.search(rf"^#+ (?:\d+\. )?{title}\n(.*?)(?=^#+ |\Z)", TEXT, re.S | re.M)[1]


def rows(text):
    return [line[2:-2].split(" | ") for line in text.splitlines() if line.startswith("| `")]


def nodes(*places):
    for place in places:
        for path in SOURCE.glob(place):
            yield from ast.walk(ast.parse(path.read_bytes()))


def first_arguments(called, *places):
    """The first text among the arguments of each such call, as a pattern if it is an f-string."""
    for node in nodes(*places):
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in called:
            for argument in node.args:
                parts = argument.values if isinstance(argument, ast.JoinedStr) else [argument]
                if isinstance(parts[0], ast.Constant) and isinstance(parts[0].value, str):
                    yield "".join(p.value if isinstance(p, ast.Constant) else r"\w+" for p in parts)
                    break


class GameOver(Exception):
    pass


def _care_for_oneself(view):
    hand = map(view.face, view.state.hands[view.seat])
    return tuple(slot for slot, card in enumerate(hand) if card.suit == "amber")


def run_beside_the_engine(pack, seed):
    """One random game. Returns the effects that happened, and the last state."""
    rng, players = Random(seed), 2 + seed % 2
    first, happened = rng.randrange(players), set()
    liked = rng.choice([(), ("play", "card", "forward"), ("conserve", "deck", "stay")])
    liked += ("call",) * (seed % 3 == 0)

    def order(need):
        return rng.sample(range(len(need.cards)), len(need.cards))

    def moves(table):
        views = [View(table.state, seat, table.faces) for seat in table.state.need.seats]
        if table.state.need.kind == "last_gasp" and seed % 4 < 2:
            return [_care_for_oneself(views[0])]  # so that some live to a third one
        return [random_move(view, rng, liked if rng.random() < 0.8 else ()) for view in views]

    def call(*said):
        assert plain([said, names["summary"]()]) == plain([table.call, table.state.summary()]), seed
        return table.answer()

    def require(condition):
        assert condition, seed

    def happen(effect, *rest):
        happened.add(effect.do)
        carry_out(effect, *rest)

    table = OpenTable(pack, players, first, order, moves)
    names = {name: partial(call, name) for name in CALLS} | {
        "N": players,
        "FIRST": first,
        "FACES": pack.cards,
        "OUTCOMES": pack.outcomes,
        "pile": partial(pack.pile, players=players),
        "require": require,
        "GameOver": GameOver,
    }
    exec(PROGRAM, names)
    carry_out, names["happen"] = names["happen"], happen
    with pytest.raises(GameOver):
        names["play"]()
    assert (table.call, names["summary"]()) == (None, plain(table.state.summary())), seed
    return happened, table.state


@pytest.mark.slow
def test_the_program_makes_the_engines_calls_in_the_engines_states():
    unmet = {*EFFECTS, "witnesses", "assassin", "draw", "nobody", ("gasps", FATAL_GASP)}
    unmet -= set(SECOND_EFFECTS)
    for seed in range(2000):
        happened, state = run_beside_the_engine(EVERY_EFFECT, seed)
        unmet -= {*happened, state.outcome, ("gasps", max(state.gasps))}
        if seed >= 120 and not unmet:
            break
    assert not unmet


@pytest.mark.slow
def test_the_program_plays_the_second_vocabulary_as_the_engine_does():
    unmet = {*SECOND_EFFECTS, "answer", "wear_off", "sign", "peek_last", "mob"}
    for seed in range(80):
        happened, state = run_beside_the_engine(SECOND, seed)
        unmet -= {*happened, *(told.kind for told in state.happenings)}
    assert not unmet


def test_the_program_plays_the_standard_pack_as_the_engine_does():
    for seed in range(16):
        _happened, state = run_beside_the_engine(default_pack(), seed)
        assert state.outcome


def test_the_index_has_every_message_with_its_fields():
    listed = {row[0]: row[1] for row in rows(section("Index of messages").split("| Inside")[0])}
    assert listed == {
        f"`{name}`": "`" + ", ".join(f"{f.name}: {_type(f)}" for f in fields(kind)) + "`"
        for name, kind in wire._KINDS.items()
    }


def test_a_presence_and_each_record_have_their_fields_in_order():
    listed = [row[0] for row in rows(section("Presences"))]
    assert listed == [f"`{field.name}: {_type(field)}`" for field in fields(Presence)]
    common = len(fields(records.Signed))
    for version, columns in ((V1, slice(1, 2)), (V2, slice(1, 3))):
        listed = {
            row[0]: re.findall(r"\w+: \w+", " ".join(row[columns]))
            for row in rows(section("Signed records"))
            if f"not in version {version.number}" not in row
        }
        assert listed == {
            f"`{purpose}`": [f"{f.name}: {_type(f)}" for f in fields(shape)[common:][: len(types)]]
            for purpose, (shape, types) in records.shapes(version).items()
        }


def _type(field):
    name = re.match(r"\w+", getattr(field.type, "__name__", field.type))[0]
    return {"bytes": "bin", "tuple": "list", "Stage": "str"}.get(name, name)


def test_the_index_has_every_kind_of_entry():
    lines = re.findall(r"^\| an `entry` \|(.*)", TEXT, re.M)
    kinds = set(first_arguments({"Due", "_reseal", "_sign_only"}, "protocol/*.py")) | {"close"}
    assert set(re.findall(r"`(\w+)`", "".join(lines))) == kinds


def test_every_decision_has_its_row():
    listed = {name for row in rows(section("Decisions")) for name in re.findall(r"\w+", row[0])}
    within_a_move = {DecisionKind.PLAY, DecisionKind.DISCARD, DecisionKind.CONSERVE}
    assert listed - {"what"} == set(DecisionKind) - within_a_move


def test_every_label_of_a_hash_a_stream_or_a_signature_is_given():
    called = {"digest", "Stream", "hash_to_point", "hash_to_scalar", "sign", "is_signed"}
    labels = set(
        first_arguments(
            called,
            "crypto/*.py",
            "protocol/*.py",
            "net/*.py",
            "storage/*.py",
            "session/*.py",
            "lobby/*.py",
        )
    )
    assert len(labels) > 20
    given = r'\b(H|Hq|Point|sign|Stream)\((\w+, )?"{}"'
    assert [label for label in labels if not re.search(given.format(label), TEXT)] == []
    proofs = {f"`{kind}`" for kind in first_arguments({"Relation"}, "crypto/*.py")}
    assert {row[0] for row in rows(section("Linear proofs"))} - {"`kind`"} == proofs


def test_every_field_and_value_of_a_pack_is_given():
    words = {
        key.value
        for node in nodes("rules/packs/schema.py")
        if isinstance(node, ast.Dict)
        for key in node.keys
        if isinstance(key, ast.Constant)
    }
    assert "averted_by" in words
    words -= schema.LAYER.keys()  # merged away before a pack is encoded
    words |= {*schema.TRAITS, *schema.SUITS, *schema.STRETCHES, *EFFECTS}
    assert words <= set(re.findall("`([^`]+)`", section("The canonical form")))


def test_the_built_in_pack_is_published_byte_for_byte():
    assert (ROOT / "docs" / "standard-pack.json").read_bytes() == default_pack().encoded
    assert default_pack().digest.hex() in section("The canonical form")


@pytest.mark.parametrize("name", ["Witness", "Assassin"])
def test_the_names_of_the_roles_are_reserved(name):
    with pytest.raises(PackError, match=name):
        decode_pack(EVERY_EFFECT.encoded.replace(b'"Start"', f'"{name}"'.encode()))


def test_every_limit_has_its_value():
    own = (limits, name_limits, lobby_limits, net_limits, session_limits)
    actual = {
        name: value
        for module in (*own, reading, schema, checks)
        for name, value in vars(module).items()
        if name.isupper() and (module in own or name.startswith("MAX_"))
    }
    for name in (
        "PORTS",
        "DEFAULT_TABLE",
        "OFFLINE_TABLE",
        "PRACTICE_TABLE",
        "TABLE_SIZES",
        "HINT_AFTER",
        "MAX_DOTS",
    ):
        del actual[name]  # given in the text, or no part of the protocol
    listed = {
        name.strip("`"): tuple(map(float, value.replace(",", "").split(";")))
        for name, value, _meaning in rows(section("Limits"))
    }
    assert listed == {name: v if isinstance(v, tuple) else (v,) for name, v in actual.items()}


def test_the_versions_the_first_lines_and_the_mdns_names_are_given():
    versions = " and ".join(map(str, VERSIONS)), RULES_VERSION, schema.PACK_FORMAT
    assert "Protocol versions {}, rules version {}, pack format {}.".format(*versions) in TEXT
    for spelled in (DOMAIN, *map(logfile.first_line, VERSIONS.values()), journal.HEADER):
        assert '"' + spelled.decode().replace("\n", r"\n") + '"' in TEXT
    advert = Advert(b"", "", 3, False, Stage.OVER, ("a", "b", "c"))
    names = {SERVICE, *Stage, *advert.properties()}
    assert names <= set(re.findall("`([^`]+)`", section("Finding peers")))


def test_every_statement_and_deed_has_its_form_in_order():
    for title, forms in (("Sentences", form.FORMS), ("Deeds", form.DEEDS)):
        assert rows(section(title)) == [[f"`{kind}`", text] for kind, text in forms.items()]
    ranges = f"0 to {form.MOST_TURN},", f"0 to {form.MOST_AMOUNT},", f"1 to {form.MOST_REMARK} "
    assert all(each in section("Statements") for each in ranges)
    game = Game.new(default_pack(), 2, Random(0))
    for name in ("The Sergeant", "The Conductor"):
        game.play((default_pack().card(name).face,))
    examples = re.findall(r"^Turn \d.*", section("Statements"), re.M)
    assert [form.parse(line, game.view(0)).kind for line in examples] == ["ask_damage", "doubt"]


def test_the_check_words_are_given_in_order():
    assert tuple(section("The check words").split("```")[1].split()[1:]) == WORDS


def test_every_stored_vector_file_is_listed():
    listed = {row[0].strip("`") for row in rows(section("Test vectors"))}
    assert listed == {path.name for path in (ROOT / "tests/vectors").glob("v?/*.json")}

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from mantis_p2p.storage import arena_games
from mantis_p2p.storage.arena_games import ArenaGame, BadArenaGame, Note, Said, decode, encode
from mantis_p2p.storage.game_files import open_game

V1 = Path(__file__).parents[1] / "vectors" / "v1"
KEPT = Path(__file__).with_name("version-1.arena")
"""As version 1 was first written. It must always open."""


def altered(**fields):
    return json.dumps(json.loads(KEPT.read_bytes()) | fields).encode()


def test_a_file_of_version_1_opens_whole_and_unproved():
    opened = open_game(KEPT)
    *_, end = opened.record.steps()
    assert (opened.proved, opened.names, opened.game[:8]) == (False, ("Ada", "Žofie"), "6dbd36ca")
    assert (end.state.outcome, end.state.turn) == ("draw", 3)
    assert opened.source.notes == (Note(3, 0, "move", "forward", "no time to lose"),)
    assert opened.source.chat == (Said(3, 1, "=1+1"),)
    assert decode(encode(opened.source)) == opened.source


def test_a_signed_log_opens_as_proved_unless_it_was_altered(tmp_path):
    opened = open_game(V1 / "two-players.mantis")
    assert (opened.proved, len(opened.names), opened.record.players) == (True, 2, 2)
    data = bytearray((V1 / "two-players.mantis").read_bytes())
    data[len(data) // 8] ^= 1
    (tmp_path / "log").write_bytes(data)
    damaged = open_game(tmp_path / "log")
    assert (damaged.proved, damaged.record) == (False, None)


def test_other_json_is_no_game(tmp_path):
    (tmp_path / "other.arena").write_text('{"format": 1}', encoding="utf-8")
    with pytest.raises(ValueError, match="not the log of a game"):
        open_game(tmp_path / "other.arena")


def test_a_file_survives_an_editor_and_new_fields(tmp_path):
    text = json.dumps(json.loads(altered(later=1)), indent=2, sort_keys=True)
    (tmp_path / "edited").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert open_game(tmp_path / "edited") == open_game(KEPT)


def test_whatever_a_bot_writes_is_cut_to_what_can_be_read():
    record, text = decode(KEPT.read_bytes()).record, "\ud800" + "x" * 20_000
    notes, chat = (Note(1, 0, "move", "", text),) * 4001, (Said(1, 0, text),)
    cut = replace(record, moves=record.moves[:2], orders=record.orders[:7])
    game = decode(encode(ArenaGame(cut, ("a", "b"), notes, chat, text, text)))
    assert (len(game.notes), len(game.failure)) == (4000, 10_000)
    assert game.chat[0].text == "?" + "x" * 499


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"version": 2}, "another version"),
        ({"version": True}, '"version"'),
        ({"names": ["a", "a"]}, '"names"'),
        ({"names": ["a"]}, '"names"'),
        ({"names": ["a", "b" * 41]}, '"names"'),
        ({"first": 2}, '"first"'),
        ({"pack": "{}"}, '"pack"'),
        ({"orders": []}, '"orders"'),
        ({"orders": [[0, 0, 1]]}, '"orders"'),
        ({"moves": [[[999]]]}, "Step 1 .* breaks a rule"),
        ({"moves": [[]]}, '"moves"'),
        ({"moves": [[]] * 20_001}, "at most 20000 steps"),
        ({"failure": 1}, '"failure"'),
        ({"chat": [{"step": 1, "seat": 2, "text": ""}]}, '"chat"'),
        ({"notes": [{"step": 1, "seat": 0, "text": ""}]}, '"notes"'),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(fields, cause):
    with pytest.raises(BadArenaGame, match=cause):
        decode(altered(**fields))


def test_a_file_that_is_cut_or_too_large_is_refused(monkeypatch):
    with pytest.raises(BadArenaGame, match="cut short"):
        decode(KEPT.read_bytes()[:-9])
    monkeypatch.setattr(arena_games, "MAX_BYTES", 99)
    with pytest.raises(BadArenaGame, match="at most"):
        decode(KEPT.read_bytes())


def test_any_value_anywhere_is_refused_or_plays():
    rng, refused = Random(0), 0
    for _try in range(150):
        place = fields = json.loads(KEPT.read_bytes())
        while True:
            key = rng.choice(list(place) if type(place) is dict else range(len(place)))
            if not (place[key] and type(place[key]) in (list, dict)) or rng.random() < 0.2:
                break
            place = place[key]
        place[key] = rng.choice([None, True, -1, 0, 1, 2**70, 0.5, "", "\ud800", [], [[]], {}])
        try:
            game = decode(json.dumps(fields).encode())
        except BadArenaGame:
            refused += 1
        else:
            assert len(list(game.record.steps())) == len(game.record.moves) + 1
    assert 100 < refused < 150

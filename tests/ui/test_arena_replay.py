"""The replay of a game that the arena saved, in both frontends."""

import io
from dataclasses import replace

import pytest

from mantis_p2p.cli.main import main
from mantis_p2p.storage.arena_games import Note, decode, encode
from tests.storage.test_arena_games import KEPT

LONG = "\x1b[2J" + "word " * 60 + "tail"


@pytest.fixture
def crashed(tmp_path):
    """It stops after step 2, as Žofie fails."""
    game = decode(KEPT.read_bytes())
    record = replace(game.record, moves=game.record.moves[:2], orders=game.record.orders[:7])
    notes = (Note(1, 0, "character", "card A", LONG), Note(3, 1, "move", "", "last words"))
    path = tmp_path / "crashed.arena"
    path.write_bytes(encode(replace(game, record=record, notes=notes, failure="KeyError: 7")))
    return path


@pytest.fixture
def plainly(capsys, monkeypatch):
    def replay(path, *flags, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main(["replay", str(path), "--plain", *flags]) == 0
        return capsys.readouterr().out

    return replay


def test_plain_mode_opens_with_the_mark_and_tells_a_note_before_its_move(plainly):
    printed = plainly(KEPT)
    assert printed.startswith("Unproved arena game. Nobody signed")
    assert (
        "  Note by Ada [move: forward]: no time to lose\n"
        "  Chat from Žofie: =1+1\n"
        "  Ada moves 1 road on.\n"
    ) in printed


def test_plain_mode_goes_to_the_next_note(plainly):
    *_, last = plainly(KEPT, typed="9\n0\n").split("\nTurn 1 of ")
    assert "step 3 of" in last and "no time to lose" in last


def test_a_player_sees_only_their_own_notes(plainly):
    assert "no time to lose" in plainly(KEPT, "--as", "ada")
    assert "no time to lose" not in plainly(KEPT, "--as", "Žofie")


def test_a_game_that_a_bot_broke_off_is_told_as_far_as_it_went(plainly, crashed):
    printed = plainly(crashed)
    assert "Note by Žofie [move]: last words" in printed
    assert "A bot failed here: KeyError: 7" in printed
    assert "\x1b" not in printed


def test_a_broken_file_is_one_line_and_exit_2(capsys, tmp_path):
    (tmp_path / "cut").write_bytes(KEPT.read_bytes()[:200])
    assert main(["replay", str(tmp_path / "cut")]) == 2
    assert "cut: This saved arena game is cut short" in capsys.readouterr().err


def test_the_full_screen_keeps_the_mark_and_shows_each_note_at_its_step(terminal, crashed):
    term = terminal("replay", str(crashed), size=(80, 24))
    term.sees("Unproved arena game")
    assert "Note by" not in term.text
    term.press("n")
    term.sees("Note by Ada [character: card A]")
    assert "tail" not in term.text
    term.click("M: read all")
    term.sees("tail")
    term.press("escape")
    term.loses("tail")
    term.press("n")
    for words in ("last words", "A bot failed here: KeyError: 7", "Unproved arena game"):
        term.sees(words)
    term.press("q")
    assert term.ends() == 0

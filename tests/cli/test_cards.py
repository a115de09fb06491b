import json
from pathlib import Path

import pytest

from mantis_p2p.cli.main import main
from mantis_p2p.rules import default_pack
from mantis_p2p.storage.game_files import open_game
from tests.cli.test_verify import ARENA_GAME
from tests.ui import logs


def listed(capsys, *flags):
    assert main(["cards", "--json", *map(str, flags)]) == 0
    return json.loads(capsys.readouterr().out.splitlines()[-1])


def test_the_list_has_every_card_with_its_text(capsys):
    assert main(["cards"]) == 0
    printed = capsys.readouterr().out
    for card in listed(capsys)["cards"]:
        assert card["name"] in printed
        assert card["text"] in printed


def test_the_json_has_each_cards_effects_and_outcomes(capsys):
    cards = {card["name"]: card for card in listed(capsys)["cards"]}
    for card in default_pack().cards[2:]:
        found = cards[card.name]
        assert (found["deck"], found["count"], found["text"]) == (card.deck, card.count, card.text)
        assert [(e["do"], e["amount"]) for e in found["effects"]] == [e[:2] for e in card.effects]
        assert [o["partner"] for o in found["outcomes"]] == [
            outcome.partner for outcome in card.possible_outcomes
        ]
    afflictions = {e["affliction"] for card in cards.values() for e in card["effects"]} - {None}
    assert afflictions and {cards[name]["deck"] for name in afflictions} == {"afflictions"}


def test_an_export_is_the_same_pack_until_it_is_edited(capsys, tmp_path):
    mine, copy = tmp_path / "mine.toml", tmp_path / "copy.toml"
    listed(capsys, "--export", mine)
    assert listed(capsys, "--pack", mine)["pack"] == default_pack().digest.hex()
    mine.write_bytes(mine.read_bytes().replace(b"Yard Dog", "Žlutý pes".encode()))
    edited = listed(capsys, "--pack", mine, "--export", copy)
    assert edited["pack"] != default_pack().digest.hex()
    assert listed(capsys, "--pack", copy) == edited


def test_an_export_never_overwrites_an_edited_pack(capsys, tmp_path):
    mine = tmp_path / "mine.toml"
    mine.write_bytes(b"# an evening's work")
    assert main(["cards", "--export", str(mine)]) == 2
    assert "would be lost" in capsys.readouterr().err
    assert mine.read_bytes() == b"# an evening's work"


def test_a_bad_or_missing_pack_is_one_line_and_exit_2(capsys, tmp_path):
    (tmp_path / "bad.toml").write_bytes(b"format = 1\n\xff")
    for name, cause in (("bad.toml", "Line 2 is not UTF-8"), ("none.toml", "No such file")):
        assert main(["cards", "--pack", str(tmp_path / name)]) == 2
        (line,) = capsys.readouterr().err.splitlines()
        assert name in line
        assert cause in line


def test_a_module_is_listed_with_what_it_does_and_its_warnings(capsys, tmp_path):
    (mine := tmp_path / "mine.toml").write_bytes(
        b'extends = "standard"\nremove = "Yard Dog"\n[[actions]]\nname = "Zip Gun"\n'
        b'text = "Shoot a foe."\nsuit = "hunter"\neffects = [{ do = "damage", amount = 2 }]'
    )
    found = listed(capsys, "--with", mine)
    (warning,) = found["warnings"]
    assert warning.startswith("actions: 'Zip Gun': aim: ")
    assert [each["card"] for each in found["differences"]] == ["Zip Gun", "Yard Dog"]
    assert main(["cards", "--with", str(mine), "--diff"]) == 0
    assert [line.strip() for line in capsys.readouterr().out.splitlines()[:-1]] == [
        "Added: Zip Gun (Hunter): Action cards, ×1",
        "Says: Shoot a foe.",
        "Does: 2 damage (on yourself).",
        "Removed: Yard Dog",
        "",
        "Against the standard cards: 1 added, 0 changed, 1 removed.",
        f"Warning: {warning}",
    ]
    assert listed(capsys)["warnings"] == []


@pytest.mark.slow
def test_a_pack_comes_out_of_a_log_or_an_arena_game(capsys, tmp_path):
    log, mine = Path(logs.saved("fair", tmp_path)), tmp_path / "mine.toml"
    played = logs.report("fair").pack.digest.hex()
    assert listed(capsys, "--log", log, "--export", mine)["pack"] == played
    assert listed(capsys, "--pack", mine)["pack"] == played != default_pack().digest.hex()
    assert (
        listed(capsys, "--log", ARENA_GAME)["pack"]
        == open_game(ARENA_GAME).record.pack.digest.hex()
    )
    for data in (b"format = 1", log.read_bytes()[:200]):
        log.write_bytes(data)
        assert main(["cards", "--log", str(log)]) == 2
        assert log.name in capsys.readouterr().err

import json

from mantis_p2p.cli.main import main
from mantis_p2p.rules import default_pack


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

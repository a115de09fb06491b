"""Czech as a user meets it."""

import json
import os
import re
import socket
import subprocess
import sys

import pytest

from mantis_p2p.cli.language import speak
from mantis_p2p.cli.main import main
from mantis_p2p.rules import Happening, default_pack
from mantis_p2p.seat import Phase, Player, Snapshot
from mantis_p2p.ui.wording.narration import tell
from mantis_p2p.ui.wording.players import table_title
from mantis_p2p.ui.wording.terms import card_name
from scripts import translations
from tests.rules.scene import Scene
from tests.ui import logs

MANTIS = [sys.executable, "-m", "mantis_p2p"]


@pytest.mark.parametrize(
    ("n", "cards"), [(1, "1 kartu"), (2, "2 karty"), (4, "4 karty"), (5, "5 karet"), (0, "0 karet")]
)
def test_a_count_takes_the_right_one_of_three_forms(n, cards):
    speak(["--lang", "cs"])
    sentence = tell(Scene().game.view(None), Happening("draw", 0, amount=n), ["Zoë", "Li"])
    assert sentence == f"Zoë si dobírá {cards}."


@pytest.mark.parametrize(
    ("variable", "value", "flags", "verdict"),
    [
        ("LANG", "cs_CZ.UTF-8", [], "Verdikt: férová hra"),
        ("LC_ALL", "cs_CZ", [], "Verdikt: férová hra"),
        ("LANG", "cs_CZ.UTF-8", ["--lang", "en"], "Verdict: fair"),
        ("LANG", "en_US.UTF-8", ["--lang=cs"], "Verdikt: férová hra"),
        ("LANG", "de_DE.UTF-8", [], "Verdict: fair"),
    ],
)
def test_the_flag_or_else_the_locale_decides(
    monkeypatch, capsys, tmp_path, variable, value, flags, verdict
):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(variable, value)
    main(["verify", logs.saved("fair", tmp_path), *flags])
    assert capsys.readouterr().out.startswith(verdict)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["verify"], "chybí povinné argumenty: LOG"),
        (["replay", "a", "b"], "neznámé argumenty: b"),
        (["verify", "a", "--html"], "chybí hodnota"),
        (["play", "--players", "x"], "neplatná hodnota"),
        (["play", "--players", "7"], "neplatná volba"),
        (["verify", "nowhere.mantis"], "neexistuje"),
        (["cards", "--pack", "nowhere.toml"], "neexistuje"),
        (["verify", __file__], "není záznam hry"),
    ],
)
def test_errors_are_czech_and_so_are_those_of_argparse_and_the_system(capsys, arguments, words):
    assert main([*arguments, "--lang", "cs"]) == 2
    assert words in capsys.readouterr().err


def test_help_and_cards_are_czech(capsys):
    with pytest.raises(SystemExit):
        main(["--help", "--lang", "cs"])
    helped = capsys.readouterr().out
    assert all(words in helped for words in ("použití:", "volby:", "tuto nápovědu", "verzi"))
    main(["cards", "--lang", "cs"])
    listed = capsys.readouterr().out
    assert "Laskavost (Půlnoc)" in listed
    assert not [card for card in default_pack().cards if card.text and card.text in listed]


def test_json_keeps_its_english_words_for_scripts(capsys, tmp_path):
    main(["verify", logs.saved("cheated", tmp_path), "--json", "--lang", "cs"])
    found = json.loads(capsys.readouterr().out)
    assert found["verdict"] == "cheated"
    assert "podvádí" in found["reason"]


def test_a_card_of_your_own_pack_keeps_the_name_that_you_gave_it():
    speak(["--lang", "cs"])
    assert card_name(Scene().state.pack.card("Bandage")) == "Bandage"


@pytest.mark.slow
def test_players_with_different_languages_share_a_table(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    (tmp_path / "ones").write_bytes(b"1\n" * 20000)
    players = []
    try:
        for language, meeting in (
            ("cs", ["--port", port]),
            ("en", ["--connect", f"127.0.0.1:{port}"]),
        ):
            flags = [
                "--table",
                f"stůl {port}",
                "--players",
                2,
                "--interface",
                "127.0.0.1",
                *meeting,
            ]
            flags += [
                "--lang",
                language,
                "--name",
                language,
                "--log",
                tmp_path / f"{language}.mantis",
            ]
            with open(tmp_path / "ones", "rb") as ones, open(tmp_path / language, "wb") as out:
                command, env = (
                    [*MANTIS, "play", *map(str, flags)],
                    os.environ | {"LC_ALL": "C.UTF-8"},
                )
                players.append(subprocess.Popen(command, stdin=ones, stdout=out, env=env))
        assert [player.wait(300) for player in players] == [0, 0]
    finally:
        for player in players:
            player.kill()
    czech, english = [(tmp_path / name).read_text(encoding="utf-8") for name in ("cs", "en")]
    assert "Verdikt: férová hra" in czech and "Laskavost" in czech and "Favour" not in czech
    assert "Verdict: fair" in english and "The Favour" in english and "Laskavost" not in english
    assert (tmp_path / "cs.mantis").read_bytes() == (tmp_path / "en.mantis").read_bytes()


def test_no_player_is_given_a_gender_by_a_past_tense_or_a_name_that_needs_declining():
    past = r"\{(name|other|quitter)\} (se |si )?\w+la?\b|\w+la? (jsi|ses|sis)\b|\bbys\b"
    declined = r"\b(s|se|na|pro|od|k|u|za|bez|o|po) \{(name|other|quitter)\}(?! )"
    catalogue = translations.po_file("cs").read_text(encoding="utf-8").replace('"\n"', "")
    czech = "\n".join(line for line in catalogue.splitlines() if line.startswith("msgstr"))
    assert re.search(past, "{name} vyhrál") and re.search(declined, "Čeká se na {name}.")
    assert not re.search(f"{past}|{declined}", czech)


@pytest.mark.parametrize(
    ("table", "run_by", "title"),
    [("practice", "Ann", "cvičná hra"), ("bots", "Ann", "boti"), ("practice", None, "practice")],
)
def test_a_table_is_translated_only_if_the_program_named_it(table, run_by, title):
    speak(["--lang", "cs"])
    players = (Player("Ann", "0"), Player("Mabel", "1", is_bot=True, run_by=run_by))
    assert table_title(Snapshot(Phase.PLAYING, table, 2, players)) == title

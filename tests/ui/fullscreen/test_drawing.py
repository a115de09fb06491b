"""What the table draws for any state of any game, in any window. No terminal is needed."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mantis_p2p.cli.language import LANGUAGES, speak
from mantis_p2p.rules import NONE, default_pack, events
from mantis_p2p.rules.cards import STRETCHES
from mantis_p2p.rules.state import ROADS
from mantis_p2p.seat import Player
from mantis_p2p.ui.fullscreen.lines import Span, flow, length
from mantis_p2p.ui.fullscreen.table import hand
from mantis_p2p.ui.fullscreen.table.chooser import Chooser
from mantis_p2p.ui.fullscreen.table.feed import Feed
from mantis_p2p.ui.fullscreen.table.layout import Layout, margins
from mantis_p2p.ui.fullscreen.table.prompt import prompt
from mantis_p2p.ui.fullscreen.table.road import road, sign
from mantis_p2p.ui.fullscreen.table.scene import Scene
from mantis_p2p.ui.shortcuts import Shortcuts
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.advice import peril
from mantis_p2p.ui.wording.players import table_names
from tests.rules import scene as rules
from tests.rules.playing import random_steps

NAMES = ["Ann", "林小明林小明林小", "Bartholomew Long"]
WINDOWS = [(80, 23), (120, 35), (200, 60), (80, 50), (66, 19), (50, 13), (24, 7), (3, 1)]


def chooser_for(view, names, submit=print):
    return Chooser(view, names, lambda _: None, submit, Shortcuts(), lambda unsent: None)


def text_of(lines):
    return "\n".join("".join(span.text for span in line) for line in lines)


@pytest.mark.parametrize("players", [2, 3])
def test_the_scene_built_from_the_happenings_is_the_engines_state(players):
    for seed in range(6):
        for game in random_steps(seed, players, liked=("play", "conserve", "forward", "card")):
            view = game.view(0)
            scene = Scene(view)
            assert sorted(map(id, scene.energy)) == sorted(map(id, view.conserved_energy))
            assert tuple(scene.roads) == view.roads
            if view.state.event != NONE:
                assert scene.event == view.event
                assert scene.extra_strength == events.extra_strength(view.state)


@pytest.mark.slow
def test_every_question_fits_every_window_and_any_keys_make_a_legal_move():
    rng, kinds = Random(1), set()
    for seed in range(4):
        for game in random_steps(seed, 2 + seed % 2, liked=("play", "forward", "card")):
            if not game.ask:
                continue
            view, made = game.view(game.ask.seats[0]), []
            names = NAMES[: view.players]
            chooser, scene = chooser_for(view, names, made.append), Scene(view)
            while not made:
                kinds.add(chooser.decision.kind)
                width, height = rng.choice(WINDOWS)
                layout = Layout(scene, Feed(view, names, scene.told), [[Span("title")]])
                layout.hand_title, layout.held = [Span("role")], chooser.held()
                layout.as_list = rng.random() < 0.2
                layout.prompt = prompt(chooser, margins(width)[1], max(3, height // 2 - 2))
                lines = layout.draw(width, height)
                assert len(lines) <= height
                if width >= 50:
                    assert "►" in text_of(lines)
                    assert any(span.style == "cursor" for line in lines for span in line)
                if width >= 80:
                    assert max(map(length, lines)) <= width, text_of(lines)
                    assert text_of(lines).startswith("title")
                    assert layout.as_list or "POLICE" in text_of(lines)
                chooser.move_cursor(rng.randrange(9))
                chooser.undo() if rng.random() < 0.1 else chooser.enter()
            view.check(made[0])
    assert kinds >= {"brief", "promise", "play", "target", "outcome", "draw", "last_gasp"}


@pytest.mark.parametrize("columns", [78, 105, 112, 140])
def test_a_large_card_holds_its_whole_text(columns):
    rows = hand.rows_for_texts(columns)
    for card in default_pack().deck("actions") + default_pack().deck("special"):
        assert "…" not in text_of(hand.cards([hand.Held(card)] * 7, columns, rows)), card


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_two_road_signs_run_together_at_eighty_columns(language):
    speak(["--lang", language])
    scene, pack = Scene(rules.Scene().game.view(0)), default_pack()
    for card in (card for stretch in STRETCHES for card in pack.deck(stretch)):
        scene.roads = [card] * ROADS
        signs = [sign(place, card).text for place in range(ROADS)]
        top = text_of(road(scene, NAMES[:2], margins(80)[1], grand=False)[:1])
        assert top.replace("━", " ").split() == " ".join(signs).split()


def test_an_outcome_that_fells_a_player_says_so_and_the_cursor_avoids_it():
    table = rules.Scene(events=["Thug"], wounds=[6, 5])
    while table.game.ask.kind != "outcome":
        table.game.play(*(table.move(seat, "") for seat in table.game.ask.seats))
    view, names = table.game.view(0), ["Ann", "Bob"]
    chooser = chooser_for(view, names)
    warnings = {c.label: c.warning for c in chooser.buttons}
    assert warnings == {
        "Ann takes 2 wounds": "Ann goes down, and may die.",
        "Bob takes 2 wounds": "",
    }
    assert chooser.buttons[chooser.cursor].label == "Bob takes 2 wounds"
    view.state.cover[0] = 1
    assert not any(peril(view, option, names) for option in chooser.decision.options)


def test_the_cursor_starts_on_an_outcome_that_does_nothing_wherever_it_is_listed():
    places = set()
    for seed in range(12):
        for game in random_steps(seed, 2 + seed % 2):
            if game.ask and game.ask.kind == "outcome":
                view = game.view(game.ask.seats[0])
                chooser = chooser_for(view, NAMES[: view.players])
                labels = [button.label for button in chooser.buttons]
                if "Nothing happens" in labels:
                    assert labels[chooser.cursor] == "Nothing happens"
                    places.add(chooser.cursor)
    assert max(places) > 0


def test_a_choice_that_is_wider_than_the_window_is_wrapped_and_loses_no_word():
    view = next(game.view(game.ask.seats[0]) for game in random_steps(0, 2) if game.state.turn)
    chooser = chooser_for(view, NAMES[:2])
    label = ", ".join(f"{name} takes 2 wounds and falls back 1 road" for name in NAMES)
    chooser.buttons[0] = chooser.buttons[0]._replace(label=label)
    lines = prompt(chooser, 78, 9)
    assert max(map(length, lines)) <= 78
    assert label in " ".join(text_of(lines).split())
    assert text_of(lines).count("\n  2 Stay here") == 1


def test_a_last_gasp_is_not_aimed_at_an_event_that_is_over():
    table = rules.Scene("Knife", events=["Blast"], wounds=[7, 0]).do("last_gasp", "Knife")
    chooser = chooser_for(table.game.view(0), ["Ann", "Bob"])
    assert chooser.buttons[0].warning == "There is no event to fight just now."
    assert chooser.buttons[chooser.cursor].label == "Bob (1/8)"


def test_the_cursor_starts_on_a_weapon_against_a_threat_and_on_the_wounded_for_a_dressing():
    def cursor(chooser):
        return chooser.buttons[chooser.cursor].label

    table = rules.Scene("Soap Bandage Knife", events=["Thug"], wounds=[1, 4])
    while table.game.ask.kind != "main_play":
        table.game.play(table.move(table.game.ask.seats[0], ""))
    chooser = chooser_for(table.game.view(0), ["Ann", "Bob"])
    assert cursor(chooser) == "Knife"
    table.game.play(table.move(0, "play Bandage"), table.move(1, ""))
    assert cursor(chooser_for(table.game.view(0), ["Ann", "Bob"])) == "Bob (4/8)"


@pytest.mark.parametrize("assassin", [0, None])
@pytest.mark.parametrize(
    ("hand", "event", "wounds", "kind", "wanted"),
    [
        ("Wreck Knife Wall", "Calm", 0, "main_play", "Wall"),
        ("Bandage Alley Knife", "Fog", 1, "main_play", "Alley"),
        ("Mirror Tap Knife", "Blast", 7, "last_gasp", "Tap"),
        ("Bandage Tap Knife", "Blast", 7, "last_gasp", "Bandage"),
    ],
)
def test_the_cursor_starts_on_what_helps_in_either_role(
    hand, event, wounds, kind, wanted, assassin
):
    table = rules.Scene(hand, events=[event], wounds=[wounds, 0], assassin=assassin).until(kind)
    chooser = chooser_for(table.game.view(0), ["Ann", "Bob"])
    assert chooser.buttons[chooser.cursor].label == wanted


@given(st.lists(st.text(max_size=30).map(sanitize), max_size=4), st.integers(6, 40))
def test_wrapping_keeps_every_character_and_its_style(texts, columns):
    def styled(spans):
        return [(c, span.style) for span in spans for c in span.text if c != " "]

    line = [Span(text, str(number)) for number, text in enumerate(texts)]
    rows = flow(line, columns, "  ")
    assert styled(span for row in rows for span in row) == styled(line)
    assert max(map(length, rows)) <= columns


def test_players_who_look_alike_are_told_apart_and_none_passes_for_a_sentence():
    players = [Player("Ann", "aaaa-1"), Player("ann\u200b", "bbbb-2"), Player("Al dies. Bo", "c")]
    assert table_names(players) == ["Ann (aaaa)", "ann (bbbb)", "“Al dies. Bo”"]

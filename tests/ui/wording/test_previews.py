from random import Random

import pytest

from mantis_p2p.rules import Game, default_pack, effects
from mantis_p2p.ui.wording.previews import preview, why_idle
from tests.rules.scene import PLAIN, Scene

KNIVES = """
format = 1
name = "Knives"
characters = [{ name = "A", text = "-" }, { name = "B", text = "-" }, { name = "C", text = "-" }]
roads = [
  { name = "Start", text = "-", stretch = "start" },
  { name = "Dusk", text = "-", stretch = "dusk", count = 3 },
  { name = "Night", text = "-", stretch = "night", count = 4 },
  { name = "Late", text = "-", stretch = "small hours", count = 3 },
  { name = "End", text = "-", stretch = "end", tags = ["telephone"] },
]
events = [{ name = "Thug", text = "-", count = 5, strength = 5, outcomes = [{ active = 3 }] }]
special = [{ name = "Favour", text = "-", suit = "midnight", needs = "telephone" }]
allies = [{ name = "Pal", text = "-", effects = [{ do = "slip" }] }]
""" + "".join(
    f'[[actions]]\nname = "Knife {n}"\ntext = "-"\nsuit = "amber"\ncount = 10\naim = "foe"\n'
    'effects = [{ do = "damage", amount = 2 }]\n'
    for n in range(3)
)


def cards(names):
    return [PLAIN.card(name) for name in names.split()]


def facing(event, seat=0, **fields):
    return Scene(events=[event], **fields).until("main_play").game.view(seat)


@pytest.mark.parametrize(
    ("event", "play", "words"),
    [
        ("Blast", "", ""),
        ("Blast", "Knife Knife", "4 damage of the 6 needed"),
        ("Thug", "Gun Round", "3 damage of the 3 needed; Gun stays in play"),
        ("Thug", "Round Gun", "Round does nothing; Gun stays in play"),
        ("Calm", "Knife", "2 damage, but a mishap cannot be fought"),
        ("Calm", "Soap Bandage", "cures afflictions; heals 3"),
        ("Calm", "Bandage Soap", "heals 1; cures afflictions"),
        ("Calm", "Vial Vial", "heals 1; 3 wounds"),
        ("Fog", "Alley", "averts the event; slips away"),
    ],
)
def test_a_play_says_what_it_would_do_in_its_order(event, play, words):
    assert preview(facing(event), cards(play)) == words


def test_the_damage_needed_counts_the_mob_and_is_what_averts_the_threat():
    scene = Scene("Knife Knife", events=["Thug"], mob=1).until("main_play")
    assert preview(scene.game.view(0), cards("Knife Knife")) == "4 damage of the 4 needed"
    assert scene.do("main_play", "play Knife Knife").until("move").told("averted") == [0]


def test_the_partner_has_only_the_briefing_to_go_by():
    assert preview(facing("Gang", seat=1), cards("Knife")) == "2 damage"
    game = Scene(events=["Gang"]).do("brief", "Sniper").until("main_play").game
    told = "2 damage of the 4 needed, if the briefing is true"
    assert preview(game.view(1), cards("Knife")) == told
    assert preview(game.view(0), cards("Knife")) == "2 damage of the 2 needed"


@pytest.mark.parametrize(
    ("card", "fields", "why"),
    [
        ("Round", {}, "It needs a gun, and you have none."),
        ("Favour", {}, "It needs a telephone, and you have none here."),
        ("Glance", {"pawns": [0, 2]}, "Nobody is in reach."),
        ("Knife", {"pawns": [0, 2]}, "A mishap cannot be fought."),
        ("Bandage", {}, "Nobody in reach is wounded."),
        ("Soap", {}, "Nobody in reach has an affliction."),
        ("Wreck", {}, "Nobody in reach has any gear."),
        ("Tram", {"pawns": [11, 0]}, "There is no road beyond the End of the Road."),
        ("Bandage", {"wounds": [0, 1]}, None),
        ("Knife", {}, None),
        ("Gun", {}, None),
    ],
)
def test_a_card_that_would_do_nothing_says_why(card, fields, why):
    assert why_idle(facing("Calm", **fields), PLAIN.card(card)) == why


def test_an_earlier_card_or_the_event_can_give_a_card_its_use():
    assert why_idle(facing("Thug"), PLAIN.card("Round"), after=cards("Gun")) is None
    assert why_idle(facing("Fog", pawns=[0, 2]), PLAIN.card("Glance")) is None
    averted_already = why_idle(facing("Fog", pawns=[0, 2]), PLAIN.card("Glance"), cards("Alley"))
    assert averted_already == "Nobody is in reach."


def test_a_card_whose_need_another_would_meet_names_that_card():
    view = Scene("Tap Gun", events=["Thug"]).until("main_play").game.view(0)
    assert why_idle(view, PLAIN.card("Favour")).endswith("none here. Play Tap first.")
    assert why_idle(view, PLAIN.card("Round")).endswith("Play Gun first.")


def test_a_last_gasp_reaches_anyone_and_has_no_event_to_beat():
    scene = Scene("Knife", events=["Blast"], wounds=[7, 0], pawns=[0, 5]).until("last_gasp")
    view = scene.game.view(0)
    assert preview(view, cards("Knife"), last_gasp=True) == "2 damage"
    assert why_idle(view, PLAIN.card("Glance"), last_gasp=True) is None


def test_no_two_effects_have_the_same_words():
    assert len({entry.clause(2) for entry in effects.EFFECTS.values()}) == len(effects.EFFECTS)


def on_the_road(*dusk, pawns):
    """Seat 0 of a standard game on these roads, with no character's help."""
    pack = default_pack()
    game = Game.new(pack, 2, Random(0))
    game.state.pawns = pawns
    for road, name in zip(game.state.roads[1:], dusk, strict=False):
        game.state.shown[road] = pack.card(name).face
    return game.view(0)


def standard(*names):
    return [default_pack().card(name) for name in names]


def test_a_card_is_judged_on_the_road_that_earlier_cards_reach():
    view = on_the_road("Newsstand", "Drugstore", pawns=[1, 0])
    transfer, nickel = standard("Tram Transfer", "Nickel on a String")
    assert preview(view, [transfer, nickel]) == "1 road on; Nickel on a String stays in play"
    assert why_idle(view, nickel, [transfer]) is None

    view = on_the_road("Drugstore", "Elm Row", pawns=[1, 0])
    cab, number = standard("Passing Cab", "Old Friend's Number")
    assert view.forecast([cab, number])[1].idle == "need"
    assert preview(view, [cab, number]) == (
        "1 road on; Old Friend's Number does nothing, unless an earlier card is aimed elsewhere"
    )
    assert why_idle(view, number, [cab]) == (
        "It needs a telephone, and you have none once you have moved. "
        "Aiming an earlier card elsewhere may change that."
    )


def test_a_face_down_road_is_not_guessed():
    view = on_the_road("Elm Row", pawns=[0, 0])
    cab, number = standard("Passing Cab", "Old Friend's Number")
    assert "Old Friend's Number may do nothing" in preview(view, [cab, cab, number])
    assert why_idle(view, number, [cab, cab]).endswith("A face-down card may change that.")


def test_a_preview_counts_the_roads_wounds_and_warns_of_a_last_gasp():
    view = on_the_road("Torn-up Street", pawns=[0, 0])
    view.state.wounds[0] = 6
    assert preview(view, standard("Gritted Teeth")) == (
        "1 road on; 1 wound; 1 wound from the road; may bring you to a last gasp"
    )


def test_an_effect_that_the_event_would_not_feel_says_so():
    words = preview(on_the_road(pawns=[0, 0]), standard("Shoulder Charge"))
    assert words == "1 damage; 1 road back, if aimed at a player"


def test_the_damage_needed_is_that_of_the_road_where_the_play_ends():
    scene = Scene(events=["Thug"], dusk=["Ambush", "Dusk", "Dusk"], pawns=[1, 2])
    view = scene.until("main_play").game.view(0)
    assert preview(view, cards("Knife")) == "2 damage of the 4 needed"
    assert preview(view, cards("Tram Knife")) == "2 damage of the 3 needed; 2 roads on"


@pytest.mark.parametrize("size", [(80, 24), (132, 43)])
def test_the_table_shows_the_preview_and_why_a_card_is_idle(terminal, tmp_path, size):
    knives = tmp_path / "knives.toml"
    knives.write_text(KNIVES, encoding="utf-8")
    term = terminal("play", "--bots", "1", "--name", "Ada", "--pack", knives, size=size)
    steps = ["Agree to", "Who are you tonight?", "Do you move on?", "How much damage", "main play?"]
    while (step := term.sees(*steps)) != steps[-1]:
        steps.remove(step)
        term.press("enter")
    term.press("1", "1", "2")
    term.sees("4 damage of the 5 needed")
    term.press("u", "u", "7")
    term.sees("It needs a telephone, and you have none here.")
    term.sees("Favour does nothing")

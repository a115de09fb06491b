"""The rules that fill in the Fixed ones: roads, effects, last gasps, the Favour and the mob."""

import pytest

from mantis_p2p.rules import IllegalMove, Shuffle
from tests.rules.scene import PLAIN, Scene


def test_only_the_road_ahead_of_the_leading_pawn_is_turned_up():
    scene = Scene("Tram")

    def face_up():
        return [place for place, road in enumerate(scene.game.view(0).roads) if road]

    assert face_up() == [0, 1, 11]
    scene.do("move", "forward").do("main_play", "play Tram")
    assert face_up() == [0, 1, 2, 3, 4, 11]


@pytest.mark.parametrize(
    ("road", "wounds"), [("Dusk", 2), ("Rubble", 3), ("Doorway", 1), ("Square", 3)]
)
def test_roads_wound_shelter_and_expose(road, wounds):
    scene = Scene(dusk=[road], events=["Thug"]).do("move", "forward").do("outcome", "2/0")
    assert scene.state.wounds == [wounds, 0]


def test_an_ambush_strengthens_a_threat():
    view = Scene(dusk=["Ambush"], events=["Thug"]).do("move", "forward").game.view(1)
    assert view.damage_needed(view.event) == 4


@pytest.mark.parametrize(("gap", "knife", "gun"), [(1, 1, 1), (2, 0, 1), (3, 0, 1), (4, 0, 0)])
def test_a_blade_reaches_the_next_road_and_a_gun_farther(gap, knife, gun):
    for cards, reaches in (("Knife", knife), ("Gun Round", gun)):
        scene = Scene(cards, pawns=[0, gap]).do("main_play", f"play {cards}")
        assert (scene.game.ask.kind == "target") == reaches


def test_only_a_card_that_names_the_bystander_reaches_them():
    for card, offered in (("Knife", ["event", "seat2"]), ("Brick", ["event", "seat1", "seat2"])):
        assert Scene(card, players=3).do("main_play", f"play {card}").offered() == offered


@pytest.mark.parametrize(
    ("order", "wounds"), [("Soap Bandage", 2), ("Bandage Soap", 4), ("Vial Vial", 7)]
)
def test_order_within_a_play_matters(order, wounds):
    scene = Scene(order, wounds=[5, 0], pawns=[0, 2]).do("main_play", f"play {order}")
    assert scene.state.wounds[0] == wounds


def test_a_card_whose_need_is_not_met_does_nothing_and_gear_stays_for_later():
    scene = Scene("Round Gun Round").do("main_play", "play Round Gun")
    assert scene.told("need_not_met") == [0]
    assert scene.game.view(1).conditions[0] == (PLAIN.card("Gun"),)
    assert scene.do("main_play", "", "play Round").do("target", "seat1").state.wounds == [0, 3]


def test_a_forecast_says_what_each_card_would_do_or_why_not():
    view = Scene(pawns=[0, 5]).until("main_play").game.view(0)
    found = view.forecast([PLAIN.card(name) for name in ("Round", "Gun", "Round", "Swap")])
    expected = [("need", {}), ("", {}), ("", {"damage": 3}), ("reach", {})]
    assert [(each.idle, each.amounts) for each in found] == expected


def test_both_players_damage_adds_up_against_a_threat():
    scene = Scene("Knife", "Knife", events=["Thug"]).do("main_play", "play Knife", "play Knife")
    assert scene.until("move").told("averted", "wound") == [0]
    assert scene.state.wounds == [0, 0]


def test_a_mishap_cannot_be_fought_but_its_suit_averts_it():
    fought = Scene("Knife", events=["Fog"], pawns=[2, 2]).do("main_play", "play Knife")
    fought.do("lose", "Blank Favour")
    assert (fought.state.pawns, "Favour" in fought.hand(0)) == ([1, 2], False)
    assert Scene("", "Alley", events=["Fog"]).do("main_play", "", "play Alley").told("averted")


@pytest.mark.parametrize(
    ("card", "wounds"), [("Wall", [1, 0]), ("Alley", [1, 0]), ("Shield", [0, 2])]
)
def test_cover_softens_a_blow_slipping_avoids_it_and_a_guard_takes_it(card, wounds):
    assert (
        Scene("", card, events=["Blast"]).do("main_play", "", f"play {card}").state.wounds == wounds
    )


def test_an_affliction_stays_until_it_is_cured():
    scene = Scene("", "Soap", events=["Fumes"]).do("outcome").do("main_play", "play Soap")
    assert scene.do("main_play").until("move").state.wounds == [1, 1]
    assert scene.game.view(0).conditions == ((PLAIN.card("Poison"),), ())


def test_a_character_has_a_small_ability():
    nurse = (PLAIN.card("Nurse").face, PLAIN.card("A").face)
    scene = Scene("Vial", wounds=[5, 0], characters=nurse).do("main_play", "play Vial")
    assert scene.state.wounds == [3, 0]


def test_sabotage_takes_gear_and_energy_and_helps_the_threat():
    scene = Scene("Gun Round", "Wreck", events=["Thug"]).fill_energy(2)
    scene.do("main_play", "play Gun", "play Wreck").until("outcome")
    view = scene.game.view(0)
    assert (view.conditions[0], view.conserved_energy, view.damage_needed(view.event)) == (
        (),
        (),
        4,
    )


def test_looks_are_for_the_looker_alone():
    scene = Scene("", "", "Mirror Glance", players=3, events=["Gang", "Thug"])
    scene.do("main_play", "", "play Mirror Glance").do("pick", "3")
    looker, bystander = scene.game.view(2), scene.game.view(1)
    top = scene.state.decks["events"][0]
    assert (looker.event.name, looker.face(top).name, len(looker.hand_of(0))) == ("Gang", "Thug", 1)
    assert (bystander.event, bystander.face(top), bystander.hand_of(0)) == (None, None, ())


def test_a_trade_takes_a_blind_card_and_gives_a_chosen_one():
    scene = Scene("Swap Gun", "Knife " * 6).do("main_play", "play Swap")
    scene.do("pick", "1").do("give", "Gun")
    assert ("Knife" in scene.hand(0), "Gun" in scene.hand(1)) == (True, True)


def test_an_ally_acts_at_once_and_an_empty_deck_is_remade():
    scene = Scene("Call Call", events=["Blast"]).do("main_play", "play Call Call")
    assert scene.told("ally", "reshuffle_allies", "averted") == [0, -1, 0, 0]
    assert "Boxer" not in scene.hand(0)


def test_a_hand_is_mixed_before_every_choice_from_it():
    scene = Scene("", "", "Swap", players=3, wounds=[7, 0, 0], events=["Blast"])
    scene.do("main_play", "", "play Swap")
    for kind, holder in (("pick", 0), ("give", 2), ("last_gasp", 0)):
        last = scene.until(kind).state.shuffles[-1]
        assert last == Shuffle("hand", holder, last.cards, scene.state.hands[holder][0])


def test_a_last_gasp_comes_at_once_and_can_save():
    scene = Scene("Knife Knife", "Vial", wounds=[0, 7]).do("main_play", "play Knife Knife")
    scene.do("target", "seat1")
    assert (scene.state.wounds, scene.game.ask.seats) == ([0, 8], (1,))
    scene.do("last_gasp", "Vial")
    assert (scene.state.wounds, scene.game.ask.kind) == ([0, 7], "target")


def test_the_third_last_gasp_cannot_save():
    scene = Scene("Vial", wounds=[7, 0], gasps=[2, 0], events=["Blast"]).do("last_gasp", "Vial")
    assert (scene.state.dead, scene.state.outcome) == ((0,), "nobody")


def test_a_last_gasp_reaches_anyone_and_deaths_count_together():
    scene = Scene(
        "Knife", players=3, wounds=[7, 6, 0], pawns=[0, 9, 0], events=["Blast"], assassin=1
    )
    scene.do("last_gasp", "Knife").do("target", "seat1")
    assert (scene.state.outcome, scene.game.ask.seats) == (None, (1,))
    assert scene.do("last_gasp").state.outcome == "draw"


def test_several_last_gasps_go_active_player_first():
    scene = Scene(wounds=[7, 7], events=["Calm", "Blast"]).until(None)
    assert scene.told("last_gasp") == [1, 0]


def test_cards_still_queued_at_a_death_are_shown_but_do_nothing():
    scene = Scene("Knife Knife", wounds=[0, 7]).do("main_play", "play Knife Knife")
    (play,) = scene.do("target", "seat1").state.plays
    scene.until(None)
    assert (scene.game.view(None).face(play.cards[0]).name, scene.told("card")) == ("Knife", [0])


def test_the_favour_needs_a_telephone():
    assert Scene().do("main_play", "play Favour").told("need_not_met") == [0]


def test_a_witness_can_have_anyone_killed_beyond_saving():
    scene = Scene("Tap", "Vial", players=3, pawns=[0, 9, 0], assassin=1)
    assert scene.do("main_play", "play Tap Favour").offered() == ["hang_up", "seat1", "seat2"]
    assert scene.do("favour", "seat1").do("last_gasp", "Vial").state.outcome == "witnesses"


def test_the_assassin_is_asked_like_a_witness_but_can_only_hang_up():
    assassin, witness = (
        Scene("Tap", assassin=a).do("main_play", "play Tap Favour") for a in (0, 1)
    )
    assert assassin.state == witness.state
    assert assassin.offered() == ["hang_up"]
    for refuse in (assassin.game.view(0).check, assassin.game.copy().play):
        with pytest.raises(IllegalMove, match="true witness"):
            refuse((1,))
    assassin.do("favour", "hang_up")
    assert PLAIN.card("Favour").face in map(assassin.game.face, assassin.state.discards["actions"])


def test_when_the_events_run_out_the_mob_closes_in():
    scene = Scene()
    scene.state.discards["events"], scene.state.decks["events"] = scene.state.decks["events"], ()
    scene.tops["events"] = ["Thug"]
    view = scene.until("outcome").game.view(0)
    assert (view.damage_needed(view.event), scene.offered()) == (4, ["3/0", "0/3"])
    assert scene.do("outcome", "0/3").do("main_play").state.wounds == [0, 3], "Calm stays harmless"


def test_a_half_made_play_can_be_undone():
    draft = Scene("Gun").until("main_play").draft(0)
    first = draft.decision
    draft.choose(first.options[0])
    draft.choose(draft.decision.options[0])
    assert [draft.undo() for _ in range(3)] == [True, True, False]
    assert draft.decision == first
    assert draft.choose(first.options[-1]) == (0,)

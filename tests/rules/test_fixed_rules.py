"""One test or more for each Fixed rule, named for it."""

from collections import Counter
from random import Random

import pytest

from mantis_p2p.rules import SUITS, Game, IllegalMove, default_pack, turn
from mantis_p2p.rules.events import AVERTED
from tests.rules.scene import Scene

both_sizes = pytest.mark.parametrize("players", [2, 3])


def fresh(players, seed=0):
    return Game.new(default_pack(), players, Random(seed))


@both_sizes
def test_f1_roles_are_secret_and_one_is_left_over_unseen(players):
    assassins = Counter()
    for seed in range(40):
        game = fresh(players, seed)
        spare = next(c for c in game.state.aside if game.open_view().face(c).deck == "roles")
        drawn = [game.open_view().face(card).name for card in (*game.state.roles, spare)]
        assert sorted(drawn) == ["Assassin"] + ["Witness"] * players
        assassins[drawn[:-1].count("Assassin")] += 1
        for seat in range(players):
            view = game.view(seat)
            assert [other for other in range(players) if view.role_of(other)] == [seat]
            assert view.face(spare) is None
    assert set(assassins) == {0, 1}


def test_f2_twelve_roads_end_at_the_end_of_the_road():
    roads = fresh(2).open_view().roads
    assert len(roads) == 12
    assert roads[-1].name == "End of the Road"


@both_sizes
def test_f3_events_are_shuffled_and_each_hand_has_six_cards_and_a_midnight_special(players):
    game = fresh(players)
    for seat in range(players):
        hand = game.view(seat).hand
        assert Counter(card.deck for card in hand) == {"actions": 6, "special": 1}
        assert [card.suit for card in hand if card.deck == "special"] == ["midnight"]
    one, other = ([g.face(c) for c in g.state.decks["events"]] for g in (game, fresh(players, 1)))
    assert one != other
    assert sorted(one) == sorted(other)


def test_f4_there_are_six_suits():
    suits = {"amber", "lilac", "royal", "midnight", "hunter", "granite"}
    assert set(SUITS) == suits == {card.suit for card in default_pack().deck("actions")}


def test_play_passes_clockwise_with_the_last_active_player_as_partner():
    scene, seen = Scene(players=3), []
    for _ in range(4):
        view = scene.until("move").game.view(None)
        seen.append((view.active, view.partner, view.bystander))
        scene.do("move", "stay")
    assert seen == [(0, 2, 1), (1, 0, 2), (2, 1, 0), (0, 2, 1)]


@pytest.mark.parametrize(("choice", "pawns"), [("forward", [1, 0]), ("stay", [0, 0])])
def test_f5_the_active_player_may_move_one_road(choice, pawns):
    assert Scene().do("move", choice).state.pawns == pawns


@pytest.mark.parametrize(
    ("use", "pawn", "wounds", "left"), [("forward", 2, 2, 0), ("heal", 1, 1, 0), ("keep", 1, 2, 4)]
)
def test_f5_four_conserved_cards_buy_one_more_road_or_one_wound(use, pawn, wounds, left):
    state = Scene(wounds=[2, 0]).fill_energy(4).do("move", "forward").do("spend", use).state
    assert (state.pawns[0], state.wounds[0], len(state.conserved_energy)) == (pawn, wounds, left)


def test_f5_three_conserved_cards_cannot_be_spent():
    assert Scene(wounds=[2, 0]).fill_energy(3).do("move", "forward").game.ask.kind == "main_play"


@pytest.mark.parametrize(("event", "knowers"), [("Thug", [0, 1, 2, None]), ("Gang", [0])])
def test_f6_a_seen_event_is_shown_to_all_and_an_unseen_one_to_its_holder(event, knowers):
    game = Scene(players=3, events=[event]).until("brief").game
    assert [seat for seat in (0, 1, 2, None) if game.view(seat).event] == knowers
    assert game.view(0).event.name == event


def test_f6_the_holder_may_lie_about_an_unseen_event():
    view = Scene(events=["Gang"]).do("brief", "Sniper 4").game.view(1)
    assert view.stated_event.name == "Sniper"
    assert view.event is None


def test_f7_active_player_and_partner_each_play_discard_conserve_or_do_nothing():
    scene = Scene(players=3).until("main_play")
    assert scene.game.ask.seats == (0, 2)
    assert scene.offered(0) == scene.offered(2) == ["play", "discard", "conserve", "nothing"]
    scene.do("main_play", "discard Blank Blank", "conserve Blank")
    assert list(map(len, scene.state.hands)) == [5, 7, 6]
    assert len(scene.state.conserved_energy) == 1


def test_f7_a_play_is_any_number_of_cards_of_one_suit():
    scene = Scene("Knife Knife Knife Gun Soap").until("main_play")
    draft = scene.draft(0)
    draft.choose(draft.decision.options[0])
    draft.choose(next(o for o in draft.decision.options if o.card.name == "Knife"))
    assert {o.card.suit for o in draft.decision.options if o.card} == {"hunter"}
    scene.do("main_play", "play Knife Knife Knife Gun").until("move")
    assert scene.told("card") == [0] * 4


def test_f7_a_card_of_a_second_suit_is_refused_before_any_resolves():
    scene = Scene("Gun Soap").until("main_play")
    two_suits = scene.move(0, "play Gun") + scene.move(0, "play Soap")[1:]
    with pytest.raises(IllegalMove, match="one suit"):
        scene.game.view(0).check(two_suits)
    with pytest.raises(IllegalMove, match="one suit"):
        scene.game.play(two_suits, (turn.NOTHING,))
    assert scene.told("card") == []


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        ((turn.DISCARD, 0, 1, 2), "one card or two"),
        ((turn.CONSERVE, 0, 1), "one card at a time"),
        ((turn.PLAY, 7), "cards that they hold"),
        ((turn.PLAY, -1), "cards that they hold"),
        ((turn.PLAY, 1, 1), "each once"),
        ((turn.PLAY,), "plays, discards"),
        ((turn.NOTHING, 0), "plays, discards"),
        ((), "plays, discards"),
    ],
)
def test_f7_any_other_main_play_is_refused_and_changes_nothing(move, rule):
    scene = Scene().until("main_play")
    before = scene.state.copy()
    with pytest.raises(IllegalMove, match=rule):
        scene.game.play((turn.NOTHING,), move)
    assert scene.state == before


def test_f7_the_conserved_energy_holds_four_and_the_active_player_has_the_last_place():
    scene = Scene("Gun", "Soap", players=2).fill_energy(3)
    scene.do("main_play", "conserve Gun", "conserve Soap")
    assert scene.game.view(None).conserved_energy[3:] == (scene.state.pack.card("Gun"),)
    assert "Soap" in scene.hand(1)
    assert "conserve" not in scene.until("main_play").offered()
    with pytest.raises(IllegalMove, match="holds four"):
        scene.game.play((turn.CONSERVE, 0), (turn.NOTHING,))


def test_f8_cards_resolve_alternately_the_active_players_first():
    scene = Scene().do("main_play", "play Blank Blank", "play Blank Blank Blank Blank")
    assert scene.told("card") == [0, 1, 0, 1, 1, 1]


def test_f9_an_averted_unseen_event_is_discarded_face_down():
    scene = Scene("", "Knife", events=["Gang"]).do("main_play", "", "play Knife").until("outcome")
    assert scene.offered() == ["averted"]
    scene.do("outcome", "averted")
    (card,) = scene.state.discards["events"]
    assert scene.game.view(1).face(card) is None
    assert scene.state.wounds == [0, 0]


def test_f9_the_active_player_makes_the_choices_of_an_event_that_is_not_averted():
    scene = Scene("Knife", events=["Thug"]).do("main_play", "play Knife").until("outcome")
    assert (scene.game.ask.seats, scene.offered()) == ((0,), ["2/0", "0/2"])
    assert scene.do("outcome", "0/2").state.wounds == [0, 2]


def test_f9_an_unseen_event_is_resolved_exactly_as_its_card_says():
    scene = Scene("Knife", events=["Sniper"]).do("main_play", "play Knife").until("outcome")
    assert scene.offered() == ["0/2"]
    false_ones = set(scene.game.ask.choices) - set(scene.move(0, "0/2"))
    assert AVERTED in false_ones
    for outcome in false_ones:
        with pytest.raises(IllegalMove, match="exactly as its card says"):
            scene.game.view(0).check((outcome,))
        with pytest.raises(IllegalMove, match="exactly as its card says"):
            scene.game.copy().play((outcome,))


def test_f10_the_bystander_discards_conserves_or_does_nothing():
    scene = Scene(players=3).until("bystander")
    assert (scene.game.ask.seats, scene.offered()) == ((1,), ["discard", "conserve", "nothing"])
    with pytest.raises(IllegalMove, match="bystander plays no cards"):
        scene.game.play((turn.PLAY, 0))


def test_f11_everyone_draws_to_seven_from_deck_or_energy_active_partner_bystander():
    scene = Scene("Gun", players=3).do("main_play", "conserve Gun", "discard Blank Blank")
    scene.do("bystander", "discard Blank")
    assert scene.game.ask.seats == (0,)
    assert scene.do("draw", "deck").game.ask.seats == (2,)
    scene.do("draw", "Gun")
    assert scene.told("draw", "take")[3:] == [0, 2, 2, 1]
    assert list(map(len, scene.state.hands)) == [7, 7, 7]
    assert "Gun" in scene.hand(2)


@pytest.mark.parametrize("assassin", [None, 1])
def test_f12_the_witnesses_win_when_a_turn_begins_with_everyone_at_the_end(assassin):
    scene = Scene(pawns=[10, 11], events=["Thug"], assassin=assassin).do("move", "forward")
    assert scene.state.outcome is None, "the last to arrive still faces the event"
    assert scene.do("outcome", "2/0").state.outcome == "witnesses"


def test_f12_nobody_wins_while_one_player_lags():
    scene = Scene(players=3, pawns=[10, 11, 10]).do("move", "forward").until("move")
    assert (scene.state.outcome, scene.state.active) == (None, 2)


@pytest.mark.parametrize(
    ("wounds", "assassin", "outcome"),
    [
        ([7, 0, 0], 0, "witnesses"),
        ([7, 0, 0], 1, "assassin"),
        ([7, 0, 7], 1, "assassin"),
        ([7, 0, 7], 0, "draw"),
        ([7, 0, 0], None, "nobody"),
    ],
)
def test_f13_a_death_ends_the_game(wounds, assassin, outcome):
    scene = Scene(players=3, wounds=wounds, assassin=assassin, events=["Blast"]).until(None)
    assert (scene.state.outcome, scene.state.turn) == (outcome, 1)
    assert all(scene.game.view(None).role_of(seat) for seat in range(3))

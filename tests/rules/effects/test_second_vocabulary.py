"""What protocol 2 adds to packs, one rule at a time."""

import json
from collections import Counter
from random import Random

import pytest

from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.protocol.versions import V1
from mantis_p2p.rules import ASSASSIN, WITNESS, Outcome, decode_pack, default_pack, events, signs
from mantis_p2p.ui.wording.previews import preview, why_idle
from tests.protocol.table import gather
from tests.rules import scene
from tests.vectors.open_table import SECOND


class Scene(scene.Scene):
    pack = SECOND

    def held(self, seat):
        return [card.name for card in self.game.view(None).conditions[seat]]

    def sign(self):
        return next(h.cards[0] for h in reversed(self.state.happenings) if h.kind == "sign")

    def mix(self):
        mix = next(each for each in reversed(self.state.shuffles) if each.pile == "signs")
        return Counter(map(self.game.face, range(mix.first, mix.first + len(mix.cards))))


def asked(assassin=None, hands=("Ask",), **more):
    return (
        Scene(*hands, assassin=assassin, **more).do("main_play", "play Ask").do("target", "seat1")
    )


def test_a_draw_never_fills_a_hand_past_seven():
    for play, size in (("Refill", 7), ("Recall Recall Refill", 6)):
        game = Scene("Refill Recall Recall", events=["Lift"]).do("main_play", f"play {play}")
        assert len(game.do("target", "seat0").hand(0)) == size


@pytest.mark.parametrize(("wounds", "left"), [(3, 3), (4, 1)])
def test_an_effect_happens_only_within_its_bounds_of_wounds(wounds, left):
    game = Scene("Soap", wounds=[wounds, 0]).do("main_play", "play Soap")
    assert game.state.wounds == [left, 0]


@pytest.mark.parametrize(("road", "wounds"), [(2, 3), (3, 0)])
def test_bounds_of_the_road_measure_the_target(road, wounds):
    game = Scene("Ambush", pawns=[3, road]).do("main_play", "play Ambush").do("target", "seat1")
    assert game.state.wounds == [0, wounds]


@pytest.mark.parametrize("players", [2, 3])
def test_a_condition_lasts_as_many_of_its_holders_turns_at_any_table(players):
    game = Scene("Frame", players=players).do("main_play", "play Frame")
    framed = players - 1
    while game.state.turn <= 1 + players:
        assert game.held(framed) == ["Framed"]
        game.do("move", "stay").until("move")
    assert (game.held(framed), game.state.wounds[framed], game.state.expiries) == ([], 1, ())


def test_a_condition_that_was_cured_does_not_wear_off():
    game = Scene("Frame", "Soap").do("main_play", "play Frame", "play Soap")
    assert (game.told("cure"), game.state.expiries) == ([1], ())


def test_gear_answers_the_first_card_that_it_names_and_no_more():
    game = Scene("Frame Knife Knife", "Parry").do("main_play", "play Frame", "play Parry")
    game.do("main_play", "nothing", "play Knife Knife").do("target", "seat1")
    assert (game.told("answer"), game.state.wounds[0], game.held(1)) == ([1], 1, ["Framed"])
    before = game.state.wounds[1]
    assert game.do("target", "seat1").state.wounds[1] == before + 2


def test_a_preview_tells_of_an_answer_and_of_bounds():
    game = Scene("Knife Soap", "Parry").do("main_play", "nothing", "play Parry").until("main_play")
    view = game.game.view(0)
    trial = view.trial().after(SECOND.card("Knife"), 1)
    assert (trial.acts, trial.state.wounds) == ((), [1, 0])
    assert "heals" not in preview(view, [SECOND.card("Soap")])
    pack = changed("Soap", effects=[{"amount": 1, "do": "heal", "only": {"min_wounds": 4}}])
    view.state.pack = pack
    assert "has the wounds" in why_idle(view, pack.card("Soap"))


def test_a_card_acts_when_the_bystander_conserves_it_and_for_nobody_else():
    game = Scene("Knife", "Knife", players=3, wounds=[6, 0, 0]).do("main_play", "conserve Knife")
    assert game.told("card") == []
    game.do("bystander", "conserve Knife").do("target", "seat0")
    assert (game.game.ask.kind, len(game.state.conserved_energy)) == ("last_gasp", 2)


def test_a_helpful_event_heals_and_the_mob_leaves_it_be():
    game = Scene(events=["Rest"], wounds=[3, 3], mob=2).do("main_play")
    assert game.state.wounds == [1, 2]
    assert events.worsened(Outcome(active=-1, partner=2), 1) == Outcome(active=-1, partner=3)
    assert Scene(events=["Lift"]).do("outcome", "0/0").state.pawns == [2, 2]


def test_only_its_player_sees_the_last_unseen_event():
    game = Scene("", "Recall", players=3, events=["Lift"]).until("outcome")
    event = game.state.event
    game.do("main_play", "play Recall")
    assert [bool(game.game.view(seat).face(event)) for seat in range(3)] == [True, True, False]


@pytest.mark.parametrize(("assassin", "mixed"), [(None, (3, 1)), (1, (1, 3))])
def test_a_sign_comes_from_true_ones_and_one_of_each_role(assassin, mixed):
    game = asked(assassin).do("pick", "0")
    assert (game.mix()[WITNESS], game.mix()[ASSASSIN]) == mixed
    assert game.game.view(0).face(game.sign()) and not game.game.view(None).face(game.sign())
    assert game.game.view(0).role_of(1) is None
    assert signs.odds(game.state, game.sign(), ASSASSIN) == 3


def test_the_public_state_of_an_inquiry_is_the_same_for_either_role():
    assert asked(None).do("pick", "0").state == asked(1).do("pick", "0").state


def test_an_alibi_forges_at_most_two_signs():
    game = Scene("Ask", "Papers", assassin=1).do("main_play", "nothing", "play Papers")
    game.do("main_play", "nothing", "play Ask").do("target", "seat1").do("pick", "0")
    assert game.mix() == {WITNESS: 3, ASSASSIN: 3}
    assert signs.odds(game.state, game.sign(), WITNESS) == pytest.approx(3 / 5)


def test_samples_follow_the_odds_of_a_sign():
    game = asked(1).do("pick", "0")
    view, rng = game.game.view(0), Random(0)
    assert view.face(game.sign()).face == ASSASSIN
    samples = [view.sample(rng) for _each in range(400)]
    assert all(sample.view(0) == view for sample in samples)
    assert 270 < sum(sample.view(1).role == "assassin" for sample in samples) < 330
    assert view.sample(rng, [None, "witness"]).view(1).role == "witness"


def changed(name, pack=SECOND, **fields):
    content = json.loads(pack.encoded)
    for deck in ("actions", "events"):
        for card in content[deck]:
            card.update(fields if card["name"] == name else {})
    spelled = json.dumps(content, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return decode_pack(spelled.encode())


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("Gun", {"lasts": 1}),
        ("Gun", {"answers": ["damage"]}),
        ("Gun", {"traits": {"alibi": 1}}),
        ("Blank", {"on_conserve": True}),
        ("Blank", {"effects": [{"amount": 1, "do": "draw"}]}),
        ("Blank", {"effects": [{"amount": 1, "do": "inquire"}]}),
        ("Blank", {"effects": [{"do": "peek_last"}]}),
        ("Blank", {"effects": [{"do": "cure", "only": {"min_road": 1}}]}),
        ("Calm", {"outcomes": [{"active": -1}]}),
        ("Calm", {"outcomes": [{"partner": -1}]}),
        ("Calm", {"outcomes": [{"back": -1}]}),
    ],
    ids=str,
)
def test_a_roster_of_protocol_1_refuses_each_part(name, fields):
    assert scene.PLAIN.vocabulary == default_pack().vocabulary == 1
    with pytest.raises(Malformed, match="protocol 1 cannot play"):
        gather(2, 0, changed(name, scene.PLAIN, **fields), version=V1)

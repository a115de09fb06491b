"""In seeded random games, what a player is told beforehand is what then happens."""

import re
from collections import Counter
from itertools import permutations, takewhile
from pathlib import Path
from random import Random

import pytest

from mantis_p2p.rules import Draft, default_pack, read_pack, turn
from mantis_p2p.rules.game import shuffler
from mantis_p2p.ui.wording import advice
from mantis_p2p.ui.wording.previews import preview, why_idle
from mantis_p2p.ui.wording.questions import label
from tests.rules.playing import random_move, random_steps

pytestmark = pytest.mark.slow

EVERY_EFFECT = read_pack((Path(__file__).parents[2] / "vectors/every_effect.toml").read_bytes())
NAMES = ("Ada", "Bo", "Cy")
WORKED = {"card": "", "need_not_met": "need"}


def positions(games, *kinds):
    """Copies of games at these kinds of move, each with a seat that is asked."""
    for seed in range(games):
        pack = EVERY_EFFECT if seed % 4 == 3 else default_pack()
        liked = ("forward", "play", "card", "event", "hang_up")
        for game in random_steps(seed, 2 + seed // 4 % 2, pack, liked):
            for seat in game.ask.seats if game.ask and game.ask.kind in kinds else ():
                copy = game.copy()
                copy.shuffler = shuffler(Random(seed))
                yield copy, seat


def some_play(view, rng):
    suit = rng.choice(view.hand).suit
    cards = [card for card in view.hand if card.suit == suit]
    return rng.sample(cards, len(cards))


def really_play(game, seat, cards, aim, rng):
    """Play these cards alone. Returns a list of happenings for each, and how the event ended.

    It stops at another last gasp, which nothing foretells.
    """
    game, slots, ending = game.copy(), [], None
    since, hand = len(game.state.happenings), list(map(game.face, game.state.hands[seat]))
    for card in cards:
        slots.append(hand.index(card.face))
        hand[slots[-1]] = None
    if game.ask.kind == "last_gasp":
        game.play(slots)
    else:
        game.play(*[(turn.PLAY, *slots) if s == seat else (turn.NOTHING,) for s in game.ask.seats])
    while game.ask and game.ask.kind in ("target", "pick", "give", "favour", "lose", "outcome"):
        view = game.view(game.ask.seats[0])
        is_target = game.ask.kind == "target"
        game.play((aim(game.ask.choices),) if is_target else random_move(view, rng, ["hang_up"]))
    each_card = []
    for happening in game.state.happenings[since:]:
        if happening.kind in ("last_gasp", "survive", "death", "averted", "outcome"):
            ending = happening.kind
            break
        if happening.kind in WORKED:
            each_card.append([])
        if each_card:
            each_card[-1].append(happening)
    return each_card, ending


def first(choices):
    return choices[0]


def idleness(told):
    no_target = told[1:] and told[1].kind == "out_of_reach"
    return "reach" if no_target else WORKED[told[0].kind]


def total(told, kind):
    return sum(happening.amount for happening in told if happening.kind == kind)


def test_a_forecast_is_what_the_cards_do():
    rng, met = Random(0), Counter()
    for game, seat in positions(60, "main_play", "last_gasp"):
        view, gasping = game.view(seat), game.ask.kind == "last_gasp"
        if not view.hand:
            continue
        cards = some_play(view, rng)
        each_card, _ending = really_play(game, seat, cards, first, rng)
        place = view.pawns[seat]
        for forecast, told in zip(view.forecast(cards, gasping), each_card, strict=False):
            assert forecast.idle == idleness(told)
            met[forecast.idle] += 1
            if any(happening.kind == "ally" for happening in told):
                assert "call" in forecast.amounts
                break
            assert forecast.amounts.get("cover", 0) == total(told, "cover")
            assert forecast.amounts.get("heal", 0) >= total(told, "heal")
            if forecast.card.aim in ("foe", "event") and not gasping:
                assert forecast.amounts.get("damage", 0) == total(told, "damage")
                met["damage"] += "damage" in forecast.amounts
            own = [happening for happening in told if happening.seat == seat]
            place += total(own, "forward") - total(own, "back")
            met["moved"] += place != view.pawns[seat]
            if not view.roads[place]:
                break
    assert min(met[case] for case in ("", "need", "reach", "damage", "moved")) > 20, met


def test_a_preview_says_whether_the_event_will_be_averted():
    rng, met = Random(1), Counter()
    for game, seat in positions(60, "main_play"):
        view = game.view(seat)
        cards = some_play(view, rng)
        words = preview(view, cards)
        each_card, ending = really_play(game, seat, cards, first, rng)
        if not view.event or "face-down" in words or "ally" in words or ending == "last_gasp":
            continue
        if damage := re.match(r"(\d+) damage of the (\d+) needed", words):
            dealt, needed = map(int, damage.groups())
            assert dealt == sum(total(told, "damage") for told in each_card), words
            assert (ending == "averted") == (dealt >= needed), words
        elif not view.event.strength:
            assert (ending == "averted") == ("averts the event" in words), words
        met[bool(damage), ending] += 1
    assert len(met) == 4 and min(met.values()) > 5, met


def test_a_card_that_is_said_to_do_nothing_does_nothing_however_the_play_is_aimed():
    rng, met = Random(2), Counter()
    changes = ("wound", "heal", "cure", "disarm", "forward", "drain", "ally", "gear", "afflict")
    for game, seat in positions(60, "main_play"):
        view = game.view(seat)
        cards = some_play(view, rng)
        clauses = preview(view, cards).split("; ")
        each_card, _ending = really_play(game, seat, cards, rng.choice, rng)
        idle = Counter(cards[at].name for at, told in enumerate(each_card) if idleness(told))
        for card in cards if len(each_card) == len(cards) else ():
            assert idle[card.name] >= clauses.count(f"{card.name} does nothing")
        for at, told in enumerate(each_card):
            why = why_idle(view, cards[at], cards[:at])
            if why and "may change" not in why:
                met[why] += 1
                done = [h for h in told if h.kind in changes and (h.amount or h.face >= 0)]
                assert not done, (why, cards, done)
    assert len(met) >= 8, met


def test_the_best_damage_is_that_of_the_best_real_play():
    rng, met = Random(3), set()
    for game, seat in positions(6, "main_play"):
        view = game.view(seat)
        suits = [[c for c in view.hand if c.suit == suit] for suit in {c.suit for c in view.hand}]
        if max(map(len, suits)) > 3:
            continue
        best = 0
        for cards in (order for held in suits for order in permutations(held)):
            each_card, _ending = really_play(game, seat, cards, first, rng)
            own = [h for told in each_card for h in told if h.face in [c.face for c in cards]]
            best = max(best, total(own, "damage"))
        assert f" {best} damage" in advice.strength(view)
        met.add(best)
    assert len(met) > 4


def test_an_outcomes_label_and_warning_are_what_announcing_it_does():
    rng, met = Random(4), Counter()
    for game, seat in positions(120, "outcome"):
        view = game.view(seat)
        decision = Draft(view).decision
        for option in (each for each in decision.options if each.outcome):
            after = game.copy()
            after.play((option.amount,))
            while after.ask and after.ask.kind == "lose":
                after.play(random_move(after.view(after.ask.seats[0]), rng))
            told = after.state.happenings[len(view.happenings) :]
            told = list(takewhile(lambda h: h.kind not in ("last_gasp", "turn"), told))
            words = label(view, decision, option, NAMES).split(" (announced")[0]
            warning = advice.peril(view, option, NAMES)
            for player, name in enumerate(NAMES[: view.players]):
                own = [happening for happening in told if happening.seat == player]
                for verb, kind in (
                    ("takes", "wound"),
                    ("falls back", "back"),
                    ("loses", "discard"),
                ):
                    said = re.search(rf"{name} {verb} (\d+)", words)
                    assert (int(said[1]) if said else 0) == total(own, kind), (words, told)
                    met[kind] += bool(said)
                assert (f"{name} is " in words) == any(h.kind == "afflict" for h in own)
                is_down = view.wounds[player] + total(own, "wound") == 8
                assert (f"{name} goes down" in warning) == is_down
            assert bool(warning) == (
                after.state.turn == view.turn and after.state.gasps != view.state.gasps
            )
            met.update({happening.kind for happening in told})
            met["warned"] += bool(warning)
    cases = ("back", "discard", "afflict", "softened", "intercept", "untouched", "warned")
    assert min(met[case] for case in cases) > 3, met


def all_that_is_said(view, cards):
    decision, gasping = Draft(view).decision, view.ask.kind == "last_gasp"
    if view.ask.kind == "outcome":
        options = decision.options
        return [(label(view, decision, o, NAMES), advice.peril(view, o, NAMES)) for o in options]
    reasons = [why_idle(view, card, cards[:at], gasping) for at, card in enumerate(cards)]
    forecast = view.forecast(cards, gasping)
    return forecast, preview(view, cards, gasping), reasons, advice.strength(view)


def test_nothing_that_is_said_depends_on_what_the_seat_cannot_see_or_changes_its_view():
    rng, redealt = Random(5), 0
    for game, seat in positions(10, "main_play", "last_gasp", "outcome"):
        view = game.view(seat)
        cards = some_play(view, rng) if view.hand else []
        said = all_that_is_said(view, cards)
        assert view == game.view(seat)
        other = view.sample(rng)
        redealt += other.face(view.state.roads[-2]) != game.face(view.state.roads[-2])
        assert all_that_is_said(other.view(seat), cards) == said
        # Not even a view that knows the roads and the allies may use them.
        assert other.open_view(seat).forecast(cards) == view.forecast(cards)
    assert redealt > 50

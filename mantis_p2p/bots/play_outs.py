"""Trying one option in sampled games, with built-in bots in every seat from there on."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from mantis_p2p.bots.bot import Bot, RandomBot
from mantis_p2p.bots.builtin.steady import Steady
from mantis_p2p.rules import (
    Card,
    Decision,
    DecisionKind,
    Draft,
    Game,
    IllegalMove,
    Move,
    Option,
    OptionKind,
    View,
)

STAND_INS: dict[str, type[Bot]] = {"steady": Steady, "random": RandomBot}

_AFTER_AN_ACTION = (DecisionKind.PLAY, DecisionKind.DISCARD, DecisionKind.CONSERVE)


def options_of_move(
    view: View, decision: Decision, option: Option, cards: Sequence[Card] | None
) -> list[Option]:
    """The move from its start: what led to `decision`, then `option`, then just these `cards`.

    Raises `IllegalMove` if the cards cannot follow.
    """
    options = [Option(decision.kind)] if decision.kind in _AFTER_AN_ACTION else []
    options += [Option(OptionKind.CARD, card) for card in decision.chosen]
    options += [option, *(Option(OptionKind.CARD, card) for card in cards or ())]
    draft, move = Draft(view), None
    for each in options:
        if move is not None:
            raise IllegalMove("the move is whole already")
        move = draft.choose(each)
    if move is None and cards is not None:
        options.append(Option(OptionKind.DONE))
        draft.choose(options[-1])
    return options


def play_on(
    sample: Game, seat: int, options: Sequence[Option], stand_in: str, rng: Random, turns: float
) -> Game:
    """Begin the move of `seat` with `options`, and play on until the end or for so many turns."""
    bots = [STAND_INS[stand_in]() for _seat in range(sample.state.players)]
    for bot in bots:
        bot.rng = Random(rng.random())  # so that one seat's choice does not shift another's chance
    given, stop = {seat: options}, sample.state.turn + turns
    while (ask := sample.ask) and sample.state.turn < stop:
        sample.play(*[_move(bots[s], sample.view(s), given.pop(s, ())) for s in ask.seats])
    return sample


def _move(bot: Bot, view: View, options: Sequence[Option]) -> Move:
    draft, move = Draft(view, bot.rng), None
    for option in options:
        move = draft.choose(option)
    if options and move is None and isinstance(bot, Steady):
        _plan_the_rest(bot, view, draft.decision)
    while move is None:
        choice = bot.decide(view, draft.decision)
        assert isinstance(choice, Option)
        move = draft.choose(choice)
    return move


def _plan_the_rest(bot: Steady, view: View, decision: Decision) -> None:
    """`steady` plans a main play whole, so it needs the best plan that begins as this one has."""
    if decision.kind in _AFTER_AN_ACTION:
        bot.observe(view)
        chosen = decision.chosen
        for plan in bot.plans(view, bot.stance(view), decision.kind == DecisionKind.PLAY):
            if plan.action == decision.kind and plan.cards[: len(chosen)] == chosen:
                bot.adopt(view, plan)
                return

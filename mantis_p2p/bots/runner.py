"""Bots playing one game in the open."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

from mantis_p2p.bots import imports
from mantis_p2p.bots.bot import Bot, BotError, seeding_helpers
from mantis_p2p.bots.handler import Handler
from mantis_p2p.rules import Ask, Game, Move, Pack, default_pack
from mantis_p2p.talk import parse

_ROUNDS_OF_ANSWERS = 4
"""Between two moves. What is said in answer to the last waits for its speaker's next move."""


def play_game(
    bots: Sequence[Bot], pack: Pack | None = None, seed: int | str = 0, first: int = 0
) -> Game:
    """Deal a game to two or three new bots, and play it to its end. Raises `BotError`."""
    game, handlers = deal(bots, pack or default_pack(), seed, first)
    with seeding_helpers(seed):
        return run(game, handlers)


def play_out(game: Game, bots: Sequence[Bot], rng: Random) -> Game:
    """Play a game, such as a sample, from where it stands to its end, with a new bot a seat."""
    if len(bots) != game.state.players:
        raise ValueError("a game needs one bot for each seat")
    for bot in bots:
        bot.rng = rng
    return run(game, [Handler(bot, rng) for bot in bots])


def deal(
    bots: Sequence[Bot], pack: Pack, seed: int | str, first: int
) -> tuple[Game, list[Handler]]:
    return Game.new(pack, len(bots), Random(f"{seed} deal"), first), seat_bots(bots, seed)


def seat_bots(
    bots: Sequence[Bot], seed: int | str, new_handler: Callable[[Bot, Random], Handler] = Handler
) -> list[Handler]:
    # Seeds given as text are hashed, so a bot's own stream says nothing of the deck's.
    slots = Random(f"{seed} slots")
    handlers = [new_handler(bot, slots) for bot in bots]
    for seat, bot in enumerate(bots):
        bot.rng = Random(f"{seed} seat {seat}")
    return handlers


def run(game: Game, handlers: Sequence[Handler]) -> Game:
    folder = imports.current()  # that of the bot which is searching, if this is its play-out
    try:
        _play(game, handlers)
    except BaseException:
        with suppress(BotError):  # the first fault is the one to report
            _close(handlers)
        raise
    else:
        _close(handlers)
    finally:
        imports.switch_to(folder)
    return game


def _play(game: Game, handlers: Sequence[Handler]) -> None:
    state, views = game.state, [*map(game._live_view, range(len(handlers)))]
    is_plain = type(game) is Game  # a subclass may record what is played
    while type(ask := state.need) is Ask:
        moves: tuple[Move, ...] = ()
        for seat in ask.seats:
            handler = handlers[seat]
            if handler.bot._import_folder:  # asked here, to spare other bots a call for each move
                _turn_to(handler)
            if handler.listens:
                handler.catch_up(game.view(seat))
            moves += (handler.move(views[seat]),)
            if handler.unsent:
                _pass_on_chat(game, seat, handlers)
        if is_plain:
            game._play_drafted(moves)
        else:
            game.play(*moves)
    for seat, handler in enumerate(handlers):
        if handler.listens:
            _turn_to(handler).catch_up(game.view(seat))
            _pass_on_chat(game, seat, handlers)


def _turn_to(handler: Handler) -> Handler:
    """Give a bot the modules of its own folder, before it is called."""
    if folder := handler.bot._import_folder:
        imports.switch_to(folder)
    return handler


def _pass_on_chat(game: Game, first: int, handlers: Sequence[Handler]) -> None:
    """Answers to statements are passed on at once, so that a plan can be made before a move."""
    speakers = [first]
    for _round in range(1 + _ROUNDS_OF_ANSWERS):
        lines = [(seat, text) for seat in speakers for text in handlers[seat].said()]
        answering = set()
        for speaker, text in lines:
            for seat, handler in enumerate(handlers):
                if seat == speaker:
                    continue
                _turn_to(handler).tell_chat(f"seat {speaker}", text)
                if handler.hears_statements and parse(text, view := game.view(seat)):
                    handler.catch_up(view)
                    handler.tell_meaning(view, speaker, text)
                    answering.add(seat)
        speakers = sorted(answering)


def _close(handlers: Sequence[Handler]) -> None:
    if handlers:
        try:
            _turn_to(handlers[0]).close()
        finally:
            _close(handlers[1:])

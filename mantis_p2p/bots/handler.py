"""The one place where a bot's code is called, in the arena and at a table alike."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from gettext import gettext as _
from random import Random
from sys import getrefcount
from types import FrameType
from typing import TYPE_CHECKING, Any, NoReturn

from mantis_p2p.bots import faults
from mantis_p2p.bots.bot import Bot, BotError
from mantis_p2p.bots.exec_bot import ExecBot
from mantis_p2p.bots.faults import Call, Method
from mantis_p2p.rules import Draft, IllegalMove, Move, Option, View
from mantis_p2p.rules.game import LazyView
from mantis_p2p.talk import Statement, parse, spell

if TYPE_CHECKING:
    import asyncio

    from mantis_p2p.seat import Player

_DECIDE = Method.DECIDE
_new = object.__new__
_CallFields = tuple[Method, str, int]


class Handler:
    """Calls one bot, on one thread, and turns whatever goes wrong into a `BotError`."""

    def __init__(self, bot: Bot, rng: Random | None = None) -> None:
        if not isinstance(bot, Bot):
            raise BotError(_("{value} is not an instance of Bot.").format(value=repr(bot)))
        self.bot = bot
        self.name = faults.name_of(bot)
        self.decisions = 0
        self.unsent = bot._unsent
        self.listens = _overrides(bot, "hear")
        self.hears_statements = _overrides(bot, "hear_statement")
        self.converses = _overrides(bot, "_watch_table")
        """Whether it is a built-in bot, or made from one."""
        self._calling: _CallFields | None = None
        """A new object for each call. It is made into a `Call` only if somebody looks."""
        self._looked_at: tuple[_CallFields, Call] | None = None
        self._rng = rng
        self._draft: Draft | None = None
        self._unread_view = _new(LazyView)
        """It serves again for as long as the bot neither looks at it nor keeps it."""
        self._heard = 0
        self._view: View | None = None
        """The latest that the bot was shown."""
        self._loop: asyncio.Runner | None = None
        self._running: asyncio.AbstractEventLoop | None = None
        self._awaited: object = None
        self._closed = False

    @property
    def ears(self) -> tuple[bool, bool, bool]:
        return self.listens, self.hears_statements, self.converses

    @property
    def call(self) -> Call | None:
        """The call in progress. Another thread may watch it, to notice a hang."""
        if (calling := self._calling) is None:
            return None
        if self._looked_at is None or self._looked_at[0] is not calling:
            self._looked_at = calling, Call(*calling)
        return self._looked_at[1]

    def move(self, view: View) -> Move:
        """The bot is shown a copy of `view`, which it may keep.

        It is asked even when there is one option: answering at once would give a secret away.
        """
        if draft := self._draft:
            draft.begin(view)
        else:
            draft = self._draft = self._new_draft(view)
        bot, turn, self._view = self.bot, view.state.turn, view
        shown = self._unread_view
        shown._original, shown.seat = view, view.seat
        holders = getrefcount(shown)
        while True:
            decision = draft.decision
            self._calling = call = _DECIDE, decision.kind, turn
            try:
                answer = bot.decide(shown, decision)
                if type(answer) is not Option:
                    answer = self._awaited_if_need_be(answer)
            except BaseException as error:
                self._give_away(shown)
                self._raise_fault(Call(*call), error)
            finally:
                self._calling = None
            self.decisions += 1
            if self.unsent:
                self._spell_statements(Call(*call))
            if type(answer) is not Option:
                raise self._failure(Call(*call), faults.illegal(answer, decision))
            try:
                if (move := draft.choose(answer)) is not None:
                    break
            except (IllegalMove, LookupError, TypeError, ValueError) as error:
                if answer not in decision.options:
                    raise self._failure(Call(*call), faults.illegal(answer, decision)) from None
                raise faults.changed_view(self.name, view) from error
        if type(shown) is not LazyView or getrefcount(shown) > holders:
            self._give_away(shown)
        return move

    def catch_up(self, view: View, players: Sequence[Player] = ()) -> None:
        """Tell the bot of all that has happened since it last heard. A table gives `players`."""
        self._view = view
        news = view.happenings[self._heard :] if self.listens else ()
        self._heard += len(news)
        for happening in news:
            self._call(Method.HEAR, self.bot.hear, view, happening)
        if players:
            self._call(Method.HEAR, self.bot._watch_table, view, players)

    def tell_chat(self, speaker: str, text: str) -> None:
        self._call(Method.HEAR_CHAT, self.bot.hear_chat, speaker, text)

    def tell_meaning(self, view: View, seat: int, text: str, typed: bool = False) -> None:
        """After `tell_chat`: the statement that the line makes, or else what a person `typed`."""
        self._view = view
        if statement := parse(text, view):
            self._call(Method.HEAR_STATEMENT, self.bot.hear_statement, view, seat, statement)
        elif typed:
            self._call(Method.HEAR_CHAT, self.bot._hear_typing, view, seat, text)

    def said(self) -> list[str]:
        unsent, lines = self.unsent, []
        while unsent and isinstance(line := unsent[0], str):
            lines.append(line)
            unsent.popleft()
        return lines

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        try:
            self._call(Method.CLOSE, self.bot.close)
        finally:
            if self._loop:
                self._loop.close()

    def wake(self) -> None:
        """From another thread: end the bot's wait for a program or in `await`."""
        self.bot._abort()
        if self._running:
            with suppress(RuntimeError):  # it has just closed
                self._running.call_soon_threadsafe(lambda: None)

    def hung(self, call: Call, thread: int, seconds: float) -> BotError:
        """The error for a call that `thread` has been making for too long."""
        frames = faults.running_in(thread)
        frames += [(frame, frame.f_lineno) for frame in _suspended(self._awaited)]
        where = faults.own_line(frames, faults.file_of(self.bot, call.method))
        hint = f" {self.bot.why_slow()}" if isinstance(self.bot, ExecBot) else ""
        return self._failure(call, faults.too_slow(seconds) + hint, where)

    def _give_away(self, shown: View) -> None:
        if isinstance(shown, LazyView):
            shown.settle()
        self._unread_view = _new(LazyView)

    def _new_draft(self, view: View) -> Draft:
        return Draft(view, self._rng)

    def _call(self, method: Method, run: Callable[..., object], *arguments: object) -> None:
        self._calling = method, "", 0
        try:
            if (answer := run(*arguments)) is not None:
                self._awaited_if_need_be(answer)
        except BaseException as error:
            self._raise_fault(Call(method), error)
        finally:
            self._calling = None
        if self.unsent:
            self._spell_statements(Call(method))

    def _spell_statements(self, call: Call) -> None:
        """One that is made before there is a game to speak of waits for the first view."""
        unsent = self.unsent
        for place in range(len(unsent)) if self._view else ():
            if self._view and isinstance(statement := unsent[place], Statement):
                try:
                    unsent[place] = spell(statement, self._view)
                except (ValueError, TypeError) as error:
                    unsent.clear()
                    message = _("It cannot state {statement}. {problem}")
                    problem = message.format(statement=repr(statement), problem=error)
                    raise self._failure(call, problem) from None

    def _raise_fault(self, call: Call, error: BaseException) -> NoReturn:
        """Anything but Ctrl-C is the bot's fault, `sys.exit()` and a cancelled task included."""
        if isinstance(error, KeyboardInterrupt):
            raise error
        where = faults.where_raised(error, faults.file_of(self.bot, call.method))
        raise self._failure(call, faults.raised(error), where) from error

    def _awaited_if_need_be(self, answer: Any) -> Any:
        if not isinstance(answer, Awaitable):
            return answer
        import asyncio  # measured at 30 ms for each arena worker, and most bots never need it

        async def wait() -> Any:
            return await answer

        # A loop of the bot's own: one that blocks in `async def` then stalls nobody else.
        self._loop = self._loop or asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._running, self._awaited = self._loop.get_loop(), answer
        return self._loop.run(wait())

    def _failure(self, call: Call, problem: str, where: str | None = None) -> BotError:
        where = where or faults.first_line(self.bot, call.method)
        return faults.failure(where, call.failed(self.name), problem)


def _overrides(bot: Bot, method: str) -> bool:
    return getattr(getattr(bot, method), "__func__", None) is not getattr(Bot, method)


def _suspended(coroutine: object) -> Iterator[FrameType]:
    while frame := getattr(coroutine, "cr_frame", None):
        yield frame
        coroutine = getattr(coroutine, "cr_await", None)

"""The one place where a bot's code is called, in the arena and at a table alike."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from gettext import gettext as _
from random import Random
from types import FrameType
from typing import TYPE_CHECKING, Any, NoReturn

from mantis_p2p.bots import faults
from mantis_p2p.bots.bot import Bot, BotError
from mantis_p2p.bots.exec_bot import ExecBot
from mantis_p2p.bots.faults import Call, Method
from mantis_p2p.rules import Draft, Move, Option, View

if TYPE_CHECKING:
    import asyncio


class Handler:
    """Calls one bot, on one thread, and turns whatever goes wrong into a `BotError`."""

    def __init__(self, bot: Bot, rng: Random | None = None) -> None:
        if not isinstance(bot, Bot):
            raise BotError(_("{value} is not an instance of Bot.").format(value=repr(bot)))
        self.bot = bot
        self.name = faults.name_of(bot)
        self.decisions = 0
        self.listens = getattr(bot.hear, "__func__", None) is not Bot.hear
        self.call: Call | None = None
        """The call in progress. Another thread may watch it, to notice a hang."""
        self._rng = rng
        self._new_draft: Callable[[View, Random | None], Draft] = Draft
        self._heard = 0
        self._loop: asyncio.Runner | None = None
        self._running: asyncio.AbstractEventLoop | None = None
        self._awaited: object = None
        self._closed = False

    def move(self, view: View) -> Move:
        """Ask even when there is one option: answering at once would give a secret away."""
        draft, decide = self._new_draft(view, self._rng), self.bot.decide
        while True:
            decision = draft.decision
            self.call = call = Call(Method.DECIDE, decision.kind, view.turn)
            try:
                answer = decide(view, decision)
                if type(answer) is not Option:
                    answer = self._awaited_if_need_be(answer)
            except BaseException as error:
                self._raise_fault(call, error)
            finally:
                self.call = None
            self.decisions += 1
            if type(answer) is not Option or answer not in decision.options:
                raise self._failure(call, faults.illegal(answer, decision))
            try:
                if (move := draft.choose(answer)) is not None:
                    return move
            except (LookupError, ValueError) as error:
                raise faults.changed_view(self.name, view) from error

    def catch_up(self, view: View) -> None:
        """Tell the bot of all that has happened since it last heard."""
        news = view.happenings[self._heard :]
        self._heard += len(news)
        for happening in news:
            self._call(Method.HEAR, partial(self.bot.hear, view, happening))

    def tell_chat(self, speaker: str, text: str) -> None:
        self._call(Method.HEAR_CHAT, partial(self.bot.hear_chat, speaker, text))

    def said(self) -> list[str]:
        unsent = self.bot._unsent
        return [unsent.popleft() for _line in range(len(unsent))]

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

    def _call(self, method: Method, run: Callable[[], object]) -> None:
        self.call = call = Call(method)
        try:
            if (answer := run()) is not None:
                self._awaited_if_need_be(answer)
        except BaseException as error:
            self._raise_fault(call, error)
        finally:
            self.call = None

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


def _suspended(coroutine: object) -> Iterator[FrameType]:
    while frame := getattr(coroutine, "cr_frame", None):
        yield frame
        coroutine = getattr(coroutine, "cr_await", None)

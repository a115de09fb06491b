"""One game in plain mode."""

import asyncio
import signal
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from gettext import gettext as _
from typing import Any

from mantis_p2p.rules import (
    Decision,
    DecisionKind,
    Draft,
    HappeningKind,
    Option,
    OptionKind,
    View,
    default_pack,
)
from mantis_p2p.seat import Phase, Snapshot
from mantis_p2p.ui.coach import Lesson
from mantis_p2p.ui.frontend import Item, TableContext, TableExit
from mantis_p2p.ui.plain.console import Console
from mantis_p2p.ui.plain.menus import number_in, numbered, pick
from mantis_p2p.ui.plain.talking import PlainTalking
from mantis_p2p.ui.shortcuts import Shortcuts, can_be_aimed
from mantis_p2p.ui.signals import handled
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording import advice, players, rulebook
from mantis_p2p.ui.wording.choices import Choice, opening_for, question_for
from mantis_p2p.ui.wording.custom_packs import changed_cards
from mantis_p2p.ui.wording.evidence import spoken
from mantis_p2p.ui.wording.moments import headline
from mantis_p2p.ui.wording.narration import tell
from mantis_p2p.ui.wording.notebook import notebook
from mantis_p2p.ui.wording.passage import Passage
from mantis_p2p.ui.wording.reveal import roles
from mantis_p2p.ui.wording.terms import card_names, role_name, suit_name

_Action = Callable[[], Awaitable[object] | None]

_SHOWS_THE_HAND = (DecisionKind.MAIN_PLAY, DecisionKind.BYSTANDER)
_SHOWS_THE_PLAYERS = (*_SHOWS_THE_HAND, DecisionKind.MOVE, DecisionKind.LAST_GASP)
_NEEDS_NO_DETAIL = (DecisionKind.TARGET, DecisionKind.OUTCOME)
"""Every choice would repeat the same sentence."""


class PlainTable:
    def __init__(self, console: Console, context: TableContext) -> None:
        self._console, self._context, self._seat = console, context, context.seat
        self._write = console.write
        self._snapshot = context.seat.snapshot
        self._happenings_written = 0
        self._talking = PlainTalking(console, context.seat)
        self._status: list[str] = []
        self._awaited = ""
        self._shortcuts = Shortcuts()
        self._draft: Draft | None = None
        self._items: list[Item[_Action]] = []

    async def play(self) -> TableExit:
        self._write(self._commands())
        if self._context.goes_on:
            self._write(_("Your unfinished game goes on."))
        with self._asking_on_interrupt():
            while True:
                self._catch_up(self._seat.snapshot)
                if self._snapshot.phase in (Phase.OVER, Phase.REFUSED):
                    return TableExit.OVER
                if await self._has_input() and (
                    table_exit := await self._handle_line(self._console.take())
                ):
                    return table_exit

    async def _has_input(self) -> bool:
        """Wait for the table to change, or for a line to handle."""
        line = self._console.peek()
        changed = asyncio.ensure_future(self._seat.changed(self._snapshot))
        try:
            either: list[asyncio.Future[Any]] = [changed, line]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if changed.done() or self._is_early(line.result()):
                await changed
                return False
            return True
        finally:
            changed.cancel()

    def _is_early(self, line: str | None) -> bool:
        """A pipe's answers, and its end, wait for a question."""
        is_answer = line is None or line[:1].isdigit() or bool(number_in(line))
        return is_answer and not (self._items or self._console.attended)

    @contextmanager
    def _asking_on_interrupt(self) -> Iterator[None]:
        if not self._console.attended:
            yield
            return
        loop = asyncio.get_running_loop()

        def interrupt(*_signal: object) -> None:
            self._context.interrupted = True
            loop.call_soon_threadsafe(self._console.put, "q")

        with handled(signal.SIGINT, interrupt):
            yield

    # Telling

    def _catch_up(self, snapshot: Snapshot) -> None:
        self._snapshot, view = snapshot, snapshot.view
        names = players.table_names(snapshot.players)
        status = list(self._status_of(snapshot))
        news = [sentence for sentence in status if sentence not in self._status]
        self._status = status
        for sentence in news:
            self._write(sentence)
        # Only at rest: a sealed card arrives a moment after the happening that names it.
        if view and (view.ask or snapshot.result):
            self._narrate(view, names)
        self._talking.write_chat(snapshot, self._happenings_written)
        if snapshot.asked and view:
            if self._draft is None:
                self._begin(view, names)
            return
        self._draft = None
        if snapshot.phase is Phase.PLAYING:
            self._items = []
            self._console.ask("")  # nothing is asked of us
            awaited = players.waiting(snapshot)
            if view and view.ask and awaited != self._awaited and self._waits_for_a_person():
                self._write(awaited)
                self._awaited = awaited
        elif snapshot.phase in (Phase.GATHERING, Phase.CONFIRMING):
            self._gather(snapshot, changed=bool(news))

    def _waits_for_a_person(self) -> bool:
        awaited = [self._snapshot.players[seat] for seat in players.awaited(self._snapshot)]
        return any(not player.is_bot for player in awaited)

    def _status_of(self, snapshot: Snapshot) -> Iterator[str]:
        """Sentences that are true for a while. Each is printed when it comes true."""
        if snapshot.phase is Phase.REFUSED:
            return
        if snapshot.table:
            yield _("Table: {table}").format(table=players.table_title(snapshot))
        names = players.table_names(snapshot.players, 40)
        for name, player in sorted(zip(names, snapshot.players, strict=True), key=lambda p: p[0]):
            key = player.fingerprint and _("key {key}").format(key=player.fingerprint)
            facts = "; ".join(filter(None, [players.about(player), key]))
            if not player.away:
                yield _("At the table: {name} ({facts})").format(name=name, facts=facts)
        yield from players.watchers(snapshot)
        yield from players.custom_pack(snapshot)
        if snapshot.custom_pack and snapshot.phase in (Phase.GATHERING, Phase.CONFIRMING):
            yield _("Type c to read what changes.")
        yield from players.older_protocol(snapshot)
        if snapshot.phase in (Phase.GATHERING, Phase.CONFIRMING):
            yield players.gathering(snapshot, self._context.watching)
        if snapshot.check_words:
            yield _("Check words, to compare aloud: {words}").format(
                words=" ".join(snapshot.check_words)
            )
        if snapshot.view and (role := snapshot.view.role):
            yield _("Your role: {role}").format(role=role_name(role))
            yield rulebook.aim_of(role)
        yield from players.troubles(snapshot, self._context.watching)

    def _narrate(self, view: View, names: Sequence[str]) -> None:
        for at in range(self._happenings_written, len(view.happenings)):
            happening = view.happenings[at]
            self._talking.write_chat(self._snapshot, at)
            if happening.kind == HappeningKind.TURN:
                self._write()
            if moment := headline(view, at, names):
                self._write()
                self._write(f"*** {moment.title} ***")
                self._write_passages(
                    roles(view, names) if happening.kind == HappeningKind.END else ()
                )
                self._write(moment.story)
            elif sentence := tell(view, happening, names):
                self._write(sentence)
            if happening.kind == HappeningKind.EVENT and (event := view.face(happening.cards[0])):
                self._write(rulebook.card_line(event), 1)
        self._happenings_written = len(view.happenings)

    def _write_passages(self, passages: Iterable[Passage]) -> None:
        for passage in passages:
            self._write(passage.text, passage.depth)

    def _commands(self) -> str:
        return _(
            "Type a number, then Enter. Also: t (the table), u (undo), say TEXT (chat), "
            "m (make a statement), n (notebook), "
            "e (draw from the energy), w (keep walking), ? (rules), c (cards), q (leave)."
        )

    # Asking

    def _gather(self, snapshot: Snapshot, changed: bool) -> None:
        items: list[Item[_Action]] = []
        if players.owes_agreement(snapshot):
            if self._context.needs_no_asking(snapshot):
                self._seat.confirm()
            else:
                items = [Item(players.agreement(snapshot), self._seat.confirm)]
        elif snapshot.phase is Phase.GATHERING and self._context.add_bot and self._console.attended:
            items = [Item(_("Seat a bot"), self._context.add_bot)]
        if changed or items != self._items:
            self._console.ask("", numbered(items))
        self._items = items

    def _begin(self, view: View, names: Sequence[str]) -> None:
        if (move := self._shortcuts.answer(view, self._lesson)) is not None:
            self._items = []
            self._seat.submit(move)
            return
        self._draft, self._awaited = Draft(view), ""
        self._console.ring()
        if self._draft.decision.kind in _SHOWS_THE_PLAYERS:
            self._write(
                " ".join([*rulebook.standing(view, names), rulebook.energy_line(view)]).strip()
            )
        if self._draft.decision.kind in _SHOWS_THE_HAND:
            self._write(_("Your hand: {cards}").format(cards=card_names(view.hand)))
        self._ask(self._draft)

    def _lesson(self, decision: Decision) -> Lesson | None:
        return self._context.coach(self._snapshot, decision) if self._context.coach else None

    def _ask(self, draft: Draft) -> None:
        view, decision = draft.view, draft.decision
        names = players.table_names(self._snapshot.players)
        lesson = self._lesson(decision)
        question = question_for(view, decision, names, lesson)
        choices, self._items = question.choices, []
        if opening := opening_for(view, decision, names, self._lesson):
            lesson = opening.lesson
            choices = [choice for choice in choices if choice.option != opening.action]
            self._items = [self._item(draft, c, opening.action) for c in opening.question.choices]
        if lesson:
            self._write(f"[{_('coach')}] {lesson.text}")
        if decision.kind == DecisionKind.PROMISE:
            self._write(question.hint)
            choices = sorted(choices, key=_promise_order)
        elif decision.chosen:
            self._write(_("So far: {cards}").format(cards=card_names(decision.chosen)))
            if question.forecast:
                self._write(question.forecast, 1)
        self._items += [self._item(draft, choice) for choice in choices]
        is_whole = choices and choices[-1].option.kind == OptionKind.DONE
        if is_whole and decision.kind == DecisionKind.PLAY:
            self._offer_aiming(draft, self._items.pop())
        self._console.ask(question.text, numbered(self._items))

    def _offer_aiming(self, draft: Draft, confirm: Item[_Action]) -> None:
        def as_previewed() -> None:
            self._shortcuts.aim_as_previewed(draft.view, draft.decision.chosen)
            confirm.value()

        self._items.append(confirm._replace(value=as_previewed))
        if any(map(can_be_aimed, draft.decision.chosen)):
            self._items.append(Item(_("Aim…"), confirm.value, advice.about_aiming()))

    def _item(self, draft: Draft, choice: Choice, *first: Option) -> Item[_Action]:
        label, card = choice.label, choice.option.card
        if card and card.suit:
            label += f" ({suit_name(card.suit)})"
        detail = "" if draft.decision.kind in _NEEDS_NO_DETAIL else choice.detail
        action = partial(self._answer, draft, *first, choice.option)
        return Item(label, action, f"{detail} {choice.warning}".strip())

    def _answer(self, draft: Draft, *options: Option) -> None:
        *_unfinished, move = map(draft.choose, options)
        if move is None:
            self._ask(draft)
        else:
            self._draft, self._items = None, []
            self._seat.submit(move)

    def _undo(self, draft: Draft) -> bool:
        """The first card of a play takes the play with it."""
        had_one_card, undone = len(draft.decision.chosen) == 1, draft.undo()
        if had_one_card and draft.decision.kind == DecisionKind.PLAY:
            draft.undo()
        return undone

    async def _handle_line(self, line: str | None) -> TableExit | None:
        if line is None:
            self._write(_("The input has ended."))
            return TableExit.LEAVE
        if self._talking.handles(line):
            return None
        try:
            if item := pick(self._items, line):
                if work := item.value():
                    await work
            elif line.lower() == "q":
                return await self._ask_to_leave()
            else:
                self._look_up(line.lower())
        except ValueError as refusal:
            self._write(sanitize(str(refusal)))
        return None

    def _look_up(self, command: str) -> None:
        view, draft = self._snapshot.view, self._draft
        pack = view.pack if view else self._snapshot.pack
        if command == "?":
            self._write_passages(rulebook.rules(pack or default_pack()))
        elif command == "c" and view:
            self._write_passages(rulebook.every_card(view.pack))
        elif command == "c" and pack:
            self._write_passages(changed_cards(pack))
        elif command == "n" and view:
            seated = self._snapshot.players
            chat = spoken(self._snapshot.chat, seated)
            self._write_passages(notebook(view, players.table_names(seated), chat))
        elif command == "t":
            for sentence in self._status:
                self._write(sentence)
            if view:
                names = players.table_names(self._snapshot.players)
                self._write_passages(rulebook.the_table(view, names))
        elif command == "u":
            if not (draft and self._undo(draft)):
                self._write(_("There is nothing to undo."))
        elif command == "e":
            self._shortcuts.toggle_drawing()
            asks = _("From now on you are asked where to draw from.")
            self._write(
                asks if self._shortcuts.asks_where_to_draw else _("You draw from the deck.")
            )
        elif command == "w":
            self._shortcuts.toggle_walking()
            asks = _("From now on you are asked whether to move on.")
            self._write(advice.about_walking() if self._shortcuts.keeps_walking else asks)
        elif number_in(command):
            self._write(_("That is not on offer.") if self._items else _("It is not your move."))
        else:
            self._write(self._commands())
        self._ask_again()

    def _ask_again(self) -> None:
        if self._draft:
            self._ask(self._draft)
        else:
            self._console.ask("", numbered(self._items))

    async def _ask_to_leave(self) -> TableExit | None:
        menu = self._context.leaving()
        self._console.ask(menu.title, numbered(menu.items))
        line = await self._console.read()
        if line is None or line.lower() == "q":
            return TableExit.LEAVE
        if (item := pick(menu.items, line)) and item.value:
            return item.value
        self._context.interrupted = False
        self._ask_again()
        return None


def _promise_order(choice: Choice) -> tuple[bool, bool]:
    """No damage and silence go last, so that the number typed is the damage promised."""
    return not choice.option.amount, choice.option.kind == OptionKind.SILENT

"""A move being made at the table: its choices, the cursor, and what can still be undone."""

from collections.abc import Callable, Sequence
from functools import partial
from gettext import gettext as _
from typing import NamedTuple

from mantis_p2p.rules import Card, Decision, Draft, Move, Option, View
from mantis_p2p.rules.state import MOST_WOUNDS
from mantis_p2p.ui.coach import Lesson, on_offer
from mantis_p2p.ui.fullscreen.table.hand import Held
from mantis_p2p.ui.wording import advice
from mantis_p2p.ui.wording.previews import preview
from mantis_p2p.ui.wording.questions import ask, label
from mantis_p2p.ui.wording.rulebook import card_line
from mantis_p2p.ui.wording.terms import card_name, card_text

_FROM_THE_HAND = ("play", "last_gasp", "discard", "conserve", "lose", "give")
_SILENT, _CONFIRM = "S", "0"


class Choice(NamedTuple):
    key: str
    label: str
    act: Callable[[], object]
    detail: str = ""
    warning: str = ""
    slot: int | None = None
    """The card of the hand that stands for it, if one does."""
    seat: int | None = None
    """The player whom it targets."""


class Chooser:
    def __init__(
        self,
        view: View,
        names: Sequence[str],
        coach: Callable[[Decision], Lesson | None],
        submit: Callable[[Move], None],
    ) -> None:
        self.view, self._names, self._coach, self._submit = view, names, coach, submit
        self._draft = Draft(view)
        self._steps: list[int | None] = []
        """For each choice made, the slot that it picked, if it picked one."""
        self._unconfirmed: tuple[Move, str] | None = None
        self._lying = False
        self._digits = ""
        self.cursor = 0
        self._offer()

    @property
    def decision(self) -> Decision:
        return self._draft.decision

    @property
    def can_undo(self) -> bool:
        return bool(self._steps or self._lying)

    @property
    def picked(self) -> list[int]:
        return [slot for slot in self._steps if slot is not None]

    @property
    def question(self) -> str:
        if self._unconfirmed or (self.picked and self.decision.options == (Option("done"),)):
            return _("Confirm it, or undo it.")
        if self._lying:
            return _("What do you say it is?")
        if self.picked and Option("done") in self.decision.options:
            return _("Add another card, or confirm.")
        return ask(self.view, self.decision, self._names)

    @property
    def forecast(self) -> str:
        """What the play so far would do."""
        kind = self.decision.kind
        if kind not in ("play", "last_gasp"):
            return ""
        return preview(self.view, self.decision.chosen, kind == "last_gasp")

    def held(self) -> list[Held]:
        on_cards = {c.slot: (at, c) for at, c in enumerate(self.choices) if c.slot is not None}
        picking, picked, hand = self.decision.kind in _FROM_THE_HAND, self.picked, []
        for slot, card in enumerate(self.view.hand):
            if slot in picked:
                at = picked.index(slot)
                before = self.decision._replace(chosen=self.decision.chosen[:at])
                idle = bool(advice.idle(self.view, before, card))
                hand.append(Held(card, order=at + 1, idle=idle, click=partial(self._drop, slot)))
            elif slot in on_cards:
                at, choice = on_cards[slot]
                focused, idle = at == self.cursor, bool(choice.warning)
                hand.append(Held(card, choice.key, focused=focused, idle=idle, click=choice.act))
            else:
                hand.append(Held(card, barred=picking, click=partial(self._lead_with, slot)))
        return hand

    def move_cursor(self, by: int) -> None:
        self.cursor, self._digits = (self.cursor + by) % len(self.choices), ""

    def enter(self) -> None:
        self.choices[self.cursor].act()

    def type(self, character: str) -> None:
        """Past nine choices every number has two digits, so that none waits for a pause."""
        for typed in (self._digits + character.upper(), character.upper()):
            if fitting := [at for at, c in enumerate(self.choices) if c.key.startswith(typed)]:
                self.cursor, self._digits = fitting[0], typed
                if self.choices[self.cursor].key == typed:
                    self.enter()
                return

    def undo(self) -> None:
        if self._lying:
            self._lying = False
        elif self._steps:
            self._steps.pop()
            if not self._unconfirmed:
                self._draft.undo()
            self._unconfirmed = None
        self._offer()

    def _drop(self, slot: int) -> None:
        while slot in self.picked:
            self.undo()

    def _lead_with(self, slot: int) -> None:
        """A click on a card, when the question is what to do, means playing it."""
        if self.decision.kind == "main_play" and Option("play") in self._options:
            self._choose(Option("play"))
            if choice := next((c for c in self.choices if c.slot == slot), None):
                choice.act()

    def _choose(self, option: Option, slot: int | None = None) -> None:
        words = label(self.view, self.decision, option, self._names)
        move, self._lying = self._draft.choose(option), False
        if move is not None and slot is None and option.kind != "call":
            self._submit(move)
            return
        self._steps.append(slot)
        self._unconfirmed = None if move is None else (move, words)
        self._offer()

    def _lie(self) -> None:
        self._lying = True
        self._offer()

    def _offer(self) -> None:
        decision = self.decision
        self.lesson = self._coach(decision)
        self._options = on_offer(decision, self.lesson)
        self.choices = self._choices(decision, self._options)
        self.cursor = max(range(len(self.choices)), key=lambda at: self._appeal(self.choices[at]))
        self._digits = ""

    def _appeal(self, choice: Choice) -> tuple[bool, bool, int]:
        """How likely a choice is to be wanted. The cursor starts on the first of the likeliest."""
        view, decision, fits = self.view, self.decision, 0
        if choice.slot is not None:
            fits = advice.usefulness(view, decision, view.hand[choice.slot])
        elif choice.seat is not None and decision.card and advice.does(decision.card, "heal"):
            fits = view.wounds[choice.seat]
        return bool(self.picked) and choice.key == _CONFIRM, not choice.warning, fits

    def _choices(self, decision: Decision, options: Sequence[Option]) -> list[Choice]:
        if self._unconfirmed:
            move, words = self._unconfirmed
            return [Choice(_CONFIRM, _("Confirm"), partial(self._submit, move), words)]
        if decision.kind in _FROM_THE_HAND:
            return self._from_the_hand(decision, options)
        if decision.kind == "promise":
            strength = advice.strength(self.view)
            return [
                self._plain(_SILENT, option)._replace(detail=strength)
                if option.kind == "silent"
                else Choice(str(option.amount), "", partial(self._choose, option), strength)
                for option in options
            ]
        if decision.kind == "brief" and options == decision.options and self.view.event:
            return self._briefings(self.view.event, options)
        return self._numbered(options)

    def _numbered(self, options: Sequence[Option]) -> list[Choice]:
        digits = len(str(len(options)))
        return [self._plain(f"{n:0{digits}}", option) for n, option in enumerate(options, 1)]

    def _plain(self, key: str, option: Option) -> Choice:
        view, decision, act = self.view, self.decision, partial(self._choose, option)
        if decision.kind == "brief" and option.card:
            return Choice(key, card_name(option.card), act, card_line(option.card))
        words = label(view, decision, option, self._names)
        peril = advice.peril(view, option, self._names)
        choice = Choice(key, words, act, advice.explain(view, decision, option), peril)
        if option.kind == "player" and option.seat is not None:
            wounds = f"({view.wounds[option.seat]}/{MOST_WOUNDS})"
            return choice._replace(label=f"{words} {wounds}", seat=option.seat)
        return choice

    def _briefings(self, event: Card, options: Sequence[Option]) -> list[Choice]:
        if self._lying:
            return self._numbered([o for o in options if o.card and o.card is not event])
        truth = self._plain("1", Option("card", event))
        lie = Choice("2", _("Lie…"), self._lie, _("Name any other Unseen event."))
        return [
            truth._replace(label=_("Tell the truth")),
            *([lie] if len(options) > 2 else []),
            self._plain(_SILENT, Option("silent")),
        ]

    def _from_the_hand(self, decision: Decision, options: Sequence[Option]) -> list[Choice]:
        choices = [
            Choice(
                str(slot + 1),
                card_name(card),
                partial(self._choose, option, slot),
                f"{card_name(card)}: {advice.explain(self.view, decision, option)}",
                advice.idle(self.view, decision, card),
                slot,
            )
            for slot, card in enumerate(self.view.hand)
            if (option := Option("card", card)) in options and slot not in self.picked
        ]
        if (done := Option("done")) in options:
            finish = self._plain(_CONFIRM, done)
            if chosen := decision.chosen:
                last = f"{card_name(chosen[-1])}: {card_text(chosen[-1])}"
                idle = advice.idle(self.view, decision._replace(chosen=chosen[:-1]), chosen[-1])
                finish = Choice(_CONFIRM, _("Confirm"), finish.act, last, idle)
            choices.append(finish)
        return choices

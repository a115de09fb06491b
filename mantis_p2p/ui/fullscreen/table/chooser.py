"""A move being made at the table: its choices, the cursor, and what can still be undone."""

from collections.abc import Callable, Sequence
from functools import partial
from gettext import gettext as _
from typing import NamedTuple

from mantis_p2p.rules import (
    Card,
    Decision,
    DecisionKind,
    Draft,
    EffectKind,
    Move,
    Option,
    OptionKind,
    View,
)
from mantis_p2p.rules.state import MOST_WOUNDS
from mantis_p2p.ui.coach import Lesson
from mantis_p2p.ui.fullscreen.table.hand import Held
from mantis_p2p.ui.wording import advice
from mantis_p2p.ui.wording.choices import Choice, picked_warnings, question_for
from mantis_p2p.ui.wording.rulebook import card_line
from mantis_p2p.ui.wording.terms import card_name, card_text

_FROM_THE_HAND = (
    DecisionKind.PLAY,
    DecisionKind.LAST_GASP,
    DecisionKind.DISCARD,
    DecisionKind.CONSERVE,
    DecisionKind.LOSE,
    DecisionKind.GIVE,
)
_SILENT, _CONFIRM = "S", "0"


class Button(NamedTuple):
    """A choice with its key, or a step of this screen's own such as confirming."""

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
        """A whole move that waits for `0`, with the label of its last choice."""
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
        kinds = [option.kind for option in self.decision.options]
        if self._unconfirmed or (self.picked and kinds == [OptionKind.DONE]):
            return _("Confirm it, or undo it.")
        if self._lying:
            return _("What do you say it is?")
        if self.picked and OptionKind.DONE in kinds:
            return _("Add another card, or confirm.")
        return self._question.text

    @property
    def forecast(self) -> str:
        return self._question.forecast

    def held(self) -> list[Held]:
        return [self._held(slot, card) for slot, card in enumerate(self.view.hand)]

    def _held(self, slot: int, card: Card) -> Held:
        if slot in self.picked:
            at = self.picked.index(slot)
            idle = any(self._picked_warnings[at : at + 1])  # an unconfirmed card is not among them
            return Held(card, order=at + 1, idle=idle, click=partial(self._put_back, slot))
        for at, button in enumerate(self.buttons):
            if button.slot == slot:
                focused, idle = at == self.cursor, bool(button.warning)
                return Held(card, button.key, focused=focused, idle=idle, click=button.act)
        barred = self.decision.kind in _FROM_THE_HAND
        return Held(card, barred=barred, click=partial(self._play_first, slot))

    def move_cursor(self, by: int) -> None:
        self.cursor, self._digits = (self.cursor + by) % len(self.buttons), ""

    def enter(self) -> None:
        self.buttons[self.cursor].act()

    def type(self, character: str) -> None:
        """Past nine choices every number has two digits, so that none waits for a pause."""
        for typed in (self._digits + character.upper(), character.upper()):
            if fitting := [at for at, b in enumerate(self.buttons) if b.key.startswith(typed)]:
                self.cursor, self._digits = fitting[0], typed
                if self.buttons[self.cursor].key == typed:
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

    def _put_back(self, slot: int) -> None:
        while slot in self.picked:
            self.undo()

    def _play_first(self, slot: int) -> None:
        """A click on a card, when the question is what to do, means playing it."""
        if play := self._choice(Option(OptionKind.PLAY)):
            self._choose(play)
            if button := next((b for b in self.buttons if b.slot == slot), None):
                button.act()

    def _choose(self, choice: Choice, slot: int | None = None) -> None:
        move, self._lying = self._draft.choose(choice.option), False
        if move is not None and slot is None and choice.option.kind != OptionKind.CALL:
            self._submit(move)
            return
        self._steps.append(slot)
        self._unconfirmed = None if move is None else (move, choice.label)
        self._offer()

    def _lie(self) -> None:
        self._lying = True
        self._offer()

    def _offer(self) -> None:
        self.lesson = self._coach(self.decision)
        self._question = question_for(self.view, self.decision, self._names, self.lesson)
        self._picked_warnings = picked_warnings(self.view, self.decision)
        self.buttons = self._buttons()
        self.cursor = max(range(len(self.buttons)), key=lambda at: self._appeal(self.buttons[at]))
        self._digits = ""

    def _choice(self, option: Option) -> Choice | None:
        return next((c for c in self._question.choices if c.option == option), None)

    def _appeal(self, button: Button) -> tuple[bool, bool, int]:
        """How likely a button is to be wanted. The cursor starts on the first of the likeliest."""
        view, resolving, fits = self.view, self.decision.card, 0
        if button.slot is not None:
            fits = advice.usefulness(view, self.decision, view.hand[button.slot])
        elif button.seat is not None and resolving and advice.does(resolving, EffectKind.HEAL):
            fits = view.wounds[button.seat]
        return bool(self.picked) and button.key == _CONFIRM, not button.warning, fits

    def _buttons(self) -> list[Button]:
        kind, choices = self.decision.kind, self._question.choices
        if self._unconfirmed:
            move, label = self._unconfirmed
            return [Button(_CONFIRM, _("Confirm"), partial(self._submit, move), label)]
        if kind in _FROM_THE_HAND:
            return [*self._cards_of_the_hand(), *self._confirmation()]
        if kind == DecisionKind.PROMISE:
            return list(map(self._promise, choices))
        is_coached = len(choices) < len(self.decision.options)
        if kind == DecisionKind.BRIEF and self.view.event and not is_coached:
            return self._briefings(self.view.event)
        return self._numbered(choices)

    def _numbered(self, choices: Sequence[Choice]) -> list[Button]:
        digits = len(str(len(choices)))
        return [self._button(f"{n:0{digits}}", choice) for n, choice in enumerate(choices, 1)]

    def _button(self, key: str, choice: Choice) -> Button:
        option, act = choice.option, partial(self._choose, choice)
        if self.decision.kind == DecisionKind.BRIEF and option.card:
            return Button(key, card_name(option.card), act, card_line(option.card))
        button = Button(key, choice.label, act, choice.detail, choice.warning)
        if option.kind == OptionKind.PLAYER and option.seat is not None:
            wounds = f"({self.view.wounds[option.seat]}/{MOST_WOUNDS})"
            return button._replace(label=f"{choice.label} {wounds}", seat=option.seat)
        return button

    def _promise(self, choice: Choice) -> Button:
        """The key is the damage promised."""
        act, hint = partial(self._choose, choice), self._question.hint
        if choice.option.kind == OptionKind.SILENT:
            return Button(_SILENT, choice.label, act, hint)
        return Button(str(choice.option.amount), "", act, hint)

    def _briefings(self, event: Card) -> list[Button]:
        """The truth, a lie or silence. Only one who would lie is shown the list of events."""
        by_card = {choice.option.card: choice for choice in self._question.choices}
        truth, silence, lies = by_card.pop(event), by_card.pop(None), list(by_card.values())
        if self._lying:
            return self._numbered(lies)
        buttons = [self._button("1", truth)._replace(label=_("Tell the truth"))]
        if lies:
            buttons.append(Button("2", _("Lie…"), self._lie, _("Name any other Unseen event.")))
        return [*buttons, self._button(_SILENT, silence)]

    def _cards_of_the_hand(self) -> list[Button]:
        """The key is the card's place in the hand."""
        buttons = []
        for slot, card in enumerate(self.view.hand):
            if slot not in self.picked and (choice := self._choice(Option(OptionKind.CARD, card))):
                act, detail = (
                    partial(self._choose, choice, slot),
                    f"{choice.label}: {choice.detail}",
                )
                buttons.append(
                    Button(str(slot + 1), choice.label, act, detail, choice.warning, slot)
                )
        return buttons

    def _confirmation(self) -> list[Button]:
        if not (done := self._choice(Option(OptionKind.DONE))):
            return []
        button = self._button(_CONFIRM, done)
        if chosen := self.decision.chosen:
            last = f"{card_name(chosen[-1])}: {card_text(chosen[-1])}"
            button = button._replace(detail=last, warning=self._picked_warnings[-1])
        return [button]

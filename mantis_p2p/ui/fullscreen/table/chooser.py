"""A move being made at the table: its choices, the cursor, and what can still be undone."""

from collections.abc import Callable, Sequence
from functools import partial
from gettext import gettext as _
from gettext import ngettext
from typing import NamedTuple

from mantis_p2p.rules import (
    Card,
    Decision,
    DecisionKind,
    Draft,
    Move,
    Option,
    OptionKind,
    Outcome,
    View,
)
from mantis_p2p.rules.state import MOST_WOUNDS
from mantis_p2p.rules.turn import MOST_PROMISED
from mantis_p2p.ui.coach import Lesson
from mantis_p2p.ui.fullscreen.table.hand import Held
from mantis_p2p.ui.shortcuts import Shortcuts, can_be_aimed
from mantis_p2p.ui.wording import advice
from mantis_p2p.ui.wording.choices import Choice, opening_for, picked_warnings, question_for
from mantis_p2p.ui.wording.previews import preview
from mantis_p2p.ui.wording.rulebook import card_line
from mantis_p2p.ui.wording.suggestion import suggested_play
from mantis_p2p.ui.wording.terms import card_name, card_names, card_text

_FROM_THE_HAND = (
    DecisionKind.PLAY,
    DecisionKind.LAST_GASP,
    DecisionKind.DISCARD,
    DecisionKind.CONSERVE,
    DecisionKind.LOSE,
    DecisionKind.GIVE,
)
_SILENT, _CONFIRM, _TRUTH, _LIE, _AIM, _KEEP, _WALK = "S", "0", "Y", "F", "A", "K", "W"
_ACTION_KEYS: dict[str, str] = {
    OptionKind.DISCARD: "D",
    OptionKind.CONSERVE: "C",
    OptionKind.NOTHING: "P",
}
_DONE = Option(OptionKind.DONE)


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
    outcome: Outcome | None = None


class Unsent(NamedTuple):
    """A whole move that can still be taken back."""

    send: Callable[[], None]
    words: str
    goes_by_itself: bool
    """After a moment. If not, it waits to be confirmed."""


class Chooser:
    def __init__(
        self,
        view: View,
        names: Sequence[str],
        coach: Callable[[Decision], Lesson | None],
        submit: Callable[[Move], None],
        shortcuts: Shortcuts,
        send_soon: Callable[[Unsent], None],
    ) -> None:
        self.view, self._names, self._coach, self._submit = view, names, coach, submit
        self._shortcuts, self._send_soon = shortcuts, send_soon
        self._draft = Draft(view)
        self._first = self.decision
        self._opening = opening_for(view, self.decision, names, coach)
        self._steps: list[tuple[tuple[Option, ...], tuple[int, ...]]] = []
        """For each key that can be undone, the options that it chose and the slots it picked."""
        self.unsent: Unsent | None = None
        self._keeps_promise: Sequence[Card] = ()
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
        return [slot for _options, slots in self._steps for slot in slots]

    @property
    def question(self) -> str:
        kinds = [option.kind for option in self.decision.options]
        if self.unsent and self.unsent.goes_by_itself:
            return _("This goes in a moment. Esc takes it back.")
        if self.unsent or (self.picked and kinds == [OptionKind.DONE]):
            return _("Confirm it, or undo it.")
        if self._lying:
            return _("What do you say it is?")
        if self.picked and OptionKind.DONE in kinds:
            return _("Add another card, or confirm.")
        return self._question.text

    @property
    def forecast(self) -> str:
        if self.unlisted:
            return _("0-9: the truth, and that much damage")
        return "" if self.unsent else self._question.forecast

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
        return Held(card, barred=bool(self._opening) or self.decision.kind in _FROM_THE_HAND)

    def move_cursor(self, by: int) -> None:
        self.cursor, self._digits = (self.cursor + by) % len(self.buttons), ""

    def enter(self) -> None:
        self.buttons[self.cursor].act()

    def type(self, character: str) -> None:
        """Past nine choices every number has two digits, so that none waits for a pause."""
        if button := next((b for b in self.unlisted if b.key == character), None):
            button.act()
            return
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
            self.unsent = None
            self._rebuild([option for options, _slots in self._steps for option in options])
        self._offer()

    def _put_back(self, slot: int) -> None:
        while slot in self.picked:
            self.undo()

    def _rebuild(self, options: Sequence[Option]) -> Move | None:
        self._draft, move = Draft(self.view), None
        for option in options:
            move = self._draft.choose(option)
        return move

    def _choose(self, choice: Choice, slot: int | None = None) -> None:
        options: tuple[Option, ...] = (choice.option,)
        if slot is not None and self._opening and not self._steps:
            options = (self._opening.action, choice.option)
        for option in options:
            move = self._draft.choose(option)
        self._lying, is_call = False, choice.option.kind == OptionKind.CALL
        if move is not None and slot is None and not is_call:
            self._submit(move)
            return
        self._steps.append((options, () if slot is None else (slot,)))
        words, decision = choice.label, self.decision
        if decision.kind == DecisionKind.DISCARD and len(decision.chosen) == 2 and not self.lesson:
            words = _("Discard") + f": {card_names(decision.chosen)}"
            move = self._draft.choose(_DONE)
        if move is not None:
            send = partial(self._submit, move)
            self._hold(Unsent(send, words, goes_by_itself=not (is_call or self.lesson)))
        self._offer()

    def _hold(self, unsent: Unsent) -> None:
        self.unsent = unsent
        if unsent.goes_by_itself:
            self._send_soon(unsent)

    def _at_a_stroke(
        self, words: str, options: Sequence[Option], slots: Sequence[int] = ()
    ) -> None:
        """One key that makes a whole move, in place of whatever was picked."""
        move = self._rebuild(options)
        assert move is not None
        cards = self.decision.chosen if self.decision.kind == DecisionKind.PLAY else ()
        self._steps.append(((), tuple(slots)))
        self._hold(Unsent(partial(self._send, move, cards), words, goes_by_itself=True))
        self._offer()

    def _send(self, move: Move, aimed_as_previewed: Sequence[Card]) -> None:
        if aimed_as_previewed:
            self._shortcuts.aim_as_previewed(self.view, aimed_as_previewed)
        self._submit(move)

    def _play_as_previewed(self) -> None:
        move = self._draft.choose(_DONE)
        assert move is not None
        self._send(move, self.decision.chosen)

    def _keep_walking(self, forward: Choice) -> None:
        self._shortcuts.keeps_walking = True
        self._choose(forward)

    def _lie(self) -> None:
        self._lying = True
        self._offer()

    def _offer(self) -> None:
        self.lesson = self._coach(self.decision)
        self._question = question_for(self.view, self.decision, self._names, self.lesson)
        self._picked_warnings = picked_warnings(self.view, self.decision)
        self.unlisted: list[Button] = []
        """Keys that work, but have no place under the cursor."""
        self.buttons = self._buttons()
        if self._opening and not self._steps:
            self.lesson = self._opening.lesson
        self.cursor = max(range(len(self.buttons)), key=lambda at: self._appeal(self.buttons[at]))
        self._digits = ""

    def _choice(self, option: Option) -> Choice | None:
        return next((c for c in self._question.choices if c.option == option), None)

    def _appeal(self, button: Button) -> tuple[bool, bool, int]:
        """How likely a button is to be wanted. The cursor starts on the first of the likeliest."""
        view, decision, fits = self.view, self.decision, 0
        if self._opening and not self._steps:
            decision = self._opening.decision
            fits = -2 if decision.kind == DecisionKind.PLAY else 0
        if button.slot is not None:
            fits = advice.usefulness(view, decision, view.hand[button.slot])
            fits += view.hand[button.slot] in self._keeps_promise[:1] and not self._steps
        elif button.seat is not None:
            fits = advice.aptness(view, decision, button.seat)
        elif button.outcome is not None:
            fits = -advice.harshness(view, button.outcome)
        return bool(self.picked) and button.key == _CONFIRM, not button.warning, fits

    def _buttons(self) -> list[Button]:
        kind, choices = self.decision.kind, self._question.choices
        if self.unsent:
            return [Button(_CONFIRM, _("Confirm"), self.unsent.send, self.unsent.words)]
        if kind in (DecisionKind.MAIN_PLAY, DecisionKind.BYSTANDER):
            return self._actions()
        if kind in _FROM_THE_HAND:
            cards = self._cards_of_the_hand(choices)
            return [*cards, *self._confirmation(), *self._other_uses()]
        if kind == DecisionKind.PROMISE:
            return list(map(self._promise, choices))
        is_coached = len(choices) < len(self.decision.options)
        if kind == DecisionKind.BRIEF and self.view.event and not is_coached:
            return self._briefings(self.view.event)
        if kind == DecisionKind.MOVE and not (self.lesson or self._shortcuts.keeps_walking):
            walk = partial(self._keep_walking, choices[0])
            button = Button(_WALK, _("Keep walking"), walk, advice.about_walking())
            return [*self._numbered(choices), button]
        return self._numbered(choices)

    def _actions(self) -> list[Button]:
        opening = self._opening
        buttons = self._cards_of_the_hand(opening.question.choices) if opening else []
        is_a_play = opening and opening.action.kind == OptionKind.PLAY
        if is_a_play and not self.lesson and (cards := suggested_play(self.view)):
            self._keeps_promise = cards if self._has_promised else ()
            buttons.append(self._suggestion(cards))
        return buttons + [
            self._button(_ACTION_KEYS[choice.option.kind], choice)
            for choice in self._question.choices
            if not (opening and choice.option == opening.action)
        ]

    @property
    def _has_promised(self) -> bool:
        return self.view.state.promised[self.view.seat != self.view.active] > 0

    def _suggestion(self, cards: Sequence[Card]) -> Button:
        slots: list[int] = []
        for card in cards:
            copies = (at for at, held in enumerate(self.view.hand) if held == card)
            slots.append(next(at for at in copies if at not in slots))
        options = [Option(OptionKind.PLAY), *(Option(OptionKind.CARD, c) for c in cards), _DONE]
        words = f"{card_names(cards)}: {preview(self.view, cards)}"
        act = partial(self._at_a_stroke, words, options, slots)
        label = _("Keep promise") if self._has_promised else _("Suggested")
        keys = "+".join(str(slot + 1) for slot in slots)
        which = ngettext("card {keys}", "cards {keys}", len(slots)).format(keys=keys)
        return Button(_KEEP, f"{label} ({which})", act, words)

    def _other_uses(self) -> list[Button]:
        """Cards that were picked with no action named can be discarded or conserved instead."""
        chosen, opening = self.decision.chosen, self._opening
        if self.lesson or not (opening and self.decision.kind == opening.decision.kind):
            return []
        cards, buttons = [Option(OptionKind.CARD, card) for card in chosen], []
        for kind, most, label, rest in (
            (OptionKind.DISCARD, 2, _("Discard"), [_DONE]),
            (OptionKind.CONSERVE, 1, _("Conserve"), []),
        ):
            action = Option(kind)
            if action in self._first.options[1:] and len(chosen) <= most:
                words = f"{label}: {card_names(chosen)}"
                act = partial(self._at_a_stroke, words, [action, *cards, *rest])
                buttons.append(Button(_ACTION_KEYS[kind], label, act, words))
        return buttons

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
        return button._replace(seat=option.seat, outcome=option.outcome)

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
        buttons = [self._button(_TRUTH, truth)._replace(label=_("Tell the truth"))]
        if lies:
            buttons.append(Button(_LIE, _("Lie…"), self._lie, _("Name any other Unseen event.")))
        for n in range(MOST_PROMISED + 1) if event.strength else ():
            words = _("You say it is {card}, and promise {n} damage.")
            options = [truth.option, Option(OptionKind.DAMAGE, amount=n)]
            act = partial(self._at_a_stroke, words.format(card=card_name(event), n=n), options)
            self.unlisted.append(Button(str(n), "", act))
        return [*buttons, self._button(_SILENT, silence)]

    def _cards_of_the_hand(self, choices: Sequence[Choice]) -> list[Button]:
        """The key is the card's place in the hand."""
        buttons, by_card = [], {choice.option.card: choice for choice in choices}
        for slot, card in enumerate(self.view.hand):
            if slot not in self.picked and (choice := by_card.get(card)):
                act, detail = (
                    partial(self._choose, choice, slot),
                    f"{choice.label}: {choice.detail}",
                )
                buttons.append(
                    Button(str(slot + 1), choice.label, act, detail, choice.warning, slot)
                )
        return buttons

    def _confirmation(self) -> list[Button]:
        if not (done := self._choice(_DONE)):
            return []
        button = self._button(_CONFIRM, done)
        if chosen := self.decision.chosen:
            last = f"{card_name(chosen[-1])}: {card_text(chosen[-1])}"
            button = button._replace(detail=last, warning=self._picked_warnings[-1])
        if self.decision.kind != DecisionKind.PLAY or not any(map(can_be_aimed, chosen)):
            return [button]
        aim = Button(_AIM, _("Aim…"), button.act, advice.about_aiming())
        return [button._replace(act=self._play_as_previewed), aim]

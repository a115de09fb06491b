"""The end of a game: the roles, the verdict, the lies and the Unseen events."""

from collections.abc import Iterable, Iterator
from gettext import gettext as _

from mantis_p2p.rules import Outcome, Pack, View
from mantis_p2p.seat import Result
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.evidence import Promise, spoken
from mantis_p2p.ui.wording.hindsight import Hindsight, Lie, UnseenEvent, look_back
from mantis_p2p.ui.wording.moments import how_it_ended
from mantis_p2p.ui.wording.notebook import quoted
from mantis_p2p.ui.wording.passage import GAP, Passage
from mantis_p2p.ui.wording.terms import (
    Names,
    card_names,
    ending,
    event_title,
    in_turn,
    outcome_words,
    role_name,
)
from mantis_p2p.ui.wording.verdicts import verdict_line


def reveal(
    result: Result, names: Names, view: View | None = None, thoughts: Iterable[Passage] = ()
) -> list[Passage]:
    """`view` supplies the roles when the seeds, and so the other secrets, never came out.

    `thoughts` are what the bots made of it all.
    """
    hindsight = hindsight_of(result)
    view = hindsight.view if hindsight else view
    passages = [Passage(ending(result.outcome), "strong")] if result.outcome else []
    if view and (hindsight or result.outcome):
        passages += [*(who_was_what(hindsight, names) if hindsight else roles(view, names))]
        passages += [*(Passage(words) for words in how_it_ended(view, names)), GAP]
    style = {"fair": "good", "cheated": "danger", "damaged": "danger"}.get(result.verdict, "accent")
    verdict = verdict_line(result.verdict)
    passages += [Passage(verdict, style), Passage(sanitize(result.reason), "dim", 1), GAP]
    if hindsight is None:
        return [*passages, Passage(no_secrets(), "dim")]
    return [*passages, *secrets(hindsight, names, thoughts)]


def hindsight_of(result: Result) -> Hindsight | None:
    return look_back(result.opened, spoken(result.chat, result.players)) if result.opened else None


def no_secrets() -> str:
    return _("Without every player's seed, the hands, the Unseen events and the lies stay sealed.")


def who_was_what(hindsight: Hindsight, names: Names) -> Iterator[Passage]:
    """The roles, and what follows about those of the players who kept their seeds."""
    view = hindsight.view
    yield from roles(view, names)
    known = [view.role_of(seat) for seat in range(view.players)]
    for seat in hindsight.sealed:
        if known[seat] is None:
            # One role card more than there are players is shuffled, and one of all is the assassin.
            words = _("{name}: not known. By the deal alone, the assassin 1 time in {n}.")
        elif view.state.roles[seat] in view.state.shown:
            continue
        elif "assassin" in known:
            words = _("{name} did not show a role, but there is only one assassin.")
        else:
            words = _("{name} did not show a role, but proved it in making the Favour's call.")
        text = words.format(name=sanitize(names[seat]), n=known.count(None) + 1)
        yield Passage(text, "accent", 1)


def roles(view: View, names: Names) -> Iterator[Passage]:
    known = [view.role_of(seat) for seat in range(view.players)]
    for seat, role in enumerate(known):
        if role:
            words = _("{name}: {role}, dead") if seat in view.state.dead else _("{name}: {role}")
            text = words.format(name=sanitize(names[seat]), role=role_name(role))
            yield Passage(text, "danger" if role == "assassin" else "", 1)
    if set(known) == {"witness"}:
        yield Passage(_("There never was an assassin."), "accent", 1)


def secrets(
    hindsight: Hindsight, names: Names, thoughts: Iterable[Passage] = ()
) -> Iterator[Passage]:
    if hindsight.sealed:
        yield from (Passage(still_sealed(hindsight, names), "dim"), GAP)
    yield Passage(_("Lies"), "strong")
    for lie in hindsight.lies:
        said, truth = lie_and_truth(lie, hindsight.view, names)
        yield from (Passage(in_turn(lie.turn, said), "", 1), truth)
    if not hindsight.lies:
        yield Passage(no_lies(hindsight), "dim", 1)
    yield GAP
    if hindsight.broken_promises:
        yield Passage(_("Broken promises"), "strong")
        for promise in hindsight.broken_promises:
            said, deed = promise_and_deed(promise, hindsight.view, names)
            yield from (Passage(in_turn(promise.stated.turn, said), "", 1), deed)
        yield GAP
    yield from thoughts
    yield Passage(_("Unseen events"), "strong")
    for event in hindsight.unseen:
        yield Passage(in_turn(event.turn, holding(event, names)), "", 1)
        yield from fate(hindsight.view.pack, event, names)
    if not hindsight.unseen:
        yield Passage(no_unseen(hindsight), "dim", 1)
    if not hindsight.view.outcome:
        yield from (GAP, Passage(_("Hands when the game stopped"), "strong"))
        yield from (Passage(line, "", 1) for line in hands(hindsight, names))


def still_sealed(hindsight: Hindsight, names: Names) -> str:
    sealed = ", ".join(sanitize(names[seat]) for seat in hindsight.sealed)
    words = _("No seed came from: {names}. Their hands and Unseen events stay sealed.")
    return words.format(names=sealed)


def no_lies(hindsight: Hindsight) -> str:
    if hindsight.sealed:
        return _("Nobody is known to have lied.")
    return _("Nobody lied.")


def no_unseen(hindsight: Hindsight) -> str:
    if hindsight.sealed:
        return _("No Unseen event is known.")
    return _("No Unseen event was drawn.")


def hands(hindsight: Hindsight, names: Names) -> Iterator[str]:
    for seat, name in enumerate(names):
        if seat not in hindsight.sealed:
            yield f"{sanitize(name)}: {card_names(hindsight.view.hand_of(seat)) or '—'}"


def lie_and_truth(lie: Lie, view: View, names: Names) -> tuple[str, Passage]:
    name, statement = sanitize(names[lie.stated.seat]), lie.stated.statement
    said = f"{name}: {quoted(lie.stated, view, names)}"
    if lie.truth:
        truth = _("In truth it is {event}.").format(event=event_title(lie.truth))
        if statement.card:
            said = _("{name} says it is {event}.").format(
                name=name, event=event_title(statement.card)
            )
    elif statement.card:
        truth = _("In truth {name} holds no such card.").format(name=name)
    else:
        truth = _("In truth {name} is the assassin.").format(name=name)
    return said, Passage(truth, "danger", 2)


def promise_and_deed(promise: Promise, view: View, names: Names) -> tuple[str, Passage]:
    stated = promise.stated
    name = sanitize(names[stated.seat])
    said, deed = f"{name}: {quoted(stated, view, names)}", _("Delivered: {n}.")
    if promise.is_of_damage:
        said = _("{name} promises {n} damage.").format(name=name, n=stated.statement.amount)
        deed = _("In truth {name} aims {n} at the event.")
    return said, Passage(deed.format(name=name, n=promise.given), "danger", 2)


def holding(event: UnseenEvent, names: Names) -> str:
    name = sanitize(names[event.holder])
    return _("{name} holds {event}.").format(name=name, event=event_title(event.card))


def fate(pack: Pack, event: UnseenEvent, names: Names) -> Iterator[Passage]:
    """How an Unseen event ended, and how else it could have."""

    def told(words: str, outcome: Outcome, style: str) -> Passage:
        clauses = outcome_words(pack, outcome, names[event.holder], names[event.partner])
        return Passage(words.format(outcome=clauses), style, 2)

    if event.averted:
        yield Passage(_("It is averted."), "good", 2)
    elif event.taken is None:
        yield Passage(_("The game ends before it does."), "dim", 2)
    elif len(event.choices) == 1:
        yield told(_("No choice: {outcome}."), event.taken, "dim")
    else:
        yield told(_("Chosen: {outcome}."), event.taken, "accent")
        for outcome in event.choices:
            if outcome != event.taken:
                yield told(_("Passed over: {outcome}."), outcome, "dim")

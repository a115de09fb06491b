"""The replay as printed lines and a numbered menu, for screen readers and pipes."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from gettext import gettext as _
from gettext import ngettext

from mantis_p2p.rules import Record, View
from mantis_p2p.ui.playback import Playback
from mantis_p2p.ui.rulebook import card_line, energy_line, standing
from mantis_p2p.ui.words import Names, card_name, card_names, role_name


def step_through(
    record: Record, names: Names, seat: int | None = None, answers: Iterable[str] | None = None
) -> None:
    """Follow the numbers in `answers` (standard input), and tell the rest when they run out."""
    playback = Playback(record, names, seat)
    menu = _menu(playback)
    lines = iter(sys.stdin if answers is None else answers)
    _tell(playback, 0)
    if answers != ():
        _list(menu)
    while (answer := _next_answer(lines)) is not None:
        before = playback.step
        if answer == "0":
            return
        if answer not in menu:
            _list(menu)
        elif answer in ("1", "3") and before == playback.last:
            break
        else:
            menu[answer][1]()
            _tell(playback, min(before + 1, playback.step))
            if playback.step <= before:
                print(*_table(playback.view, playback.names), sep="\n")
    if (before := playback.step) < playback.last:
        playback.go(playback.last)
        _tell(playback, before + 1)
    print()
    for passage in playback.reveal():
        print("  " * passage.depth + passage.text)


def _next_answer(lines: Iterator[str]) -> str | None:
    sys.stdout.flush()
    try:
        line = next(lines, None)
    except UnicodeDecodeError:
        return "?"
    return None if line is None else line.strip() or "1"


def _menu(playback: Playback) -> dict[str, tuple[str, Callable[[], None]]]:
    entries: list[tuple[str, Callable[[], None]]] = [
        (_("Next step (or just Enter)"), playback.forward),
        (_("Previous step"), playback.back),
        (_("Next turn"), playback.next_turn),
        (_("Previous turn"), playback.previous_turn),
        (_("Describe the table"), lambda: None),
        (_("Everything shown"), partial(playback.look_as, None)),
    ]
    for seat, name in enumerate(playback.names):
        entries.append((_("What {name} knows").format(name=name), partial(playback.look_as, seat)))
    return {str(number): entry for number, entry in enumerate(entries, 1)}


def _list(menu: dict[str, tuple[str, Callable[[], None]]]) -> None:
    print()
    for number, (words, _action) in menu.items():
        print(f"  {number}. {words}")
    print("  0.", _("Leave the replay"))


def _tell(playback: Playback, since: int) -> None:
    print(f"\n{playback.place}. {playback.eyes}.")
    for sentence in playback.story(since):
        print(f"  {sentence}")


def _table(view: View, names: Names) -> Iterator[str]:
    for seat, line in enumerate(standing(view, names)):
        yield line
        if role := view.role_of(seat):
            yield "  " + _("Role: {role}").format(role=role_name(role))
        if road := view.roads[view.pawns[seat]]:
            yield "  " + card_line(road)
        if held := view.conditions[seat]:
            yield "  " + _("Conditions: {cards}").format(cards=card_names(held))
        yield "  " + _("Hand: {cards}").format(cards=_hand(view, seat))
    if energy := energy_line(view):
        yield energy
    if event := view.event:
        yield _("Event: {event}").format(event=card_line(event))


def _hand(view: View, seat: int) -> str:
    known = list(map(card_name, view.hand_of(seat)))
    n = view.hand_sizes[seat] - len(known)
    if n or not known:
        known.append(ngettext("{n} hidden card", "{n} hidden cards", n).format(n=n))
    return ", ".join(known)

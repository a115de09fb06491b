"""The replay as printed lines and a numbered menu, for screen readers and pipes."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from gettext import gettext as _
from gettext import ngettext

from mantis_p2p.rules import Record, View
from mantis_p2p.storage.arena_games import ArenaGame
from mantis_p2p.ui.plain.console import Console, clean
from mantis_p2p.ui.plain.menus import number_in
from mantis_p2p.ui.wording.notes import about
from mantis_p2p.ui.wording.playback import Playback, TableTalk
from mantis_p2p.ui.wording.rulebook import card_line, conditions_line, energy_line, standing
from mantis_p2p.ui.wording.terms import Names, card_name, role_name


def step_through(
    record: Record,
    names: Names,
    seat: int | None,
    answers: Iterable[str] | None,
    console: Console,
    arena: ArenaGame | None = None,
    talk: TableTalk | None = None,
) -> None:
    """Follow the numbers in `answers`, and tell the rest when they run out. None asks nothing."""
    playback, write = Playback(record, names, seat, arena, talk), console.write
    menu = _menu(playback)

    def tell(since: int) -> None:
        write()
        write(f"{playback.place}. {playback.eyes}.")
        for sentence in playback.story(since):
            write(sentence, 1)

    def offer() -> None:
        write()
        for number, (words, _action) in menu.items():
            write(f"{number}. {words}", 1)
        write("0. " + _("Leave the replay"), 1)

    for passage in about(arena) if arena else ():
        if passage.text:
            write(passage.text)
    tell(0)
    if answers is not None:
        offer()
    for line in answers or ():
        answer, before = number_in(clean(line) or "1"), playback.step
        if answer == "0":
            return
        if answer not in menu:
            offer()
        elif answer in ("1", "3") and before == playback.last:
            break
        else:
            menu[answer][1]()
            tell(min(before + 1, playback.step))
            if playback.step <= before:
                for text, depth in _table(playback.view, playback.names):
                    write(text, depth)
    if (before := playback.step) < playback.last:
        playback.go(playback.last)
        tell(before + 1)
    write()
    for passage in playback.reveal():
        write(passage.text, passage.depth)


def _menu(playback: Playback) -> dict[str, tuple[str, Callable[[], None]]]:
    actions: list[tuple[str, Callable[[], None]]] = [
        (_("Next step (or just Enter)"), playback.forward),
        (_("Previous step"), playback.back),
        (_("Next turn"), playback.next_turn),
        (_("Previous turn"), playback.previous_turn),
        (_("Describe the table"), lambda: None),
        (_("Everything shown"), partial(playback.look_as, None)),
    ]
    for seat, name in enumerate(playback.names):
        actions.append((_("What {name} knows").format(name=name), partial(playback.look_as, seat)))
    if playback.arena and playback.arena.notes:
        actions.append((_("Next note"), playback.next_note))
    return {str(number): action for number, action in enumerate(actions, 1)}


def _table(view: View, names: Names) -> Iterator[tuple[str, int]]:
    for seat, line in enumerate(standing(view, names)):
        yield line, 0
        if role := view.role_of(seat):
            yield _("Role: {role}").format(role=role_name(role)), 1
        if road := view.roads[view.pawns[seat]]:
            yield card_line(road), 1
        if held := conditions_line(view, seat):
            yield held, 1
        yield _("Hand: {cards}").format(cards=_hand(view, seat)), 1
    if energy := energy_line(view):
        yield energy, 0
    if event := view.event:
        yield _("Event: {event}").format(event=card_line(event)), 0


def _hand(view: View, seat: int) -> str:
    known = list(map(card_name, view.hand_of(seat)))
    n = view.hand_sizes[seat] - len(known)
    if n or not known:
        known.append(ngettext("{n} hidden card", "{n} hidden cards", n).format(n=n))
    return ", ".join(known)

"""The verdict on a ledger, as far as it goes."""

from collections import Counter
from dataclasses import replace
from gettext import gettext as _
from typing import NamedTuple

from mantis_p2p.names import namesakes
from mantis_p2p.protocol import chat, opening
from mantis_p2p.protocol.dealer import ShuffleStep
from mantis_p2p.protocol.ledger import Ledger
from mantis_p2p.protocol.records import Line
from mantis_p2p.protocol.referee import Moment
from mantis_p2p.protocol.roster import Member
from mantis_p2p.rules import Record, Shuffle, View
from mantis_p2p.seat import ChatLine, Checked, Result, Seed, Shuffled, Verdict

_CARD_PROOFS = ("opening", "show", "pass", "share", "open", "claim", "declare")


def seating(ledger: Ledger) -> tuple[int, ...]:
    """For each seat its place in the roster. Until the seats are drawn, the roster's order."""
    draw = ledger.referee.draw
    return draw.members if draw else tuple(range(len(ledger.roster.members)))


def chat_line(ledger: Ledger, line: Line, *, crossed: bool = False) -> ChatLine:
    members = ledger.roster.members
    after = _moment(ledger, line.after).happenings
    return ChatLine(members[line.author].as_player(members), line.text, crossed, after)


def result_of(ledger: Ledger) -> Result:
    roster, referee, cheat = ledger.roster, ledger.referee, ledger.cheat
    seats = seating(ledger)
    shuffles = referee.dealer.shuffles if referee.dealer else []
    lines = chat.in_order(ledger.log.records, ledger.version)
    quits = _quits(ledger)
    result = Result(
        *_verdict(ledger, quits),
        game=roster.game.hex(),
        head=ledger.head.hex(),
        outcome=referee.state.outcome if referee.state else None,
        culprit=roster.members[cheat.culprit].name if cheat else None,
        culprit_seat=seats.index(cheat.culprit) if cheat else None,
        entry=cheat.entry if cheat else None,
        table=roster.table,
        players=tuple(roster.members[at].as_player(roster.members) for at in seats),
        check_words=referee.draw.check_words if referee.draw else (),
        chat=tuple(chat_line(ledger, each.line, crossed=each.crossed) for each in lines),
        chat_places=tuple(_moment(ledger, each.after).happenings for each in lines),
        checked=_checked(ledger),
        seeds=tuple(
            Seed(referee.seed_commitments.get(at, b""), referee.seeds.get(at)) for at in seats
        ),
        shuffles=tuple(_shuffled(*each, len(seats)) for each in shuffles),
        state=referee.state.copy() if referee.state else None,
        protocol=ledger.version.number,
        pack=roster.pack,
        gave_up=tuple(seats.index(each.member) for each in quits),
        waiting_for=tuple(map(seats.index, _waiting_for(ledger, quits))),
    )
    return _with_secrets(result, ledger)


def _with_secrets(result: Result, ledger: Ledger) -> Result:
    state, draw = ledger.referee.state, ledger.referee.draw
    if state is None or draw is None:
        return replace(result, roles=(None,) * len(result.players))
    record: Record | None
    partial, faces = None, state.shown
    if ledger.is_complete:  # every order is at hand, and every role has been turned up
        orders = tuple(shuffled.order or () for shuffled in result.shuffles)
        record = Record(state.pack, state.players, draw.first, orders, tuple(ledger.referee.moves))
    elif record := opening.whole_record(ledger):
        faces = next(record.steps()).faces
    elif partial := opening.partial_record(ledger):
        faces = {**partial.faces}
    roles = map(View(state, None, opening.known_roles(state, faces)).role_of, range(state.players))
    return replace(result, record=record, partial_record=partial, roles=tuple(roles))


def _checked(ledger: Ledger) -> Checked:
    kinds = Counter(entry.kind for entry in ledger.entries)
    shuffles = ledger.referee.dealer.shuffles if ledger.referee.dealer else []
    return Checked(
        entries=len(ledger.entries),
        signatures=len(ledger.log.records),
        shuffle_proofs=kinds["shuffle"],
        card_proofs=sum(kinds[kind] for kind in _CARD_PROOFS),
        moves=kinds["move"] + kinds["reveal"],
        commitments=kinds["opening"] + kinds["reveal"] + len(ledger.referee.seeds),
        shuffles_recomputed=sum(bool(step.order) for _need, made in shuffles for step in made),
    )


def _moment(ledger: Ledger, entries: int) -> Moment:
    """Where the game stood after so many entries, or after all that there are."""
    entries = min(entries, len(ledger.entries))
    return ledger.referee.moments[entries - 1] if entries > 0 else Moment()


class _GivenUp(NamedTuple):
    entries: int
    member: int
    awaited: int


def _quits(ledger: Ledger) -> list[_GivenUp]:
    """The earliest first. Where a quitter wrote later than they claim, their entry is believed."""
    due, found = ledger.referee.due, []
    if due is None or ledger.cheat:
        return []
    authors = [*(entry.author for entry in ledger.entries), due.author]
    for member, quit in ledger.quits.items():
        written = (entry.number + 1 for entry in ledger.entries if entry.author == member)
        place = max([quit.count, *written])
        # Once roles are being turned up, honest players go on writing whoever has given up.
        if ledger.referee.is_finishing or not ledger.version.signs_places:
            place = len(ledger.entries)
        found.append(_GivenUp(place, member, authors[place]))
    return sorted(found)


def _waiting_for(ledger: Ledger, quits: list[_GivenUp]) -> list[int]:
    due = ledger.referee.due
    if due is None or ledger.cheat:
        return []
    return list(dict.fromkeys(each.awaited for each in quits)) or [due.author]


def _verdict(ledger: Ledger, quits: list[_GivenUp]) -> tuple[Verdict, str]:
    names, due = _names(ledger.roster.members), ledger.referee.due
    if cheat := ledger.cheat:
        sentence = _("{name} cheated at entry {entry}. {why}")
        name = names[cheat.culprit]
        return "cheated", sentence.format(name=name, entry=cheat.entry, why=cheat.why)
    if due is None:
        return "fair", _("Every signature, proof and move holds, and the seeds give every shuffle.")
    if quits:
        return "unfinished", " ".join(_gave_up(ledger, each, names) for each in quits)
    if ledger.overflow:
        sentence = _("The log reached its greatest size. The game was waiting for {name}.")
    elif due.kind == "seed":
        sentence = _("The game reached its end, but is waiting for {name} to reveal a seed.")
    elif due.kind == "close":
        sentence = _("The game reached its end, but is waiting for {name} to sign it as a whole.")
    else:
        sentence = _("All that is there holds, but the game is waiting for {name}.")
    return "unfinished", sentence.format(name=names[due.author])


def _gave_up(ledger: Ledger, given_up: _GivenUp, names: list[str]) -> str:
    turn = _moment(ledger, given_up.entries).turn
    if not ledger.version.signs_places:
        sentence = _(
            "{quitter} gave up the game. Where this copy of the log stops, it was waiting for "
            "{name}; in protocol 1 that place is not signed."
        )
    elif turn:
        sentence = _("{quitter} gave up the game in turn {n}. It was waiting for {name}.")
    else:
        sentence = _("{quitter} gave up the game before its first turn. It was waiting for {name}.")
    return sentence.format(quitter=names[given_up.member], name=names[given_up.awaited], n=turn)


def _names(members: tuple[Member, ...]) -> list[str]:
    """A cheat who takes a friend's name must not shift the blame."""
    alike = namesakes([member.name for member in members])
    return [
        f"{member.name} ({member.fingerprint})" if is_alike else member.name
        for member, is_alike in zip(members, alike, strict=True)
    ]


def _shuffled(need: Shuffle, made: list[ShuffleStep], players: int) -> Shuffled:
    steps = tuple(step.order for step in made if step.order)
    known = len(steps) == len(opening.shufflers(need, players))
    return Shuffled(
        need.pile,
        need.holder,
        need.cards,
        need.first,
        tuple(step.entry for step in made),
        tuple(step.seat for step in made),
        steps if known else None,
        opening.one_after_another(len(need.cards), steps) if known else None,
    )

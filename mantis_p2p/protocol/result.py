"""The verdict on a ledger, as far as it goes."""

from collections import Counter
from dataclasses import replace
from gettext import gettext as _

from mantis_p2p.names import namesakes
from mantis_p2p.protocol.dealer import ShuffleStep
from mantis_p2p.protocol.ledger import Ledger
from mantis_p2p.protocol.records import Line
from mantis_p2p.protocol.roster import Member
from mantis_p2p.rules import TABLE, Record, Shuffle
from mantis_p2p.seat import ChatLine, Checked, Result, Seed, Shuffled, Verdict

_CARD_PROOFS = ("opening", "show", "pass", "share", "open", "claim", "declare")


def seating(ledger: Ledger) -> tuple[int, ...]:
    """For each seat its place in the roster. Until the seats are drawn, the roster's order."""
    draw = ledger.referee.draw
    return draw.members if draw else tuple(range(len(ledger.roster.members)))


def chat_line(ledger: Ledger, line: Line) -> ChatLine:
    members = ledger.roster.members
    return ChatLine(members[line.author].as_player(members), line.text)


def result_of(ledger: Ledger) -> Result:
    roster, referee, cheat = ledger.roster, ledger.referee, ledger.cheat
    shuffles = referee.dealer.shuffles if referee.dealer else []
    kinds = Counter(entry.kind for entry in ledger.entries)
    # Where a line stands in the file is signed by nobody, but its `after` is.
    lines = [record for record in ledger.logged if isinstance(record, Line)]
    lines.sort(key=lambda line: line.after)
    verdict, reason = _verdict(ledger)
    last = len(ledger.entries)
    result = Result(
        verdict,
        reason,
        game=roster.game.hex(),
        head=ledger.head.hex(),
        outcome=referee.state.outcome if referee.state else None,
        culprit=roster.members[cheat.culprit].name if cheat else None,
        culprit_seat=seating(ledger).index(cheat.culprit) if cheat else None,
        entry=cheat.entry if cheat else None,
        table=roster.table,
        players=tuple(roster.members[at].as_player(roster.members) for at in seating(ledger)),
        check_words=referee.draw.check_words if referee.draw else (),
        chat=tuple(chat_line(ledger, line) for line in lines),
        chat_places=tuple(ledger.told[max(0, min(each.after, last))] for each in lines),
        checked=Checked(
            entries=len(ledger.entries),
            signatures=len(ledger.logged),
            shuffle_proofs=kinds["shuffle"],
            card_proofs=sum(kinds[kind] for kind in _CARD_PROOFS),
            moves=kinds["move"] + kinds["reveal"],
            commitments=kinds["opening"] + kinds["reveal"] + kinds["seed"],
            shuffles_recomputed=sum(bool(step.order) for _need, made in shuffles for step in made),
        ),
        seeds=tuple(
            Seed(referee.seed_commitments.get(at, b""), referee.seeds.get(at))
            for at in seating(ledger)
        ),
        shuffles=tuple(_shuffled(*each, len(roster.members)) for each in shuffles),
        state=referee.state.copy() if referee.state else None,
    )
    if verdict != "fair" or referee.draw is None:
        return result
    orders = tuple(shuffled.order or () for shuffled in result.shuffles)
    moves = tuple(referee.moves)
    record = Record(roster.pack, len(roster.members), referee.draw.first, orders, moves)
    return replace(result, record=record)


def _verdict(ledger: Ledger) -> tuple[Verdict, str]:
    names, due = _names(ledger.roster.members), ledger.referee.due
    if cheat := ledger.cheat:
        sentence = _("{name} cheated at entry {entry}. {why}")
        name = names[cheat.culprit]
        return "cheated", sentence.format(name=name, entry=cheat.entry, why=cheat.why)
    if due is None:
        return "fair", _("Every signature, proof and move holds, and the seeds give every shuffle.")
    if ledger.quit:
        sentence = _("{quitter} gave up the game. It was waiting for {name}.")
    elif ledger.overflow:
        sentence = _("The log reached its greatest size. The game was waiting for {name}.")
    elif due.kind == "seed":
        sentence = _("The game reached its end, but is waiting for {name} to reveal a seed.")
    else:
        sentence = _("All that is there holds, but the game is waiting for {name}.")
    quitter = names[ledger.quit.author] if ledger.quit else ""
    return "unfinished", sentence.format(name=names[due.author], quitter=quitter)


def _names(members: tuple[Member, ...]) -> list[str]:
    """A cheat who takes a friend's name must not shift the blame."""
    alike = namesakes([member.name for member in members])
    return [
        f"{member.name} ({member.fingerprint})" if is_alike else member.name
        for member, is_alike in zip(members, alike, strict=True)
    ]


def _shuffled(need: Shuffle, made: list[ShuffleStep], players: int) -> Shuffled:
    steps = tuple(step.order for step in made if step.order)
    parts = 0 if len(need.cards) < 2 else players if need.holder == TABLE else 1
    order = tuple(range(len(need.cards)))
    for step in steps:
        order = tuple(order[at] for at in step)
    known = len(steps) == parts
    return Shuffled(
        need.pile,
        need.holder,
        need.cards,
        need.first,
        tuple(step.entry for step in made),
        tuple(step.seat for step in made),
        steps if known else None,
        order if known else None,
    )

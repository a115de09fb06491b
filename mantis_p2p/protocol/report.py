"""The verdict on a game, and all that a sceptic may want to see beside it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from gettext import gettext as _
from typing import NamedTuple
from unicodedata import normalize

from mantis_p2p.protocol.dealer import ShuffleStep
from mantis_p2p.protocol.ledger import Ledger
from mantis_p2p.protocol.records import Line
from mantis_p2p.protocol.roster import Member
from mantis_p2p.rules import TABLE, Pack, Record, Shuffle, State

_CARD_PROOFS = ("opening", "show", "pass", "share", "open", "claim", "declare")


class Said(NamedTuple):
    speaker: Member
    text: str
    after: int
    """How many entries the speaker held at the time, by their own word."""


class Checked(NamedTuple):
    entries: int = 0
    signatures: int = 0
    shuffle_proofs: int = 0
    card_proofs: int = 0
    moves: int = 0
    commitments: int = 0
    shuffles_recomputed: int = 0
    """Counted like `shuffle_proofs`: each player's part in a shuffle is one."""


class Seed(NamedTuple):
    commitment: bytes
    """Empty if the game stopped before it."""
    seed: bytes | None


class Shuffled(NamedTuple):
    """New card `first + i` is `cards[order[i]]`."""

    pile: str
    holder: int
    cards: tuple[int, ...]
    first: int
    entries: tuple[int, ...]
    shufflers: tuple[int, ...]
    """The seat that wrote each of `entries`. A pile of one card or none has no shufflers."""
    steps: tuple[tuple[int, ...], ...] | None
    """Each shuffler's permutation. None, like `order`, until all their seeds are revealed."""
    order: tuple[int, ...] | None


@dataclass(frozen=True)
class Report:
    verdict: str
    """`fair`, `cheated`, `damaged` or `unfinished`."""
    reason: str
    game: str = ""
    head: str = ""
    outcome: str | None = None
    culprit: Member | None = None
    entry: int | None = None
    """Where the cheat or the damage is."""
    table: str = ""
    players: tuple[Member, ...] = ()
    """In seat order, if the game got as far as the seats."""
    check_words: tuple[str, ...] = ()
    chat: tuple[Said, ...] = ()
    checked: Checked = field(default_factory=Checked)
    seeds: tuple[Seed, ...] = ()
    """One for each of `players`."""
    shuffles: tuple[Shuffled, ...] = ()
    pack: Pack | None = None
    state: State | None = None
    """The last public state."""
    record: Record | None = None
    """The game with every secret, if it is fair."""


def seating(ledger: Ledger) -> tuple[int, ...]:
    """For each seat its place in the roster. Until the seats are drawn, the roster's order."""
    draw = ledger.referee.draw
    return draw.members if draw else tuple(range(len(ledger.roster.members)))


def said(ledger: Ledger, line: Line) -> Said:
    return Said(ledger.roster.members[line.author], line.text, line.after)


def report_on(ledger: Ledger) -> Report:
    roster, referee, cheat = ledger.roster, ledger.referee, ledger.cheat
    shuffles = referee.dealer.shuffles if referee.dealer else []
    kinds = Counter(entry.kind for entry in ledger.entries)
    # Where a line stands in the file is signed by nobody, but its `after` is.
    lines = [record for record in ledger.logged if isinstance(record, Line)]
    verdict, reason = _verdict(ledger)
    report = Report(
        verdict,
        reason,
        game=roster.game.hex(),
        head=ledger.head.hex(),
        outcome=referee.state.outcome if referee.state else None,
        culprit=roster.members[cheat.culprit] if cheat else None,
        entry=cheat.entry if cheat else None,
        table=roster.table,
        players=tuple(roster.members[at] for at in seating(ledger)),
        check_words=referee.draw.check_words if referee.draw else (),
        chat=tuple(said(ledger, line) for line in sorted(lines, key=lambda line: line.after)),
        checked=Checked(
            entries=len(ledger.entries),
            signatures=len(ledger.logged),
            shuffle_proofs=kinds["shuffle"],
            card_proofs=sum(kinds[kind] for kind in _CARD_PROOFS),
            moves=kinds["move"] + kinds["reveal"],
            commitments=kinds["opening"] + kinds["reveal"] + kinds["seed"],
            shuffles_recomputed=sum(bool(mix.order) for _need, mixes in shuffles for mix in mixes),
        ),
        seeds=tuple(
            Seed(referee.seed_commitments.get(at, b""), referee.seeds.get(at))
            for at in seating(ledger)
        ),
        shuffles=tuple(_shuffled(*each, len(roster.members)) for each in shuffles),
        pack=roster.pack,
        state=referee.state.copy() if referee.state else None,
    )
    if verdict != "fair" or referee.draw is None:
        return report
    orders = tuple(shuffled.order or () for shuffled in report.shuffles)
    moves = tuple(referee.moves)
    record = Record(roster.pack, len(roster.members), referee.draw.first, orders, moves)
    return replace(report, record=record)


def _verdict(ledger: Ledger) -> tuple[str, str]:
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
    """A cheat who takes a friend's name must not shift the blame, so namesakes show their keys."""
    looks = [
        "".join(filter(str.isalnum, normalize("NFKC", member.name).casefold()))
        for member in members
    ]
    return [
        f"{member.name} ({member.fingerprint})" if looks.count(look) > 1 else member.name
        for member, look in zip(members, looks, strict=True)
    ]


def _shuffled(need: Shuffle, mixes: list[ShuffleStep], players: int) -> Shuffled:
    steps = tuple(mix.order for mix in mixes if mix.order)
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
        tuple(mix.entry for mix in mixes),
        tuple(mix.seat for mix in mixes),
        steps if known else None,
        order if known else None,
    )

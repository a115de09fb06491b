"""What an audit found, as plain data and in plain words, for the terminal and the report alike."""

from collections.abc import Iterator, Mapping
from gettext import gettext as _
from gettext import ngettext
from typing import NamedTuple

from mantis_p2p.rules import Record, State
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.terms import ending
from mantis_p2p.ui.wording.verdicts import meaning, verdict_line


class Signer(NamedTuple):
    """A player, as the log knows them."""

    name: str
    fingerprint: str
    is_bot: bool
    run_by: str | None
    is_culprit: bool
    commitment: bytes
    seed: bytes | None


class Pass(NamedTuple):
    """One player's part in a shuffle."""

    seat: int
    entry: int
    permutation: tuple[int, ...] | None


class Deal(NamedTuple):
    """One shuffle, which makes the cards numbered from `first`."""

    pile: str
    holder: int
    first: int
    size: int
    passes: tuple[Pass, ...]
    order: tuple[int, ...] | None


class Findings(NamedTuple):
    verdict: str
    reason: str
    outcome: str | None
    entry: int | None
    game: str
    head: str
    table: str
    players: tuple[Signer, ...]
    check_words: tuple[str, ...]
    checked: Mapping[str, int]
    deals: tuple[Deal, ...]
    chat: tuple[tuple[int, str], ...]
    """The seat that spoke, and its words."""
    state: State | None
    record: Record | None

    @property
    def names(self) -> list[str]:
        """Harmless, and told apart where two players share a name."""
        names = [sanitize(player.name) for player in self.players]
        return [
            name if names.count(name) == 1 else f"{name} ({player.fingerprint[:4]})"
            for name, player in zip(names, self.players, strict=True)
        ]


def explain(findings: Findings) -> Iterator[str]:
    """The lines that `mantis verify` prints."""
    yield verdict_line(findings.verdict)
    yield "  " + sanitize(findings.reason)
    yield "  " + meaning(findings.verdict)
    if not findings.players:
        return
    yield ""
    yield _("Table: {table}").format(table=sanitize(findings.table))
    if stopped := whereabouts(findings):
        yield stopped
    yield ""
    yield who_played(findings) + ":"
    for player in findings.players:
        # The fingerprint comes first, so that no name can pose as one.
        notes = f" ({'; '.join(remarks(player))})" if remarks(player) else ""
        yield f"  {player.fingerprint}  {sanitize(player.name)}{notes}"
    if findings.check_words:
        yield ""
        yield _("Check words: {words}").format(words=" ".join(findings.check_words))
        yield "  " + about_check_words()
    if done := checks(findings.checked):
        yield ""
        yield _("What was checked") + ":"
        yield from (f"  {line}" for line in done)
    yield ""
    yield _("Game: {digest}").format(digest=findings.game)
    yield _("Head: {digest}").format(digest=findings.head)


def who_played(findings: Findings) -> str:
    return _("Who the file says played") if findings.verdict == "damaged" else _("Who played")


def about_check_words() -> str:
    return _("If these were on your screen, this is the game that you sat in.")


def whereabouts(findings: Findings) -> str | None:
    """How the game ended, or how far the log takes it."""
    turn = findings.state.turn if findings.state else 0
    if findings.outcome:
        words = _("The game ends in turn {n}. {ending}")
        return words.format(n=turn, ending=ending(findings.outcome))
    if not findings.players:
        return None
    if not turn:
        return _("The sound part of the log stops before the first turn.")
    return _("The sound part of the log stops in turn {n}.").format(n=turn)


def remarks(player: Signer) -> list[str]:
    found = []
    if player.run_by is not None:
        found.append(_("a bot, whose cards {name} holds").format(name=sanitize(player.run_by)))
    elif player.is_bot:
        found.append(_("a bot"))
    if player.is_culprit:
        found.append(_("the culprit"))
    return found


def checks(checked: Mapping[str, int]) -> list[str]:
    """A line for each kind of check that was really made."""
    return [_check(kind, n).format(n=n) for kind, n in checked.items() if n]


def _check(kind: str, n: int) -> str:
    return {
        "entries": ngettext(
            "{n} entry, in an unbroken chain of hashes",
            "{n} entries, in an unbroken chain of hashes",
            n,
        ),
        "signatures": ngettext(
            "{n} signature, against the players' keys",
            "{n} signatures, against the players' keys",
            n,
        ),
        "shuffle_proofs": ngettext(
            "{n} proof that a shuffle added, lost and changed no card",
            "{n} proofs that a shuffle added, lost and changed no card",
            n,
        ),
        "card_proofs": ngettext(
            "{n} proof about a key or a card that was dealt, shown, passed or claimed",
            "{n} proofs about keys and cards that were dealt, shown, passed or claimed",
            n,
        ),
        "moves": ngettext("{n} move, against the rules", "{n} moves, against the rules", n),
        "commitments": ngettext(
            "{n} commitment, against what was later revealed",
            "{n} commitments, against what was later revealed",
            n,
        ),
        "shuffles_recomputed": ngettext(
            "{n} shuffle, recomputed from the revealed seeds",
            "{n} shuffles, recomputed from the revealed seeds",
            n,
        ),
    }[kind]

"""What an audit found, in plain words, for the terminal and the report alike."""

from collections.abc import Iterator
from gettext import gettext as _
from gettext import ngettext

from mantis_p2p.seat import Checked, Result
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.players import table_names
from mantis_p2p.ui.wording.terms import ending
from mantis_p2p.ui.wording.verdicts import meaning, verdict_line, verdict_name


def player_names(result: Result) -> list[str]:
    return table_names(result.players, shown=lambda name, _columns: sanitize(name))


def explain(result: Result) -> Iterator[str]:
    """The lines that `mantis verify` prints."""
    yield verdict_line(result.verdict)
    yield "  " + sanitize(result.reason)
    yield "  " + meaning(result.verdict)
    if not result.players:
        return
    yield ""
    yield _("Table: {table}").format(table=sanitize(result.table))
    if stopped := whereabouts(result):
        yield stopped
    yield ""
    yield who_played(result) + ":"
    for seat, player in enumerate(result.players):
        # The fingerprint comes first, so that no name can pose as one.
        notes = f" ({'; '.join(found)})" if (found := remarks(result, seat)) else ""
        yield f"  {player.fingerprint}  {sanitize(player.name)}{notes}"
    if result.check_words:
        yield ""
        yield _("Check words: {words}").format(words=" ".join(result.check_words))
        yield "  " + about_check_words()
    if done := checks(result.checked):
        yield ""
        yield _("What was checked") + ":"
        yield from (f"  {line}" for line in done)
    yield ""
    yield _("Game: {digest}").format(digest=result.game)
    yield _("Head: {digest}").format(digest=result.head)


def no_replay(result: Result) -> str:
    """Only a fair log gives up its secrets."""
    message = _("{path} cannot be replayed, since its verdict is “{verdict}”. {reason}")
    return message.format(
        path=result.log, verdict=verdict_name(result.verdict), reason=result.reason
    )


def who_played(result: Result) -> str:
    return _("Who the file says played") if result.verdict == "damaged" else _("Who played")


def about_check_words() -> str:
    return _("If these were on your screen, this is the game that you sat in.")


def whereabouts(result: Result) -> str | None:
    """How the game ended, or how far the log takes it."""
    turn = result.state.turn if result.state else 0
    if result.outcome:
        words = _("The game ends in turn {n}. {ending}")
        return words.format(n=turn, ending=ending(result.outcome))
    if not result.players:
        return None
    if not turn:
        return _("The sound part of the log stops before the first turn.")
    return _("The sound part of the log stops in turn {n}.").format(n=turn)


def remarks(result: Result, seat: int) -> list[str]:
    player, found = result.players[seat], []
    if player.run_by is not None:
        found.append(_("a bot, whose cards {name} holds").format(name=sanitize(player.run_by)))
    elif player.is_bot:
        found.append(_("a bot"))
    if seat == result.culprit_seat:
        found.append(_("the culprit"))
    return found


def checks(checked: Checked) -> list[str]:
    """A line for each kind of check that was really made."""
    return [_check(kind, n).format(n=n) for kind, n in checked._asdict().items() if n]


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

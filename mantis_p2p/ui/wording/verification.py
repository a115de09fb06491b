"""What an audit found, in plain words, for the terminal and the report alike."""

from collections.abc import Iterator
from gettext import gettext as _
from gettext import ngettext

from mantis_p2p.rules import Pack, View
from mantis_p2p.rules.luck import draws_in
from mantis_p2p.seat import Checked, Result
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording import luck
from mantis_p2p.ui.wording.custom_packs import difference_lines, is_custom, pack_title
from mantis_p2p.ui.wording.hindsight import look_back
from mantis_p2p.ui.wording.moments import how_it_ended
from mantis_p2p.ui.wording.players import table_names, table_title
from mantis_p2p.ui.wording.reveal import who_was_what
from mantis_p2p.ui.wording.terms import ending
from mantis_p2p.ui.wording.verdicts import meaning, verdict_line, verdict_name

MOST_DIFFERENCES = 12
"""On a terminal. The report and the JSON have them all."""


def player_names(result: Result) -> list[str]:
    return table_names(result.players, shown=lambda name, _columns: sanitize(name))


def on_one_laptop(result: Result) -> bool:
    return bool(result.players) and sum(each.run_by is None for each in result.players) <= 1


def one_laptop() -> str:
    return _("One laptop held every seat, so it saw every card and could have chosen the deal.")


def caveats(result: Result) -> Iterator[str]:
    """What the verdict alone would hide."""
    if (pack := result.pack) and is_custom(pack):
        words = _("These were not the standard cards, but {pack}.")
        yield words.format(pack=pack_title(pack))
    if on_one_laptop(result):
        yield one_laptop()


def in_plain_words(result: Result) -> str:
    """The verdict, for someone who has never heard of a signature or a seed."""
    if result.verdict == "fair":
        if on_one_laptop(result):
            return _("Every move in this game kept the rules.")
        shuffled = _(
            "The players shuffled together, so none of them could choose the cards or look at "
            "another's, and every move kept the rules."
        )
        # A custom pack is a way to rig a game, which the reader must judge.
        return shuffled if any(caveats(result)) else f"{_('Nobody rigged this game.')} {shuffled}"
    if result.culprit_seat is not None and result.verdict == "cheated":
        words = _("One player's program broke the rules, and was caught. That player is: {name}")
        return words.format(name=player_names(result)[result.culprit_seat])
    if result.verdict == "damaged":
        return _(
            "This copy of the game was changed or spoilt afterwards, and no player is to blame. "
            "Ask one of them for their own."
        )
    return _("This game stops before all of it can be checked. Nobody was caught cheating.")


def luck_of(result: Result) -> list[list[luck.Comparison]]:
    """By seat. Empty while the cards are sealed."""
    return list(map(luck.comparisons, draws_in(result.record.last()))) if result.record else []


def unsigned_chat(result: Result) -> str | None:
    if result.protocol != 1:
        return None
    return _("In protocol 1 each line of chat is signed, but their order is signed by nobody.")


def only_the_log() -> str:
    return _("Only the log inside the report was checked, and not the page's own words.")


def explain(result: Result) -> Iterator[str]:
    """The lines that `mantis verify` prints."""
    yield verdict_line(result.verdict)
    yield "  " + sanitize(result.reason)
    if not (result.verdict == "fair" and on_one_laptop(result)):  # it could, then
        yield "  " + meaning(result.verdict)
    yield from (f"  {caveat}" for caveat in caveats(result))
    if not result.players:
        return
    yield ""
    yield _("Table: {table}").format(table=table_title(result))
    if pack := result.pack:
        yield from _pack(pack)
    if stopped := whereabouts(result):
        yield stopped
    yield from (f"  {sentence}" for sentence in last_blows(result))
    yield ""
    yield who_played(result) + ":"
    for seat, player in enumerate(result.players):
        # The fingerprint comes first, so that no name can pose as one.
        notes = f" ({'; '.join(found)})" if (found := remarks(result, seat)) else ""
        yield f"  {player.fingerprint}  {sanitize(player.name)}{notes}"
    if result.partial_record:  # with every seed, the roles are told with the luck
        hindsight, names = look_back(result.partial_record), player_names(result)
        yield from ("", _("Roles") + ":")
        yield from (f"  {passage.text}" for passage in who_was_what(hindsight, names))
    if result.check_words:
        yield ""
        yield _("Check words: {words}").format(words=" ".join(result.check_words))
        yield "  " + about_check_words()
    if done := checks(result.checked):
        yield ""
        yield _("What was checked") + ":"
        yield from (f"  {line}" for line in done)
    yield ""
    yield _("Protocol: {n}").format(n=result.protocol)
    if note := unsigned_chat(result):
        yield "  " + note
    yield _("Game: {digest}").format(digest=result.game)
    yield _("Head: {digest}").format(digest=result.head)
    if compared := luck_of(result):
        yield ""
        yield luck.luck_title()
        yield from luck.luck_lines(player_names(result), compared)


def _pack(pack: Pack) -> Iterator[str]:
    if not is_custom(pack):
        yield _("Cards: {pack}").format(pack=pack_title(pack))
        return
    yield _("How the cards differ from the standard pack") + ":"
    lines = difference_lines(pack)
    yield from (f"  {line}" for line in lines[:MOST_DIFFERENCES])
    if n := len(lines[MOST_DIFFERENCES:]):
        yield "  " + _("More differences, which --html and --json list: {n}.").format(n=n)


def last_blows(result: Result) -> Iterator[str]:
    """What ended the game: the escape, or each death with its cause."""
    if not (result.state and result.outcome):
        return
    yield from how_it_ended(View(result.state, None, {}), player_names(result))


def no_replay(result: Result) -> str:
    """For a log that holds no seed."""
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

"""What the record needs from a past game's log, kept beside it since checking a log is slow."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from mantis_p2p.names import PRACTICE_TABLE
from mantis_p2p.protocol import codec, logfile
from mantis_p2p.protocol.audit import NotALog, audit
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.protocol.limits import MAX_LOG
from mantis_p2p.protocol.roster import Roster
from mantis_p2p.rules import NO_FACE, NO_SEAT, WINS_WHEN, Happening, HappeningKind
from mantis_p2p.seat import Result
from mantis_p2p.stats import Death, GameDetails, Opponent, PlayedGame
from mantis_p2p.storage.files import write_whole
from mantis_p2p.storage.past_games import PastGame
from mantis_p2p.talk.bot_names import built_in_called

_VERSION = 1
_SUFFIX = ".details"


def played(game: PastGame) -> PlayedGame:
    """Slow, once, for a game whose details were not kept."""
    details = _read(game.log) or _from_log(game.log)
    if details is None:
        others = list(game.players)
        with suppress(ValueError):
            others.remove(game.name)
        opponents = tuple(Opponent(name, "") for name in others)
        details = GameDetails(opponents, practice=game.table == PRACTICE_TABLE)
    known = (game.when, game.name, game.verdict, game.outcome, game.role)
    return PlayedGame(game.log, *known, details)


def of_result(
    result: Result,
    roster: Roster,
    key: bytes,
    bots: Mapping[bytes, str],
    lost: Collection[bytes] = (),
) -> GameDetails:
    """For the player with this key. `bots` says which bot had each key, where that is known.

    `lost` are the laptops that were seen to go before the game was given up.
    """
    members = {member.fingerprint: member for member in roster.members}
    laptops = [members[p.fingerprint].run_by or members[p.fingerprint].key for p in result.players]
    quitters = () if result.outcome else result.gave_up[:1]
    vanished: set[bytes] = set()
    if quitters:
        silent = [laptops[seat] for seat in result.waiting_for if _kept_its_seed(result, seat)]
        vanished = {*lost, *silent} - {key, *(laptops[seat] for seat in result.gave_up)}
    if vanished:  # whoever only closes a game that another has left is not the one who left it
        quitters = ()
    opponents, gave_up = [], False
    for seat, (player, role) in enumerate(zip(result.players, result.roles, strict=True)):
        member = members[player.fingerprint]
        if member.key == key:
            gave_up = seat in quitters
            continue
        own_bot = ""
        if member.run_by == key:
            own_bot = bots.get(member.key) or built_in_called(member.name) or member.name
            # The second of a kind, where only names are known.
            own_bot = own_bot.removesuffix(" II")
        won = role is not None and WINS_WHEN[role] == result.outcome and seat != result.culprit_seat
        awaited = bool(quitters) and seat in result.waiting_for and not own_bot
        left = seat in quitters, awaited, laptops[seat] in vanished
        opponents.append(Opponent(player.name, player.fingerprint, own_bot, won, *left))
    practice = roster.table == PRACTICE_TABLE and all(each.own_bot for each in opponents)
    turns = result.state.turn if result.state else 0
    return GameDetails(tuple(opponents), turns, practice, gave_up, tuple(deaths(result)))


def _kept_its_seed(result: Result, seat: int) -> bool:
    """From protocol 2, a laptop that is there answers a `quit` with its seed."""
    commitment, seed = result.seeds[seat]
    return (result.protocol or 1) > 1 and bool(commitment) and seed is None


def keep(log: Path, details: GameDetails) -> None:
    """Failing loses nothing that the log does not hold."""
    opponents, dead = [[*each] for each in details.opponents], [[*d] for d in details.deaths]
    with suppress(OSError):
        values = [opponents, details.turns, details.practice, details.gave_up, dead]
        data = codec.encode([_VERSION, log.stat().st_size, *values])
        write_whole(log.with_suffix(_SUFFIX), data, sync=False)


def _read(log: Path) -> GameDetails | None:
    try:
        with log.with_suffix(_SUFFIX).open("rb") as file:
            values = codec.decode(file.read(65536))
        version, size, opponents, turns, practice, gave_up, listed = codec.fields(
            values, int, int, list, int, bool, bool, list
        )
        if (version, size) != (_VERSION, log.stat().st_size):
            return None
        types = (str, str, str, bool, bool, bool, bool)
        others = tuple(Opponent(*codec.fields(each, *types)) for each in opponents)
        dead = tuple(Death(*codec.fields(each, str, str, str)) for each in listed)
    except (OSError, Malformed):
        return None
    return GameDetails(others, turns, practice, gave_up, dead)


def _from_log(log: Path) -> GameDetails | None:
    try:
        with log.open("rb") as file:
            data = file.read(MAX_LOG + 1)
        result = audit(data)
    except (OSError, NotALog):
        return None
    if result.verdict == "damaged" or not result.players:
        return None
    roster = Roster.decode(logfile.split(data).records[0])
    # A log is named after its game and the start of its owner's key.
    for member in roster.members:
        if f"-{member.key[:4].hex()}" in log.stem:
            details = of_result(result, roster, member.key, {})
            keep(log, details)
            return details
    return None


def deaths(result: Result) -> Iterator[Death]:
    if result.state is None:
        return
    names, cards = [player.name for player in result.players], result.state.pack.cards
    blows: dict[int, Happening] = {}
    for each in result.state.happenings:
        if each.kind == HappeningKind.WOUND:
            blows[each.seat] = each
        elif each.kind == HappeningKind.FAVOUR:
            blows[each.other] = each._replace(other=each.seat)
        elif each.kind == HappeningKind.DEATH:
            blow = blows[each.seat]
            killer = "" if blow.other in (NO_SEAT, each.seat) else names[blow.other]
            card = "" if blow.face == NO_FACE else cards[blow.face].name
            yield Death(names[each.seat], killer, card)

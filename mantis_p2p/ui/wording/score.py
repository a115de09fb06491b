"""The running score of the games played at one table."""

from collections import Counter
from collections.abc import Iterable
from gettext import gettext as _
from gettext import ngettext
from typing import NamedTuple

from mantis_p2p.rules import WINS_WHEN
from mantis_p2p.seat import Player, Snapshot
from mantis_p2p.ui.wording.players import table_names


class _Counted(NamedTuple):
    """The fingerprints of those for whom one game counts."""

    won: tuple[str, ...] = ()
    gave_up: tuple[str, ...] = ()
    vanished: tuple[str, ...] = ()


class Score:
    """It is kept by key, since seats change from game to game and names can be shared."""

    def __init__(self) -> None:
        self._games: dict[str, _Counted] = {}
        self._players: dict[str, Player] = {}
        self._latest: set[str] = set()

    def count(self, snapshot: Snapshot) -> None:
        """A game whose result has changed may be counted again."""
        self._latest = {player.fingerprint for player in snapshot.players}
        result = snapshot.result
        if not (result and result.game and (result.outcome or result.gave_up)):
            return
        self._players |= {player.fingerprint: player for player in snapshot.players}
        keys = [player.fingerprint for player in snapshot.players]
        if result.outcome:
            # A cheat wins nothing, but takes no win from anyone else.
            seats = enumerate(result.roles)
            won = [at for at, role in seats if role and WINS_WHEN[role] == result.outcome]
            self._games[result.game] = _Counted(
                won=tuple(keys[at] for at in won if at != result.culprit_seat)
            )
        elif result.game not in self._games:  # the one who gave up is soon away too
            away = [at for at, player in enumerate(snapshot.players) if player.away]
            vanished = tuple(keys[at] for at in away if at not in result.gave_up)
            # Whoever only closes a game that another has left is not the one who left it.
            gave_up = () if vanished else tuple(keys[at] for at in result.gave_up)
            self._games[result.game] = _Counted(gave_up=gave_up, vanished=vanished)

    def is_between(self, players: Iterable[Player]) -> bool:
        """Whether just these players sat at the last game."""
        return self._latest == {player.fingerprint for player in players}

    def sentence(self) -> str:
        if not self._games:
            return ""
        wins, gave_up, vanished = (
            Counter(key for keys in column for key in keys)
            for column in zip(*self._games.values(), strict=True)
        )
        n = len(self._games)
        words = ngettext("Wins after {n} game: {score}", "Wins after {n} games: {score}", n)
        parts = [words.format(n=n, score=self._listed(wins, with_none=True))]
        parts += [_("Gave up: {score}").format(score=self._listed(gave_up))] if gave_up else []
        parts += [_("Vanished: {score}").format(score=self._listed(vanished))] if vanished else []
        return ". ".join(parts)

    def _listed(self, counts: Counter[str], *, with_none: bool = False) -> str:
        players = sorted(self._players.values(), key=lambda player: -counts[player.fingerprint])
        named = zip(table_names(players), (counts[p.fingerprint] for p in players), strict=True)
        return " · ".join(f"{name}: {count}" for name, count in named if count or with_none)

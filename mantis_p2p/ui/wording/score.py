"""The running score of the games played at one table."""

from collections import Counter
from collections.abc import Iterable
from gettext import ngettext

from mantis_p2p.rules import WINS_WHEN
from mantis_p2p.seat import Player, Snapshot
from mantis_p2p.ui.wording.players import table_names


class Score:
    """Wins are kept by key, since seats change from game to game and names can be shared."""

    def __init__(self) -> None:
        self._games = 0
        self._wins: Counter[str] = Counter()
        self._players: dict[str, Player] = {}
        self._latest: set[str] = set()

    def count(self, snapshot: Snapshot) -> None:
        self._latest = {player.fingerprint for player in snapshot.players}
        view, result = snapshot.view, snapshot.result
        if not (view and result and result.outcome) or result.verdict == "cheated":
            return
        self._games += 1
        for seat, player in enumerate(snapshot.players):
            self._players[player.fingerprint] = player
            if (role := view.role_of(seat)) and WINS_WHEN[role] == result.outcome:
                self._wins[player.fingerprint] += 1

    def is_between(self, players: Iterable[Player]) -> bool:
        """Whether just these players sat at the last game."""
        return self._latest == {player.fingerprint for player in players}

    def sentence(self) -> str:
        if not self._games:
            return ""
        players = sorted(self._players.values(), key=lambda p: -self._wins[p.fingerprint])
        named = zip(table_names(players), players, strict=True)
        score = " · ".join(f"{name}: {self._wins[player.fingerprint]}" for name, player in named)
        words = ngettext(
            "Wins after {n} game: {score}", "Wins after {n} games: {score}", self._games
        )
        return words.format(n=self._games, score=score)

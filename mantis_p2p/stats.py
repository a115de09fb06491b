"""A player's past games, and their record: in all, in each role and against each opponent."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from mantis_p2p.rules import WINS_WHEN


class Opponent(NamedTuple):
    """Another player of one game."""

    name: str
    fingerprint: str
    """Empty if the log cannot be read."""
    own_bot: str = ""
    """For a bot that the player ran, which one it was, as on the command line."""
    won: bool = False
    gave_up: bool = False
    awaited: bool = False
    """Whether the game was waiting for their laptop when it was given up."""
    vanished: bool = False
    """Whether they had gone, so that another player had to close the game."""

    @property
    def identity(self) -> tuple[str, str]:
        """One's own bots take whichever of two keys is free, so a key does not tell them apart."""
        return (self.own_bot, "") if self.own_bot else ("", self.fingerprint)


class Death(NamedTuple):
    victim: str
    killer: str
    """Empty if it was no player."""
    card: str
    """What dealt the last wound. Empty for an Unseen event."""


class GameDetails(NamedTuple):
    """What only a game's log tells."""

    opponents: tuple[Opponent, ...]
    turns: int | None = None
    practice: bool = False
    gave_up: bool = False
    """Whether the player was the first to give it up, with nobody gone before them."""
    deaths: tuple[Death, ...] = ()


class PlayedGame(NamedTuple):
    log: Path
    when: float
    name: str
    verdict: str
    outcome: str | None
    role: str | None
    details: GameDetails

    @property
    def ending(self) -> str:
        """The field of `GameCounts` that counts it."""
        if self.outcome == "draw":
            return "drawn"
        if self.outcome and self.role:
            return "won" if WINS_WHEN.get(self.role) == self.outcome else "lost"
        if self.details.gave_up:
            return "gave_up"
        has_left = any(o.gave_up or o.vanished for o in self.details.opponents)
        return "others_gave_up" if has_left else "undecided"


class GameCounts(NamedTuple):
    """Every game is in just one of the fields after `games`."""

    games: int
    won: int
    lost: int
    drawn: int
    gave_up: int
    others_gave_up: int
    undecided: int

    @classmethod
    def of(cls, games: Iterable[PlayedGame]) -> "GameCounts":
        endings = [game.ending for game in games]
        return cls(len(endings), *map(endings.count, cls._fields[1:]))


class HeadToHead(NamedTuple):
    opponent: Opponent
    """As in the latest game."""
    games: tuple[PlayedGame, ...]
    they_won: int
    """Two witnesses win together, so this is not the player's losses."""
    they_gave_up: int
    they_vanished: int
    gave_up_waiting: int
    """Of the games that the player gave up, those which were waiting for this opponent."""

    @property
    def tally(self) -> GameCounts:
        return GameCounts.of(self.games)


class Stats(NamedTuple):
    """Practice is in `practice` and nowhere else."""

    name: str
    total: GameCounts
    roles: dict[str, GameCounts]
    opponents: list[HeadToHead]
    """The most played first."""
    practice: GameCounts

    @classmethod
    def of(cls, name: str, past: Iterable[PlayedGame]) -> "Stats":
        """`past` is newest first, and may hold the games of others who share the data folder."""
        own = [game for game in past if game.name == name]
        games = [game for game in own if not game.details.practice]
        roles = {role: GameCounts.of(g for g in games if g.role == role) for role in WINS_WHEN}
        practice = GameCounts.of(game for game in own if game.details.practice)
        return cls(name, GameCounts.of(games), roles, _head_to_heads(games), practice)

    def summary(self) -> dict[str, object]:
        """The fields of `--json`."""
        opponents = [
            {
                "name": each.opponent.own_bot or each.opponent.name,
                "fingerprint": each.opponent.identity[1] or None,
                "own_bot": bool(each.opponent.own_bot),
                **each.tally._asdict(),
                "they_won": each.they_won,
                "they_gave_up": each.they_gave_up,
                "they_vanished": each.they_vanished,
                "gave_up_waiting": each.gave_up_waiting,
            }
            for each in self.opponents
        ]
        return {
            "name": self.name,
            **self.total._asdict(),
            "roles": {role: tally._asdict() for role, tally in self.roles.items()},
            "opponents": opponents,
            "practice": self.practice._asdict(),
        }


def _head_to_heads(games: Sequence[PlayedGame]) -> list[HeadToHead]:
    met: dict[tuple[str, str], dict[PlayedGame, list[Opponent]]] = {}
    for game in games:
        for opponent in game.details.opponents:
            if any(opponent.identity):
                met.setdefault(opponent.identity, {}).setdefault(game, []).append(opponent)
    found = [
        HeadToHead(
            next(iter(seats.values()))[0],
            tuple(seats),
            they_won=sum(any(o.won for o in each) for each in seats.values()),
            they_gave_up=sum(any(o.gave_up for o in each) for each in seats.values()),
            they_vanished=sum(any(o.vanished for o in each) for each in seats.values()),
            gave_up_waiting=sum(g.details.gave_up and each[0].awaited for g, each in seats.items()),
        )
        for seats in met.values()
    ]
    return sorted(found, key=lambda each: -len(each.games))

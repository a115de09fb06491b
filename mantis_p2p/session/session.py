"""One laptop at one table, as a state machine. No I/O, and the time is an argument.

    GATHERING -> PLAYING -> OVER -> HANDING_OVER -> CLOSED
    GATHERING -> REFUSED                    the table will not have us
    CATCHING_UP -> PLAYING                  where a resumed game starts
    PLAYING -> BACKING_OUT -> GATHERING     someone left before the deal
    PLAYING -> GIVING_UP -> HANDING_OVER

Leaving a game that has not ended, or a table with no game, goes straight to CLOSED.
"""

from enum import Enum, auto

from mantis_p2p.lobby.lobby import Lobby
from mantis_p2p.lobby.presence import Stage
from mantis_p2p.protocol.roster import Roster
from mantis_p2p.session import limits
from mantis_p2p.session.progress import Progress


class SessionState(Enum):
    GATHERING = auto()
    REFUSED = auto()
    CATCHING_UP = auto()
    """Nothing is signed until the other laptops have shown that the save lacks nothing."""
    PLAYING = auto()
    BACKING_OUT = auto()
    OVER = auto()
    GIVING_UP = auto()
    """The `quit` is being saved."""
    HANDING_OVER = auto()
    """We are leaving, once the others have the game's last records."""
    CLOSED = auto()


class Action(Enum):
    """What the session needs done to its peers."""

    BEGIN = auto()
    """Make them, for `roster`."""
    CATCH_UP = auto()
    """Have them catch up with `sources`."""
    BACK_OUT = auto()
    """Stop them, delete the save, and then call `backed_out`."""
    GIVE_UP = auto()


class Session:
    def __init__(self, lobby: Lobby, now: float, *, offline: bool) -> None:
        self.lobby = lobby
        self.roster: Roster | None = lobby.entered
        self.state = SessionState.CATCHING_UP if self.roster else SessionState.GATHERING
        self.progress = Progress()
        """The latest that was saved."""
        self.save_error: OSError | None = None
        self.sources: frozenset[bytes] | None = None
        """The laptops to catch up with. None while one cannot be reached."""
        self._offline = offline
        self._actions: list[Action] = []
        self._began = self._all_here_at = self._missed_at = now
        self._ended_at: float | None = None
        self._met: set[bytes] = set()
        self._gives_up = self._tried_to_give_up = False

    # What happens to a session

    def step(self, now: float, *, settled: bool = True) -> list[Action]:
        """Act on all that has been heard. Until `settled`, someone is about to be heard from."""
        self._met |= self.lobby.players - self.lobby.missing()
        if self.lobby.missing():
            self._missed_at = now
        else:
            self._all_here_at = now
        while (following := self._next_state(now, settled)) is not self.state:
            self.state = following
        actions, self._actions = self._actions, []
        return actions

    def progressed(self, progress: Progress, now: float) -> None:
        if self.roster is None:  # from peers that are being stopped
            return
        self.save_error, self._tried_to_give_up = progress.save_error, progress.gave_up
        if progress.save_error is None:
            self.progress = progress
            if progress.result and self._ended_at is None:
                self._ended_at = now
            dealt = progress.entries >= 2 * len(self.roster.members)
            self.lobby.note_game(dealt=dealt, over=progress.result is not None)

    def backed_out(self) -> None:
        if self.state is SessionState.BACKING_OUT:
            self.state = SessionState.GATHERING

    def leave(self, *, give_up: bool) -> None:
        self.lobby.leave()
        self._gives_up = give_up
        if self.progress.result:
            self.state = SessionState.HANDING_OVER
        elif give_up and self.roster and not self.lobby.mine.watching:
            self._actions.append(Action.GIVE_UP)
            self.state = SessionState.GIVING_UP
        else:
            self.state = SessionState.CLOSED

    # What a session knows

    def follows(self, key: bytes) -> bool:
        """Whether the game's messages are for this key. A spectator must first be on show."""
        other = self.lobby.others.get(key)
        watches = other and other.watching and other.game == self.lobby.mine.game
        return bool(self.roster and (key in self.lobby.players or watches))

    def lost(self) -> frozenset[bytes]:
        """The laptops of our game that were here during this visit, and have gone."""
        return self.lobby.missing() & self._met

    def uninformed(self) -> set[bytes]:
        """Those who may still lack the last records of our game."""
        lobby = self.lobby
        if lobby.mine.watching:
            return set()
        keys = {key for key in lobby.reachable() if self.follows(key)} | lobby.missing()
        done = {key for key, other in lobby.others.items() if other.stage is Stage.OVER}
        return keys - done - {other.key for other in lobby.deserters()}

    # The transitions

    def _next_state(self, now: float, settled: bool) -> SessionState:
        match self.state:
            case SessionState.GATHERING:
                return self._gather(now, settled)
            case SessionState.CATCHING_UP | SessionState.PLAYING if self.progress.states:
                return self._play(now)  # until the peers report, how far they are is not known
            case SessionState.GIVING_UP if self.progress.result:
                return SessionState.HANDING_OVER
            case SessionState.GIVING_UP if self.save_error and self._tried_to_give_up:
                return SessionState.CLOSED
            case SessionState.HANDING_OVER if self._has_handed_over(now):
                return SessionState.CLOSED
        return self.state

    def _gather(self, now: float, settled: bool) -> SessionState:
        lobby = self.lobby
        lobby.think(settled=settled)
        if lobby.proposal and self._offline:
            lobby.confirm(lobby.proposal)
            lobby.think()
        if lobby.refusal:
            return SessionState.REFUSED
        if lobby.entered is None:
            return SessionState.GATHERING
        self.roster, self._all_here_at = lobby.entered, now
        self._actions.append(Action.BEGIN)
        return SessionState.PLAYING

    def _play(self, now: float) -> SessionState:
        assert self.roster
        if self.progress.result:
            return SessionState.OVER
        is_signed = self.progress.entries >= len(self.roster.members)
        has_waited = now - self._all_here_at > limits.UNSIGNED
        if has_waited and not (is_signed or self.lobby.mine.watching):
            self.lobby.start_afresh()
        self.lobby.think()
        if self.lobby.entered is not self.roster:
            self.roster, self.progress, self.save_error = None, Progress(), None
            self._actions.append(Action.BACK_OUT)
            return SessionState.BACKING_OUT
        if not self.progress.states[0].is_catching_up:
            return SessionState.PLAYING
        if (sources := self._find_sources(now)) != self.sources:
            self.sources = sources
            self._actions.append(Action.CATCH_UP)
        return SessionState.CATCHING_UP

    def _find_sources(self, now: float) -> frozenset[bytes] | None:
        """Any player may be the only one to hold a record of ours, so all must be there."""
        others = self.lobby.players - {self.lobby.mine.key}
        linked = others.intersection(self.lobby.mine.links)
        relay_knows = not self.lobby.missing() and now - self._missed_at >= limits.RELAY
        return linked if linked == others or relay_knows else None

    def _has_handed_over(self, now: float) -> bool:
        assert self._ended_at is not None
        waiting = self.uninformed()
        if self._gives_up and now - self._began >= limits.FIND:
            waiting -= self.lobby.missing()  # they learn of it when they next meet us
        return not waiting or now - self._ended_at >= limits.LINGER

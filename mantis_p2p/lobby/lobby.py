"""Agreeing on a roster with no host. No I/O and no clock.

Each laptop works out a plan from the presences that it can reach, and votes for the plan's roster
when its player has confirmed. It *enters* a game when all of that roster vote for it, or when one
of them has entered a game that it once voted for. These keep that safe:

- A nonce enters one game at most, and the game id hashes every nonce.
- Nothing is opened or dealt until every player has entered, signed the roster and committed.
- A laptop may back out of a game while it lacks someone's signature on the roster, for then it has
  not committed. It backs out on another player's word that they are not in the game only while it
  lacks a commitment, for then it has not opened. So backing out is never a second roll of the dice.
  It then draws new nonces.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from hashlib import sha256

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.lobby import hints
from mantis_p2p.lobby.gossip import Gossip
from mantis_p2p.lobby.limits import PRESENCES
from mantis_p2p.lobby.plan import Clash, Plan, plan_seats
from mantis_p2p.lobby.presence import Presence, Stage
from mantis_p2p.names import DEFAULT_TABLE, same_table
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.protocol.roster import Member, Roster
from mantis_p2p.rules import Pack, PackError, decode_pack


class Lobby:
    """Owns the gossip: whatever this laptop says of itself is changed here."""

    def __init__(
        self, identity: Identity, mine: Presence, pack: Pack, new_nonce: Callable[[], bytes]
    ) -> None:
        self._gossip = Gossip(identity, mine)
        self._new_nonce = new_nonce
        self._own_pack = pack
        self._received: dict[bytes, Pack] = {}
        self._confirmed: dict[bytes, Roster] = {}
        self.plan: Plan = plan_seats([] if mine.watching else [mine])
        self.proposal: Roster | None = None
        """What there is to confirm, once the table is full and we have a seat."""
        self.entered: Roster | None = None
        self.refusal: str | None = None

    @property
    def mine(self) -> Presence:
        return self._gossip.mine

    @property
    def others(self) -> Mapping[bytes, Presence]:
        return self._gossip.others

    @property
    def players(self) -> frozenset[bytes]:
        """The keys of the laptops in our game, once there is one."""
        return self._gossip.players

    def reachable(self) -> dict[bytes, Presence]:
        return self._gossip.reachable()

    def missing(self) -> frozenset[bytes]:
        """The keys of the laptops in our game that cannot be reached."""
        return self.players - self.reachable().keys() - {self.mine.key}

    def all_presences(self) -> list[object]:
        """For a new link."""
        return self._gossip.everything()

    def new_presences(self) -> list[object]:
        """For every link: what has changed since the last call."""
        return self._gossip.news()

    @property
    def pack(self) -> Pack | None:
        """The plan's pack, if it has reached us."""
        bringer = self.plan.bringer
        if bringer is None or bringer.pack == self.mine.pack:
            return self._own_pack
        return self._received.get(bringer.pack)

    def hear(self, signed: list[object], via: bytes) -> None:
        self._gossip.hear(signed, via)
        queue = [p.ticket for p in self.others.values() if _is_gathering(p)]
        if queue and not self.mine.ticket:
            self._gossip.revise(ticket=min(max(queue) + 1, 2**62))

    def note_links(self, heard: Iterable[bytes]) -> None:
        self._gossip.revise(links=tuple(sorted(heard)))

    def note_addresses(self, addresses: Iterable[str], port: int) -> None:
        self._gossip.revise(addresses=tuple(addresses), port=port)

    def note_game(self, *, dealt: bool, over: bool) -> None:
        self._gossip.revise(dealt=dealt, stage=Stage.OVER if over else Stage.PLAYING)

    def admits(self, table: str) -> bool:
        """Whether someone who asks for `table` may link. With no table yet, we take theirs."""
        if not self.mine.table:
            self._gossip.revise(table=table or DEFAULT_TABLE)
        return not table or same_table(table, self.mine.table)

    def take_pack(self, encoded: bytes) -> None:
        offers = {p.pack for p in self.others.values() if p.custom and _is_gathering(p)}
        name = sha256(encoded).digest()
        if self.entered or name not in offers or name in self._received:
            return
        try:
            pack = decode_pack(encoded)
        except PackError as error:
            raise Malformed("a pack that cannot be played") from error
        self._received = {n: p for n, p in self._received.items() if n in offers} | {name: pack}

    def take_roster(self, encoded: bytes, via: bytes) -> None:
        """A spectator enters the game of whichever player first offers it."""
        sender = self.others.get(via)
        if self.mine.watching and self.mine.stage is Stage.GATHERING and sender:
            roster = Roster.decode(encoded)
            if roster.game == sender.game and sender.members[0] in roster.members:
                self.enter(roster)

    def confirm(self, roster: Roster) -> None:
        if self.entered is None and self.mine.members[0] in roster.members:
            self._confirmed[roster.game] = roster
            if len(self._confirmed) > PRESENCES:
                self.start_afresh()

    def add_bot(self, bot: Member) -> None:
        self._gossip.revise(members=(*self.mine.members, bot))
        self.start_afresh()

    def enter(self, roster: Roster) -> None:
        self.entered, self.proposal = roster, None
        self._gossip.players = frozenset(m.key for m in roster.members if not m.run_by)
        players = tuple(sorted(self._gossip.players))
        self._gossip.revise(stage=Stage.PLAYING, game=roster.game, players=players)

    def refuse(self, sentence: str) -> None:
        self.refusal = sentence
        self.leave()

    def leave(self) -> None:
        """A seat in a game that has begun is kept. Any other is given back."""
        if self.entered is None:
            self.proposal = None
            self._gossip.revise(stage=Stage.OVER, game=b"")

    def deserters(self) -> list[Presence]:
        """The players of our game who say that they are not, and never will be, in it."""
        if self.entered is None:
            return []
        return [
            presence
            for key, presence in self.others.items()
            if key in self._gossip.players
            and (
                presence.members[0] not in self.entered.members
                or (presence.stage is not Stage.GATHERING and presence.game != self.entered.game)
            )
        ]

    def outdated(self) -> dict[bytes, Presence]:
        """The spectators whose programs cannot follow our game."""
        if self.entered is None:
            return {}
        spectators = (each for each in self.others.values() if each.watching)
        return {each.key: each for each in spectators if each.version < self.entered.version}

    def must_update(self) -> set[bytes]:
        """The players who cannot play the plan's pack, and whose program cannot work that out."""
        if self.mine.stage is not Stage.GATHERING:
            return set()
        too_old = [each for each, clash, _to in self.plan.clashes if clash is Clash.VERSION]
        return {presence.key for presence in too_old if presence.is_first_release}

    def clashes(self) -> list[tuple[Presence, Clash]]:
        """Who cannot sit with us. They are sent away at once, so those who have gone count too."""
        found = [(presence, clash) for presence, clash, _earlier in self.plan.clashes]
        around = self.reachable()
        for presence in self.others.values() if self.plan.free else ():
            left = presence.stage is Stage.OVER and not (presence.game or presence.watching)
            # One who must update is cut off before they can say that they leave.
            cut_off = _is_gathering(presence) and presence.key not in around
            if left or cut_off:
                last = replace(presence, ticket=0, arrived=2**63)
                found += [
                    (presence, clash)
                    for who, clash, _earlier in plan_seats([*self.plan.seated, last]).clashes
                    if who is last and (left or clash is Clash.VERSION)
                ]
        return found

    def think(self, *, settled: bool = True) -> None:
        """Act on what has been heard. Until `settled`, someone is about to be heard from."""
        mine = self.mine
        if mine.stage is Stage.PLAYING and not (mine.dealt or mine.watching) and self.deserters():
            self.start_afresh()
        if self.mine.stage is not Stage.GATHERING:
            return
        around = list(self.reachable().values())
        self.plan = plan_seats(filter(_is_gathering, [self.mine, *around]))
        if mine.watching:
            return
        if begun := next(filter(None, map(self._has_begun, self.others.values())), None):
            self.enter(begun)
        elif refusal := self._reason_to_go():
            self.refuse(refusal)
        elif self.rivals():
            self._vote(None)
        else:
            # A ticket never changes, so those who hold the same ones all see the same queue.
            settled = settled and all(presence.ticket for presence in filter(_is_gathering, around))
            self._vote(self._roster() if settled or self.proposal else None)

    def rivals(self) -> list[Presence]:
        """Those who have begun a game at this table without us."""
        return [
            presence
            for presence in self.reachable().values()
            if presence.stage is Stage.PLAYING
            and not presence.watching
            and self.mine.key not in presence.players
        ]

    def _has_begun(self, presence: Presence) -> Roster | None:
        roster = (
            self._confirmed.get(presence.game) if presence.stage is not Stage.GATHERING else None
        )
        return roster if roster and presence.members[0] in roster.members else None

    def _reason_to_go(self) -> str | None:
        mine = self.mine
        if any(presence.dealt for presence in self.rivals()):
            return hints.table_is_full(mine.table)
        for presence, clash, earlier in self.plan.clashes:
            if presence is mine and earlier.ticket:
                return hints.clash_for_latecomer(clash, mine, earlier)
        return None

    def _roster(self) -> Roster | None:
        plan, pack = self.plan, self.pack
        if plan.free or pack is None or self.mine not in plan.seated:
            return None
        if pack.vocabulary > plan.version.vocabulary:  # its bringer did not say what it needs
            return None
        roster = Roster(plan.seated[0].table, plan.members, pack, plan.version)
        return self.proposal if self.proposal and self.proposal.game == roster.game else roster

    def _vote(self, roster: Roster | None) -> None:
        self.proposal = roster
        if roster is None or roster.game not in self._confirmed:
            self._gossip.revise(game=b"")
            return
        mine = self.mine
        self._gossip.revise(game=roster.game)
        if all(
            presence.game == roster.game for presence in self.plan.seated if presence is not mine
        ):
            self.enter(roster)

    def start_afresh(self) -> None:
        self.entered = self.proposal = None
        self._confirmed.clear()
        self._gossip.players = frozenset()
        members = tuple(replace(m, nonce=self._new_nonce()) for m in self.mine.members)
        self._gossip.revise(members=members, stage=Stage.GATHERING, game=b"", players=())


def _is_gathering(presence: Presence) -> bool:
    return presence.stage is Stage.GATHERING and not presence.watching

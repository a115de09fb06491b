"""Whole games over a network that drops, repeats and reorders messages, splits, and kills peers.
In some games players give up, or vanish for good. Both versions of the protocol are played.

    python -m tests.protocol.simulation GAMES

Game number n is always the same game, with the same faults.
"""

import sys
from collections import Counter
from contextlib import suppress
from itertools import combinations, permutations
from random import Random

from mantis_p2p.protocol import status
from mantis_p2p.protocol.audit import audit
from mantis_p2p.protocol.codec import decode
from mantis_p2p.protocol.peer import Peer, Store
from mantis_p2p.protocol.versions import V1, V2
from mantis_p2p.rules import plays
from tests.protocol.table import SMALL, gather, targets
from tests.rules.playing import random_move

MOST_STEPS = 200_000
BEFORE_THE_END = ("open", "seed", "close")
"""The only entries that may follow a player's seed."""


class Storm:
    """One game. One in twenty has the standard pack, and the others a small, quick one."""

    def __init__(self, number):
        self.rng = rng = Random(f"storm {number}")
        pack = None if number % 20 == 19 else SMALL
        players, version = rng.choice((2, 3)), rng.choice((V1, V2, V2))
        self.roster, self.identities, _seeds = gather(players, number, pack, version=version)
        self.everyone = range(players)
        self.present = list(self.everyone)
        self.loss, self.echo, self.disorder = (rng.uniform(0, most) for most in (0.4, 0.3, 0.8))
        self.counts = Counter({"games": 1, f"games of {players}": 1})
        self.counts[f"games of protocol {version.number}"] = 1
        self.now = 0.0
        self.in_flight = []
        self.cut = set()
        self.forms = {}
        """For each place that a player can sign, the body that has left their machine."""
        self.revealed = {}
        """For each player whose seed has left their machine, the record that it left in."""
        self.saves = [[] for _ in self.everyone]
        self.synced = [0 for _ in self.everyone]
        self.peers = [self._boot(at) for at in self.everyone]
        # A restart checks the whole save again, so there are few, at any entry of a usual game.
        self.kills = sorted(rng.randrange(130) for _ in range(rng.randint(1, 3)))
        # Each leaves at some entry, or else at some moment after the roles start to come up.
        self.leavers = {
            rng.choice(self.everyone): (rng.choice(("quit", "vanish")), rng.choice((at, None)))
            for at in rng.sample(range(130), rng.choice((0, 1, 1, 2)))
        }
        self.alone_since = None

    def run(self):
        for at in self.everyone:
            self._carry_out(at)
        for _ in range(MOST_STEPS):
            if all(self.peers[at].result for at in self.present) and self._is_settled():
                return self._judge()
            self._step()
        raise AssertionError("the game is stuck")

    def _is_settled(self):
        """Whether those who are left hold the same, and so have nothing more to tell or write."""
        peers = [self.peers[at] for at in self.present]
        if len({peer.status() for peer in peers}) > 1:
            return False
        for at in self.present:
            self._hear_everyone(at)
        return not self.in_flight and len({peer.status() for peer in peers}) == 1

    def _hear_everyone(self, at):
        for other in set(self.present) - {at}:
            self.peers[at].receive(self.peers[other].status(), self.now, other)
        self._carry_out(at)

    def _leave(self, at):
        """Those who are left wait a while for one who has vanished, and then close the game."""
        peer = self.peers[at]
        how, when = self.leavers.get(at, (None, None))
        is_finishing = peer.view and plays.is_finishing(peer.view.state)
        if how and (peer.entries >= when if when is not None else is_finishing):
            del self.leavers[at]
            if how == "vanish" and len(self.present) > 1:
                self.counts["players who vanished"] += 1
                self.present.remove(at)
                self.alone_since = self.now
            else:
                self.counts["players who gave up"] += 1
                peer.give_up()
        elif self.alone_since and self.now > self.alone_since + self.rng.uniform(0, 100):
            peer.give_up()

    def _step(self):
        rng, at = self.rng, self.rng.choice(self.present)
        self.now += 0.05
        self.peers[at].tick(self.now)
        self._leave(at)
        self._carry_out(at)
        luck = rng.random()
        if luck < 0.01:
            self._split_or_heal()
        elif luck < 0.02:
            with suppress(ValueError):  # past the rate of chat
                self.peers[at].say(f"Step {self.now:.2f}.", self.now)
                self.counts["lines of chat"] += 1
            self._carry_out(at)
        elif luck < 0.3 and self.peers[at].asked:
            self.peers[at].choose(random_move(self.peers[at].view, rng))
            self._carry_out(at)
        elif self.in_flight:
            self._deliver()
        elif luck > 0.7:
            for source, to in permutations(self.present, 2):
                self._post(source, to, self.peers[source].status())

    def _split_or_heal(self):
        pairs = list(map(frozenset, combinations(self.everyone, 2)))
        self.cut = (
            set() if self.cut else set(self.rng.sample(pairs, self.rng.randint(1, len(pairs))))
        )
        self.counts["partitions"] += bool(self.cut)

    def _post(self, source, to, data):
        self.counts["messages"] += 1
        if frozenset((source, to)) in self.cut:
            self.counts["messages lost to partitions"] += 1
        elif self.rng.random() < self.loss:
            self.counts["messages dropped"] += 1
        else:
            self.in_flight.append((source, to, data))

    def _deliver(self):
        which = self.rng.randrange(len(self.in_flight)) if self.rng.random() < self.disorder else 0
        self.counts["messages out of order"] += which > 0
        source, to, data = self.in_flight.pop(which)
        if self.rng.random() < self.echo:
            self.counts["messages repeated"] += 1
            self.in_flight.append((source, to, data))
        self.peers[to].receive(data, self.now, source)
        if to in self.present:
            self._leave(to)
        self._carry_out(to)

    def _carry_out(self, at):
        """Do what the peer asks, unless it is killed part of the way through."""
        events = self.peers[at].drain()
        if at not in self.present:
            return
        dies = bool(self.kills) and self.peers[at].entries >= self.kills[0]
        done = self.rng.randint(0, len(events)) if dies else len(events)
        for event in events[:done]:
            if isinstance(event, Store):
                self.saves[at].append(event.record)
                continue
            self.synced[at] = len(self.saves[at])
            self._witness(event.data)
            for to in targets(event, at, self.peers):
                self._post(at, to, event.data)
        if dies:
            del self.kills[0]
            unsent = 0 < done < len(events) and isinstance(events[done - 1], Store)
            self.counts["restarts between storing and sending"] += unsent
            self._restart(self.present if self.rng.random() < 0.15 else [at])

    def _restart(self, victims):
        self.counts["restarts"] += len(victims)
        self.counts["restarts of all at once"] += len(victims) > 1
        for at in victims:
            if len(victims) == 1 and self.rng.random() < 0.3:
                self._lose_synced_records(at)
            del self.saves[at][self.rng.randint(self.synced[at], len(self.saves[at])) :]
            self.peers[at] = self._boot(at)
        for at in victims:
            self._carry_out(at)

    def _lose_synced_records(self, at):
        """An old copy of the save comes back. By then nothing is still on its way."""
        self.counts["restarts from an old copy of the save"] += 1
        self.synced[at] = min(self.synced[at], max(1, self.synced[at] - self.rng.randint(1, 30)))
        del self.saves[at][self.synced[at] :]
        self.in_flight.clear()
        # A form that reached nobody is gone with the save, and can contradict nothing.
        held = {
            decode(stored)[1]
            for other in self.present
            for stored in self.saves[other]
            if other != at
        }
        if self.revealed.get(at) not in held:
            self.revealed.pop(at, None)
        self.forms = {
            place: body for place, body in self.forms.items() if place[1] != at or body in held
        }

    def _boot(self, at):
        if self.saves[at]:
            peer = Peer.restore(self.saves[at], self.identities[at])
            peer.catch_up_with(other for other in self.everyone if other != at)
            return peer
        return Peer(self.roster, self.identities[at], self.rng.randbytes(32))

    def _witness(self, data):
        if status.is_status(data):
            return
        purpose, body, _signature = decode(data)
        _version, _game, author, *rest = decode(body)
        if purpose == "early seed" or (purpose == "entry" and rest[3] == "seed"):
            self.revealed.setdefault(author, body)
        if purpose == "entry" or (purpose == "chat" and not rest[2]):
            is_new = (purpose, author, rest[0]) not in self.forms
            first_form = self.forms.setdefault((purpose, author, rest[0]), body)
            assert first_form == body, "one place was signed in two forms"
            if is_new and purpose == "entry" and author in self.revealed:
                assert rest[3] in BEFORE_THE_END, "a player moved after sending their seed"

    def _judge(self):
        peers = [self.peers[at] for at in self.present]
        found = {(peer.result.verdict, peer.result.outcome) for peer in peers}
        assert len(found) == 1, found
        [(verdict, outcome)] = found
        someone_left = self.counts["players who gave up"] or len(peers) < len(self.peers)
        assert verdict == "fair" or (verdict == "unfinished" and someone_left), verdict
        judged = self.rng.choice(peers)
        assert audit(judged.log) == judged.result, "the log does not bear the peer out"
        if self.roster.version.closes:
            assert all(peer.result.summary() == judged.result.summary() for peer in peers)
            assert verdict != "fair" or len({peer.log for peer in peers}) == 1, "the logs differ"
            dealt = [peer for peer in peers if peer.view and peer.view.role]
            assert all(judged.result.roles[p.seat] == p.view.role for p in dealt), "a sealed role"
        self.counts["entries"] += judged.entries
        self.counts[f"games {verdict}, {'with' if outcome else 'without'} an outcome"] += 1
        return self.counts


def main(games):
    counts, failed = Counter(), 0
    for number in range(games):
        try:
            counts += Storm(number).run()
        except Exception as error:
            failed += 1
            print(f"game {number} failed: {error!r}", file=sys.stderr)
        if number % 50 == 49:
            print(f"{number + 1} of {games}", file=sys.stderr)
    for what, count in [*sorted(counts.items()), ("games failed", failed)]:
        print(f"{count:9}  {what}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))

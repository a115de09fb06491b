"""A player in a process of their own, who prints each snapshot as a line of JSON.

The argument is a JSON object: the keywords of `join`, and these:

    hold     make no move from this turn on, until told to `go`
    die_at   be killed as the save is synced for this time, so after a write and before its send
    stay     remain at the table when the game is over

Standard input takes `go` and `say TEXT`.
"""

import asyncio
import itertools
import json
import math
import os
import signal
import sys
import threading
import time
from random import Random

from mantis_p2p import join
from mantis_p2p.sitting import Phase
from tests.rules.playing import random_move


def described(snapshot):
    view, result = snapshot.view, snapshot.result
    return {
        "at": time.monotonic(),
        "phase": snapshot.phase.value,
        "players": [player.name for player in snapshot.players],
        "fingerprints": [player.fingerprint for player in snapshot.players],
        "away": [player.name for player in snapshot.players if player.away],
        "watchers": snapshot.watchers,
        "notices": " ".join(snapshot.notices),
        "check_words": snapshot.check_words,
        "chat": [f"{line.speaker.name}: {line.text}" for line in snapshot.chat],
        "turn": view.turn if view and view.ask else 0,
        "role": view and view.role,
        "hand": view and [card.name for card in view.hand],
        "verdict": result and result.verdict,
        "head": result and result.head,
    }


def die_at_sync(number):
    sync, count = os.fsync, itertools.count(1)

    def sync_or_die(descriptor):
        sync(descriptor)
        if next(count) == number:
            os.kill(os.getpid(), signal.SIGKILL)

    os.fsync = sync_or_die


class Probe:
    def __init__(self, place, hold):
        self.place, self.hold, self.rng = place, hold, Random()

    async def play(self, stay):
        shown = None
        while True:
            snapshot = await self.place.changed(shown)
            print(json.dumps(described(shown := snapshot)), flush=True)
            if snapshot.phase in (Phase.OVER, Phase.REFUSED) and not stay:
                return
            self.act()

    def act(self):
        snapshot = self.place.snapshot
        if snapshot.phase is Phase.CONFIRMING:
            self.place.confirm()
        elif snapshot.asked and snapshot.view.turn < self.hold:
            self.place.submit(random_move(snapshot.view, self.rng))

    def obey(self, order):
        if order == "go":
            self.hold = math.inf
            self.act()
        else:
            self.place.say(order.removeprefix("say "))


def take_orders(probe, loop):
    # Unbuffered, or this thread would hold a lock that the interpreter needs in order to exit.
    for line in open(0, "rb", buffering=0, closefd=False):  # noqa: SIM115
        loop.call_soon_threadsafe(probe.obey, line.decode().strip())


async def main(hold=math.inf, die_at=None, stay=False, **options):
    if die_at:
        die_at_sync(die_at)
    async with join(**options) as place:
        probe = Probe(place, hold)
        loop = asyncio.get_running_loop()
        threading.Thread(target=take_orders, args=(probe, loop), daemon=True).start()
        await probe.play(stay)


if __name__ == "__main__":
    asyncio.run(main(**json.loads(sys.argv[1])))

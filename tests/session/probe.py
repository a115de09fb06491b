"""A player in a process of their own, who prints each snapshot as a line of JSON.

The argument is a JSON object: the keywords of `join`, and these:

    hold     make no move from this turn on, until told to `go`
    deaths   a file that lists kinds of entry: on writing any other, list it, and be killed
             between its sync and its send
    stay     remain at the table when the game is over

Standard input takes `go` and `say TEXT`.
"""

import asyncio
import json
import math
import os
import signal
import sys
import threading
import time
from pathlib import Path
from random import Random

from mantis_p2p import join
from mantis_p2p.protocol.author import Author
from mantis_p2p.seat import Phase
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


def die_at_each_new_kind(deaths):
    sync, content = os.fsync, Author.content

    def sync_and_die(descriptor):
        sync(descriptor)
        if not os.readlink(f"/proc/self/fd/{descriptor}").endswith(".part"):  # not yet the save
            os.kill(os.getpid(), signal.SIGKILL)

    def noting_content(author, due, *rest):
        if due.kind not in (kinds := deaths.read_text(encoding="ascii")).split():
            deaths.write_text(f"{kinds} {due.kind}", encoding="ascii")
            os.fsync = sync_and_die
        return content(author, due, *rest)

    Author.content = noting_content


class Probe:
    def __init__(self, seat, hold):
        self.seat, self.hold, self.rng = seat, hold, Random()

    async def play(self, stay):
        shown = None
        while True:
            snapshot = await self.seat.changed(shown)
            print(json.dumps(described(shown := snapshot)), flush=True)
            if snapshot.phase in (Phase.OVER, Phase.REFUSED) and not stay:
                return
            self.act()

    def act(self):
        snapshot = self.seat.snapshot
        if snapshot.phase is Phase.CONFIRMING:
            self.seat.confirm()
        elif snapshot.asked and snapshot.view.turn < self.hold:
            self.seat.submit(random_move(snapshot.view, self.rng))

    def obey(self, order):
        if order == "go":
            self.hold = math.inf
            self.act()
        else:
            self.seat.say(order.removeprefix("say "))


def take_orders(probe, loop):
    # Unbuffered, or this thread would hold a lock that the interpreter needs in order to exit.
    for line in open(0, "rb", buffering=0, closefd=False):  # noqa: SIM115
        loop.call_soon_threadsafe(probe.obey, line.decode().strip())


async def main(hold=math.inf, deaths=None, stay=False, **options):
    if deaths:
        die_at_each_new_kind(Path(deaths))
    async with join(**options) as seat:
        probe = Probe(seat, hold)
        loop = asyncio.get_running_loop()
        threading.Thread(target=take_orders, args=(probe, loop), daemon=True).start()
        await probe.play(stay)


if __name__ == "__main__":
    asyncio.run(main(**json.loads(sys.argv[1])))

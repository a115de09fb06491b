"""Players on the hosts of a test LAN, each a `probe` that can be watched, told and killed."""

import json
import subprocess
import sys
from types import SimpleNamespace

from mantis_p2p import verify
from tests.lan import PATIENCE, until
from tests.session.seats import SHORT

NAMES = ("Ann", "Bob", "Cy", "Di")
MID_GAME = 2


class Laptop:
    def __init__(self, net, host, *, wrapper=(), **options):
        self.net, self.host, self.wrapper = net, host, wrapper
        self.log = net.folder / f"{len(net.processes)}.mantis"
        usual = {"name": NAMES[host - 1], "table": "kitchen", "pack": SHORT, "log": self.log}
        self.options = usual | options
        self.start()

    def start(self, **changes):
        self.options |= changes
        argument = json.dumps(self.options, default=str)
        argv = (*self.wrapper, sys.executable, "-m", "tests.session.probe", argument)
        self.process = self.net.spawn(self.host, *argv, stdin=subprocess.PIPE)

    @property
    def history(self):
        return [SimpleNamespace(**json.loads(line)) for line in self.process.out.split("\n")[:-1]]

    @property
    def now(self):
        return self.sees(lambda s: True, latest=True)

    @property
    def head(self):
        return verify(self.log).head

    def sees(self, condition, *, after=0, latest=False, timeout=PATIENCE):
        """The first snapshot since the time `after` for which `condition` holds."""

        def look():
            ended = self.process.poll() is not None
            history = self.history[-1:] if latest else self.history
            found = next((s for s in history if s.at > after and condition(s)), None)
            assert found or not ended, self.process.report()
            return found

        return until(look, timeout, self.process.report)

    def told(self, words):
        return self.sees(lambda s: words in s.notices)

    def tell(self, order):
        self.process.stdin.write(order.encode() + b"\n")
        self.process.stdin.flush()


def hold(*laptops):
    """Wait until a table that was started with `hold=MID_GAME` stands still."""
    for laptop in laptops:
        laptop.sees(lambda s: s.turn >= MID_GAME and not s.away, latest=True)
    return laptops


def mid_game(net, players, **options):
    hosts = range(1, players + 1)
    return hold(*(Laptop(net, h, players=players, hold=MID_GAME, **options) for h in hosts))


def finish(*laptops, timeout=PATIENCE):
    """Play on to the end, which must be fair and the same for all, on screen and in the logs."""
    for laptop in laptops:
        if "hold" in laptop.options:
            laptop.tell("go")
    ends = [laptop.sees(lambda s: s.verdict, timeout=timeout) for laptop in laptops]
    assert {(end.verdict, end.head) for end in ends} == {("fair", ends[0].head)}
    for laptop in laptops:
        assert "stay" in laptop.options or laptop.process.ends() == 0
    for log in {laptop.log.read_bytes(): laptop.log for laptop in laptops}.values():
        result = verify(log)
        assert (result.verdict, result.head) == ("fair", ends[0].head)

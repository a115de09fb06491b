"""A LAN of network namespaces for one test: `from tests.lan import lan`, then `net = lan(3)`."""

import itertools
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.needs import need, only_on

LANLAB = Path(__file__).with_name("lanlab")
ROOT = Path(__file__).parent.parent
PATIENCE = 120
ON_LINUX = only_on("linux", why="a LAN of network namespaces")
_numbers = itertools.count()


def until(condition, timeout=PATIENCE, why=""):
    """Wait until `condition()` is true, and return its value. `why` may be a callable."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            pytest.fail(f"still false after {timeout} s: {why() if callable(why) else why}")
        time.sleep(0.02)
    return value


class Process(subprocess.Popen):
    """A process whose output goes to files, so that it can be read while it runs."""

    def __init__(self, argv, stem, env, stdin=subprocess.DEVNULL):
        self._out, self._err = stem.with_suffix(".out"), stem.with_suffix(".err")
        with self._out.open("wb") as out, self._err.open("wb") as err:
            super().__init__(argv, stdin=stdin, stdout=out, stderr=err, env=env, cwd=ROOT)

    @property
    def out(self):
        return self._out.read_text(encoding="utf-8", errors="replace")

    @property
    def err(self):
        return self._err.read_text(encoding="utf-8", errors="replace")

    def report(self):
        return f"{self.args}\nexit {self.poll()}\n{self.out[-3000:]}\n{self.err[-3000:]}"

    def says(self, text, timeout=PATIENCE):
        """Wait until `text` is on either output."""
        until(lambda: self.poll() is not None or text in self.out + self.err, timeout, self.report)
        assert text in self.out + self.err, self.report()

    def ends(self, timeout=PATIENCE):
        """Wait for the exit code."""
        until(lambda: self.poll() is not None, timeout, self.report)
        assert "Traceback" not in self.err, self.report()
        return self.returncode

    def finish(self, timeout=PATIENCE):
        """Wait for exit 0, and return the last line of output as JSON."""
        assert self.ends(timeout) == 0, self.report()
        return json.loads(self.out.splitlines()[-1])

    def crash(self):
        self.kill()
        self.wait()


class Lan:
    """Host `i` is 10.77.0.i and fe80::i on eth0, and has a data folder of its own."""

    def __init__(self, hosts, folder):
        self.name = f"t{os.getpid()}_{next(_numbers)}"
        self.folder = folder / self.name
        self.folder.mkdir()
        self.processes = []
        self._lanlab("up", hosts)

    def _lanlab(self, command, *arguments):
        subprocess.run(["bash", LANLAB, command, self.name, *map(str, arguments)], check=True)

    def address(self, host):
        return f"10.77.0.{host}"

    def home(self, host):
        return self.folder / f"home{host}"

    def prefix(self, host):
        """What to put before a command to run it on `host`. The pid stays the command's."""
        return ["bash", str(LANLAB), "run", self.name, str(host)]

    def env(self, host):
        # Compiling every module again at each launch would cost more than the game.
        python = {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": ""}
        return {**os.environ, **python, "MANTIS_HOME": str(self.home(host))}

    def spawn(self, host, *argv, env=None, stdin=subprocess.DEVNULL):
        """Start any command on `host`. It is killed when the test ends."""
        stem = self.folder / f"host{host}-{len(self.processes)}"
        argv = [*self.prefix(host), *map(str, argv)]
        self.processes.append(Process(argv, stem, self.env(host) | (env or {}), stdin))
        return self.processes[-1]

    def start(self, host, *arguments, **options):
        """Start `mantis ARGUMENTS` on `host`."""
        return self.spawn(host, sys.executable, "-m", "mantis_p2p", *arguments, **options)

    def start_mac(self, host, *arguments, **options):
        """As `start`, on an imitated Mac, which has fe80::1 on loopback and no IPv6 mDNS."""
        self._lanlab("nomdns6", host)
        self.sh(host, "ip addr replace fe80::1/64 dev lo nodad")
        return self.spawn(host, sys.executable, "-m", "tests.net.as_mac", *arguments, **options)

    def sh(self, host, script):
        """Run a shell script on `host` to its end, and return its output."""
        argv = [*self.prefix(host), "sh", "-ec", f"PATH=$PATH:/usr/sbin:/sbin\n{script}"]
        return subprocess.run(argv, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

    def cut(self, host):
        self._lanlab("cut", host)

    def unplug(self, host):
        self._lanlab("unplug", host)

    def split(self, *hosts):
        self._lanlab("split", *hosts)

    def isolate(self, *hosts):
        self._lanlab("isolate", *hosts)

    def loss(self, host, percent):
        self._lanlab("loss", host, percent)

    def nomdns(self, host):
        self._lanlab("nomdns", host)

    def heal(self, *hosts):
        self._lanlab("heal", *hosts)

    def close(self):
        for process in self.processes:
            process.crash()
            if process.stdin:
                process.stdin.close()
        self._lanlab("down")


@pytest.fixture
def lan(tmp_path):
    need(sys.platform == "linux" and os.geteuid() == 0, "a test LAN needs root on Linux")
    path = os.environ["PATH"] + ":/usr/sbin:/sbin"
    need(all(shutil.which(tool, path=path) for tool in ("ip", "nft")), "iproute2 and nftables")
    made = []

    def make(hosts):
        made.append(Lan(hosts, tmp_path))
        return made[-1]

    yield make
    for net in made:
        net.close()

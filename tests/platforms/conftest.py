"""Windows laptops on a test LAN: CPython for Windows under Wine, as `tests/winelab` sets it up."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.lan import until
from tests.needs import need

WINESERVER = "/usr/lib/wine/wineserver"
# Wine cannot write to a plain file. After the `exec` the pid is Python's, so that it can be killed.
THROUGH_PIPES = ("bash", "-c", 'exec "$@" > >(cat) 2> >(cat >&2)', "-")
# Wine's console accepts the mode for escape sequences, and then prints them as text.
WITHOUT_VT = """
import runpy, prompt_toolkit.output.windows10 as windows10
windows10.is_win_vt100_enabled = lambda: False
runpy.run_module("mantis_p2p", run_name="__main__", alter_sys=True)"""


class WindowsLaptop:
    def __init__(self, lab, net, host):
        self.net, self.host, self._python = net, host, lab / "winpy"
        # A Wine server serves one prefix, from one namespace. The hosts share only the C: drive.
        prefix = net.folder / f"wine{host}"
        shutil.copytree(lab / "prefix", prefix, symlinks=True, ignore=lambda *_: ["drive_c"])
        (prefix / "drive_c").symlink_to(lab / "prefix" / "drive_c")
        self._env = {"WINEPREFIX": str(prefix), "MANTIS_HOME": self.path(net.home(host))}
        self._run(WINESERVER, "--persistent")
        self._run(self._python, "-c", "")  # Wine's services start here, and so hold no pipe of ours

    def _run(self, *argv):
        process = self.net.spawn(self.host, *argv, env=self._env)
        process.ends()

    @staticmethod
    def path(path):
        return "Z:" + str(path).replace("/", "\\")

    def python(self, *arguments, env=None):
        argv = (*THROUGH_PIPES, self._python, *arguments)
        return self.net.spawn(self.host, *argv, env=self._env | (env or {}))

    def start(self, *arguments, env=None):
        """Start `mantis ARGUMENTS`."""
        return self.python("-m", "mantis_p2p", *arguments, env=env)

    def in_console(self, terminal, *arguments):
        """Start `mantis ARGUMENTS` in a Windows console, which Wine draws on a pseudo-terminal."""
        argv = [*self.net.prefix(self.host), self._python, "-c", WITHOUT_VT, *arguments]
        return terminal(argv=argv, env=self._env)

    @staticmethod
    def finish(process):
        """As `Process.finish`, but the last line may still be in its pipe."""
        assert process.ends() == 0, process.report()
        until(lambda: process.out.endswith("\n"), why=process.report)
        return json.loads(process.out.splitlines()[-1])

    def shut_down(self):
        self._run(WINESERVER, "--kill")


@pytest.fixture
def windows(lan):
    """`windows(net, host)` puts Windows on that host."""
    lab = os.environ.get("MANTIS_WINE")
    need(lab, "MANTIS_WINE, a folder made by tests/winelab")
    made = []

    def make(net, host):
        made.append(WindowsLaptop(Path(lab), net, host))
        return made[-1]

    yield make
    for laptop in made:
        laptop.shut_down()

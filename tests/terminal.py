"""A real pseudo-terminal with a screen to read: `from tests.terminal import terminal`.

term = terminal("play", "--bots", "1")     # or prefix=net.prefix(1), env=net.env(1)
term.sees("Pick your character"); term.press("down", "enter"); term.click("Stay")
"""

import os
import select
import struct
import subprocess
import sys
import time
from pathlib import Path

import pyte
import pytest

ROOT = Path(__file__).parent.parent
PATIENCE = 120
BETWEEN_CLICKS = 1.5
KEYS = {
    "enter": "\r", "escape": "\x1b", "space": " ", "tab": "\t", "backspace": "\x7f",
    "up": "\x1b[A", "down": "\x1b[B", "right": "\x1b[C", "left": "\x1b[D",
    "home": "\x1b[H", "end": "\x1b[F", "pageup": "\x1b[5~", "pagedown": "\x1b[6~", "ctrl-c": "\x03",
    "ctrl-l": "\x0c", "ctrl-z": "\x1a", "alt-backspace": "\x1b\x7f",
}  # fmt: skip
# setsid alone leaves the child with no controlling terminal, and so with no SIGWINCH.
TAKE_TERMINAL = (
    "import fcntl, os, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0);"
    "os.execvp(sys.argv[1], sys.argv[1:])"
)


class Screen(pyte.Screen):
    bells = 0

    def bell(self, *arguments):
        self.bells += 1


class Terminal:
    def __init__(self, argv, size=(80, 24), env=None):
        """Start `argv`. In `env`, a value of None takes a variable away."""
        self.screen = Screen(*size)
        self.raw = b""
        self._lines = {}
        self._clicked_at = -BETWEEN_CLICKS
        self._stream = pyte.ByteStream(self.screen)
        self._master, self._slave = os.openpty()
        self.resize(*size)
        self._modes = self._terminal_modes()
        usual = {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8", "NO_COLOR": None, "COLORFGBG": None}
        usual |= {"COLUMNS": None, "LINES": None}  # or they would overrule the window's size
        usual["PYTHONDONTWRITEBYTECODE"] = None  # or every start would compile the package again
        env = {**os.environ, **usual, **(env or {})}
        self.process = subprocess.Popen(
            [sys.executable, "-S", "-c", TAKE_TERMINAL, *map(str, argv)],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env={name: value for name, value in env.items() if value is not None},
            cwd=ROOT,
            start_new_session=True,
        )

    def read(self, wait=0.0):
        """Take in what the program has written, to the end of a burst."""
        while select.select([self._master], [], [], wait)[0]:
            data = os.read(self._master, 1 << 16)
            self.raw += data
            self._stream.feed(data)
            wait = 0.01

    @property
    def lines(self):
        self.read()
        cells, columns = self.screen.buffer, range(self.screen.columns)
        while self.screen.dirty:
            y = self.screen.dirty.pop()
            self._lines[y] = "".join([cells[y][x].data for x in columns])
        return [self._lines[y] for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    def until(self, condition, timeout=PATIENCE, why="the condition"):
        deadline = time.monotonic() + timeout
        while True:
            ended = self.process.poll() is not None
            self.read()
            if value := condition():
                return value
            if ended or time.monotonic() > deadline:
                pytest.fail(f"waited in vain for {why} (exit {self.process.poll()}):\n{self.text}")
            self.read(0.05)

    def sees(self, *texts, timeout=PATIENCE):
        """Wait until one of `texts` is on the screen, and return it."""
        return self.until(lambda: next((t for t in texts if t in self.text), None), timeout, texts)

    def loses(self, text, timeout=PATIENCE):
        self.until(lambda: text not in self.text, timeout, f"{text!r} to go")

    def type(self, text):
        os.write(self._master, text.encode())

    def press(self, *keys):
        self.type("".join(KEYS.get(key, key) for key in keys))

    def find(self, text):
        """The column and row of the lowest place where `text` stands."""
        self.sees(text)
        row, line = [(y, line) for y, line in enumerate(self.lines) if text in line][-1]
        cells, before = self.screen.buffer[row], line.index(text)
        column = 0
        while before > 0 or not cells[column].data:
            before -= len(cells[column].data)
            column += 1
        return column, row

    def click(self, text):
        """One click. It waits for as long as it could be taken for the second of a double click."""
        self.sees(text)
        time.sleep(max(0, self._clicked_at + BETWEEN_CLICKS - time.monotonic()))
        self.click_at(*self.find(text))

    def click_at(self, column, row):
        self._clicked_at = time.monotonic()
        self.type(f"\x1b[<0;{column + 1};{row + 1}M\x1b[<0;{column + 1};{row + 1}m")

    def scribble(self, text):
        """Write on the screen behind the program's back."""
        os.write(self._slave, text.encode())

    def foreground_job(self):
        return os.tcgetpgrp(self._master)

    def resize(self, columns, rows):
        import fcntl
        import termios

        self.screen.resize(rows, columns)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def ends(self, timeout=PATIENCE):
        """Wait for the exit code, and check that the terminal was left as it was found."""
        self.until(lambda: self.process.poll() is not None, timeout, "the exit")
        self.check_restored()
        return self.process.returncode

    def check_restored(self):
        assert b"Traceback" not in self.raw, self.text
        assert self._terminal_modes() == self._modes
        for mode in (b"1049", b"1000", b"2004"):  # the alternate screen, the mouse, pasting
            assert self.raw.rfind(b"\x1b[?%bh" % mode) <= self.raw.rfind(b"\x1b[?%bl" % mode)
        assert not self.screen.cursor.hidden

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self._slave)

    def _terminal_modes(self):
        import termios

        return termios.tcgetattr(self._slave)[:4]


@pytest.fixture
def terminal():
    """Starts `mantis ARGUMENTS`, `python ARGUMENTS` with `module=None`, or any `argv`.

    A test that asks for this is run only where there are pseudo-terminals: see tests/selection.py.
    """
    opened = []

    def start(*arguments, size=(80, 24), env=None, prefix=(), module="mantis_p2p", argv=None):
        python = [sys.executable, *(["-m", module] if module else [])]
        opened.append(Terminal(argv or [*prefix, *python, *arguments], size, env))
        return opened[-1]

    yield start
    for term in opened:
        term.close()

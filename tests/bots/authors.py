"""Bots written to files, as their authors would, and the `mantis` command to run them."""

import json
import shlex
import subprocess
import sys
import textwrap
import time
from pathlib import Path

from mantis_p2p.rules import read_pack

PATIENCE = 120
BRIEF = Path(__file__).with_name("brief.toml")
BRIEF_PACK = read_pack(BRIEF.read_bytes())
MANTIS = (sys.executable, "-m", "mantis_p2p")


def write(path, text):
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return str(path)


def write_bot(path, *lines):
    """A bot that runs these lines, from line 4 of its file, and then takes the first option."""
    head = ["from mantis_p2p import Bot", "class Mine(Bot):", " def decide(self, view, decision):"]
    body = [f"  {line}" for line in (*lines, "return decision.options[0]")]
    return write(path, "\n".join(head + body))


def start(*words, program=MANTIS, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([*program, *map(str, words)], **pipes | options)


def finish(process):
    try:
        out, err = process.communicate(timeout=PATIENCE)
    finally:
        process.kill()
    assert "Traceback" not in (err or ""), err
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def mantis(*words, **options):
    return finish(start(*words, **options))


def exec_spec(*words):
    """An `exec:` bot that this Python runs."""
    return "exec:" + shlex.join(map(str, (sys.executable, *words)))


def wait_until(condition, patience=PATIENCE):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def result_of(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])

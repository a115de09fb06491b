"""docs/bots.md, followed as an author would: its files are saved and its commands are run."""

import csv
import re
import secrets
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.bots.authors import BRIEF, finish, start

PAGE = (Path(__file__).parents[1] / "docs/bots.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```(\w+)\n(.*?)```", PAGE.partition("## The examples")[0], re.S)


def shape(line):
    """Without figures, since a rounding error in another Python can change a built-in's move."""
    return re.sub(r"[-+]?\d[\d., ]*", "N", " ".join(line.split()))


@pytest.mark.slow
def test_the_guide_leads_from_a_first_bot_to_a_standing_table(tmp_path):
    table, standing, printed, ran = f"test {secrets.token_hex(6)}", None, "", []

    def begin(words):
        if words[0] in ("play", "bot"):
            words = [*words, "--pack", BRIEF]  # for a short game
        if "--table" in words:
            words = [*words, "--table", table, "--interface", "127.0.0.1"]
        process = start(*words, cwd=tmp_path, stdin=subprocess.PIPE)
        process.stdin.write("1\n" * 500 if words[0] == "play" else "")
        return process

    try:
        for language, block in BLOCKS:
            if language == "python":
                (tmp_path / block.split()[1]).write_text(block, encoding="utf-8")
            elif language == "sh":
                for line in block.splitlines():
                    program, *words = shlex.split(line, comments=True)
                    ran.append(f"{program} {words[0]}")
                    if "forever" in words:
                        standing = begin(words)
                    else:
                        done = finish(begin(words))
                        assert done.returncode == 0, (line, done.stderr)
                        printed = done.stdout
            elif block.startswith("Game 1: "):
                line = standing.stdout.readline()
                assert re.fullmatch(r"Game 1: fair \| a \w+ \| \w+ \| first \| .*mantis\n", line)
                assert standing.poll() is None
            else:
                assert set(map(shape, block.splitlines())) <= set(map(shape, printed.splitlines()))
    finally:
        if standing:
            standing.kill()
            standing.communicate()
    assert set(ran) == {f"mantis {each}" for each in ("arena", "play", "replay", "bot", "export")}
    with open(tmp_path / "game.csv", encoding="utf-8-sig", newline="") as file:
        assert "rest.py" in {row["name"] for row in csv.DictReader(file)}

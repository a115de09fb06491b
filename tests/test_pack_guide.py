"""The expansion of docs/packs.md, built by saving its file and running its commands."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

from mantis_p2p import load_pack
from tests.bots.authors import finish, start
from tests.test_bot_guide import shape

PAGE = (Path(__file__).parents[1] / "docs/packs.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```(\w+)\n(.*?)```", PAGE.partition("\n## Modules")[0], re.S)


def shapes(text):
    """Without what fewer games may change."""
    return {shape(re.sub(r"[*%]", "", line)) for line in text.splitlines()}


@pytest.mark.slow
def test_the_guide_leads_from_an_empty_file_to_a_fair_game(tmp_path):
    module, printed = tmp_path / "docks.toml", {}
    for language, block in BLOCKS:
        if language == "toml" and not module.exists():
            module.write_text(block, encoding="utf-8")
        elif language == "toml":
            name = 'name = "Harpoon"\n'
            module.write_text(module.read_text("utf-8").replace(name, name + block), "utf-8")
        elif language == "sh":
            for line in block.splitlines():
                _mantis, *words = shlex.split(line.replace("--games 500", "--games 20"))
                process = start(*words, cwd=tmp_path, stdin=subprocess.PIPE)
                process.stdin.write("1\n" * 1500 if words[0] == "play" else "")
                done = finish(process)
                assert (done.returncode, done.stderr) == (0, ""), line
                printed[words[0]] = done.stdout
        else:
            assert shapes(block) <= shapes(done.stdout)
    assert "\n+ Harpoon " in printed["balance"] and "fair" in printed["verify"]
    assert load_pack(tmp_path / "whole.toml") == load_pack(modules=module)

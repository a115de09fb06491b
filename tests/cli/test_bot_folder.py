"""A saved game's bots come from the folder in which it began, wherever it is resumed."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.bots.authors import BRIEF, exec_spec, finish, start, write

pytestmark = pytest.mark.slow

PYTHON = """
    from helper import WHERE
    from mantis_p2p import Bot
    class Mine(Bot):
        def decide(self, view, decision):
            raise KeyError(f"{where} {{WHERE}} {{open('data').read()}}")
"""
PROGRAM = """
    import sys
    from helper import WHERE
    print(f"{where} {{WHERE}} {{open('data').read()}}", file=sys.stderr)
"""
WRAPPER = "wrapper.bat" if sys.platform == "win32" else "wrapper"
SPECS = {
    "file": ("mine.py", "mine.py"),
    "module": ("mine:Mine", "mine.py"),
    "argument": (exec_spec("program.py"), "program.py"),
    "program": ("exec:" + os.path.join(".", WRAPPER), WRAPPER),
}


@pytest.fixture(autouse=True)
def _folders(tmp_path):
    """Each bot fails at once, and says where its file, its import and its data came from."""
    for where in ("first", "second"):
        (folder := tmp_path / where).mkdir()
        write(folder / "mine.py", PYTHON.format(where=where))
        write(folder / "program.py", PROGRAM.format(where=where))
        write(folder / "helper.py", f"WHERE = {where!r}")
        write(folder / "data", where)
        head = "@echo off" if sys.platform == "win32" else "#!/bin/sh"
        write(folder / WRAPPER, f'{head}\n"{sys.executable}" "{folder / "program.py"}"\n')
        (folder / WRAPPER).chmod(0o755)


def play_in(folder, spec):
    command = ("play", "--plain", "--bot", spec, "--pack", BRIEF)
    process = start(*command, cwd=folder, stdin=subprocess.PIPE)
    process.stdin.write("1\n" * 9)
    done = finish(process)
    assert done.returncode == 1
    return done.stderr


@pytest.mark.parametrize(("spec", "file"), SPECS.values(), ids=SPECS)
def test_another_folders_file_is_never_run(tmp_path, spec, file):
    assert "first first first" in play_in(tmp_path / "first", spec)
    assert "first first first" in play_in(tmp_path / "second", spec)
    (tmp_path / "first" / file).unlink()
    told = play_in(tmp_path / "second", spec)
    assert "second second" not in told
    assert str(tmp_path / "first") in told.replace("\\\\", "\\")  # Python's own words quote it


def test_the_folder_in_which_it_is_resumed_needs_no_such_file(tmp_path):
    play_in(tmp_path / "first", "mine.py")
    assert "first first first" in play_in(tmp_path, "mine.py")


def test_a_folder_that_has_gone_is_named(tmp_path):
    play_in(tmp_path / "first", spec := exec_spec("program.py"))
    shutil.rmtree(tmp_path / "first")
    assert f"{tmp_path / 'first'}, in which its game began, has gone" in play_in(tmp_path, spec)


@pytest.mark.parametrize("spec", ["mine.py", "mine:Mine"])
def test_a_script_loads_them_from_there_too_and_keeps_its_own_working_folder(tmp_path, spec):
    script = f"""if True:
        import asyncio, mantis_p2p.bots
        try: asyncio.run(mantis_p2p.play("random", bots={spec!r}))
        except mantis_p2p.bots.BotError as error: print(error)
    """
    for where in ("first", "second"):
        done = finish(start("-c", script, program=[sys.executable], cwd=tmp_path / where))
        assert f"first first {where}" in done.stdout

import pytest

from mantis_p2p.cli.main import main
from mantis_p2p.storage.data_folder import DataFolder
from tests.needs import POSIX, only_on


@only_on(*POSIX, why="Windows makes up a home for any user")
@pytest.mark.parametrize(
    "command", [["play", "--bots", "1"], ["play"], ["bot", "random"], ["doctor"]]
)
def test_a_folder_in_the_home_of_nobody_is_one_line_and_exit_2(monkeypatch, capsys, command):
    monkeypatch.setenv("MANTIS_HOME", "~nobody1/a")
    assert main([*command, "--interface", "127.0.0.1"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "~nobody1/a is in the home of a user who does not exist" in line


def test_an_identity_that_was_saved_again_by_notepad_gives_the_same_keys(tmp_path):
    folder = DataFolder(tmp_path)
    key = folder.keys_of("Ann", 0)[0].key
    path = tmp_path / "identity"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert folder.keys_of("Ann", 0)[0].key == key

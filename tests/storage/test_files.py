import errno
import os
from types import SimpleNamespace

import pytest

from mantis_p2p.storage import files, journal


@pytest.mark.parametrize("offered", [True, False], ids=["its own disk", "a network drive"])
def test_on_macos_a_save_is_flushed_through_the_drives_cache(tmp_path, monkeypatch, offered):
    calls = []

    def fcntl(_descriptor, command):
        if not offered:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        calls.append(command)

    save = journal.Journal(tmp_path / "save")
    save.append([b"first"], sync=True)
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(files, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC="full"), False)
    monkeypatch.setattr(os, "fsync", lambda _descriptor: calls.append("plain"))
    save.append([b"second"], sync=True)
    assert calls == ["full" if offered else "plain"]

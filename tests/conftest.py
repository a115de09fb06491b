import signal

import pytest
from hypothesis import settings

from tests.lan import lan
from tests.session.seats import room
from tests.terminal import terminal
from tests.ui.report.chromium import browser

__all__ = ["browser", "lan", "room", "terminal"]
pytest_plugins = ["tests.selection"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")
# A run in the background or under nohup ignores these, as would every command that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)  # a handler, unlike SIG_IGN, is not inherited


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """No test touches the user's identity or saves, or depends on their language."""
    monkeypatch.setenv("MANTIS_HOME", str(tmp_path / "mantis-home"))
    monkeypatch.setenv("LANGUAGE", "en")

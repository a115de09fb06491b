"""The two promises: what was written against a release, or stored by it, works with this program.

These tests use only what the release offers, so no change to the source may need a change to them.
"""

import os
import secrets
from pathlib import Path
from typing import NamedTuple

import pytest

from scripts.install_released import python_in
from tests.needs import need


class Released(NamedTuple):
    source: Path
    python: tuple
    """Isolated, so that it imports its own package whatever the folder and the environment."""

    @property
    def mantis(self):
        return (*self.python, "-m", "mantis_p2p")


@pytest.fixture
def released():
    folder = os.environ.get("MANTIS_RELEASED")
    need(folder, "MANTIS_RELEASED, a folder made by scripts/install_released.py")
    return Released(Path(folder, "source"), (str(python_in(Path(folder))), "-I"))


@pytest.fixture
def table():
    """Flags for a table of this test's own, on loopback."""
    return ("--table", f"test {secrets.token_hex(6)}", "--interface", "127.0.0.1")

import secrets

import pytest


@pytest.fixture
def at_table():
    """Flags for a table of this test's own, on loopback."""
    return ("--interface", "127.0.0.1", "--table", f"t{secrets.token_hex(4)}")

"""What a Python bot's own process loads."""

import subprocess
import sys


def test_a_bots_process_does_not_load_asyncio():
    code = (
        "import sys, mantis_p2p.cli.main, mantis_p2p.seat;"
        "from mantis_p2p.bots.hosting import bot_process, bot_server;"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "mantis_p2p.bots.handler" in loaded
    assert "asyncio" not in loaded

"""The real command, with its shuffles rigged: `python -m tests.ui.fullscreen.rigged HOW ARGUMENTS`.

HOW is "cheat", or the path of a gate: the first shuffle is then proved over and over, with a file
GATE.busy to show it, until the gate exists.
"""

import sys
from pathlib import Path

from mantis_p2p.cli.main import main
from mantis_p2p.crypto import shuffle

prove, shuffled = shuffle.prove, shuffle.shuffled


def prove_until_the_gate_opens(*arguments):
    gate = Path(sys.argv[1])
    gate.with_suffix(".busy").touch()
    while not gate.exists():
        prove(*arguments)
    return prove(*arguments)


def with_a_card_doubled(*arguments):
    cards = shuffled(*arguments)
    return [cards[1], *cards[1:]]


if __name__ == "__main__":
    if sys.argv[1] == "cheat":
        shuffle.shuffled, shuffle.holds = with_a_card_doubled, lambda *_: True
    else:
        shuffle.prove = prove_until_the_gate_opens
    sys.exit(main(sys.argv[2:]))

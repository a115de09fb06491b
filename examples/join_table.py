"""Joins a table, plays a game and verifies its log, without the `mantis` command.

Try: python examples/join_table.py kitchen, and beside it: mantis bot steady --table kitchen
"""

import argparse
import asyncio

from walker import Walker

import mantis_p2p

parser = argparse.ArgumentParser(description="Play one game at a table, and verify it.")
parser.add_argument("table")
parser.add_argument("--interface", help="use only the network interface with this address")
args = parser.parse_args()

game = mantis_p2p.play(Walker(), table=args.table, name="Script", interface=args.interface)
last = asyncio.run(game)
print("Players:", [player.name for player in last.players])
print(
    f"I was the {last.view.role}. After {last.view.turn} turns the winner is: {last.result.outcome}"
)

checked = mantis_p2p.verify(last.result.log)
print(f"{checked.verdict}: {checked.reason}")
raise SystemExit(checked.verdict != "fair")

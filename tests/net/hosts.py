"""What a host of a test LAN may run besides a player."""

import sys

from tests.lan import until

TAKE_MDNS_PORT = """
import socket, time
held = socket.socket(socket.AF_INET6, socket.SOCK_DGRAM)
held.bind(("::", 5353))
print("held", flush=True)
time.sleep(600)
"""

_LIST_TABLES = """
import asyncio, time
from mantis_p2p.net import Nearby

async def main():
    async with Nearby() as nearby:
        tables = ()
        print(time.monotonic(), flush=True)
        while True:
            if tables != (tables := await nearby.changed(tables)):
                print(time.monotonic(), *(table.name for table in tables), flush=True)

asyncio.run(main())
"""


def close_firewall(net, host, but_for_mdns=False):
    rules = ['iifname "lo"', "ct state established,related", "meta l4proto ipv6-icmp"]
    rules += ["udp dport 5353"] if but_for_mdns else []
    accepted = "".join(f"{rule} accept; " for rule in rules)
    chain = f"{{ type filter hook input priority 0; policy drop; {accepted}}}"
    net.sh(host, f"nft 'add table inet firewall; add chain inet firewall input {chain}'")


class TableList:
    """The main menu's live list."""

    def __init__(self, net, host, python=(sys.executable,)):
        self.process = net.spawn(host, *python, "-c", _LIST_TABLES)
        until(lambda: self.process.out, why=self.process.report)

    @property
    def changes(self):
        return self.process.out.count("\n") - 1

    def shows(self, *tables):
        """Wait until the list is `tables`, and return since when it has been."""

        def since():
            at, *shown = (self.process.out.splitlines() or ["0 nothing yet"])[-1].split()
            return shown == list(tables) and float(at)

        return until(since, why=self.process.report)

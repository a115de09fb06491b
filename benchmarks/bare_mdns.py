"""zeroconf by the book: `browse` on one host, and then `register ADDRESS` on another."""

import signal
import sys
import time

from zeroconf import ServiceBrowser, ServiceInfo, Zeroconf

SERVICE = "_bare._tcp.local."


def resolve(zeroconf: Zeroconf, service_type: str, name: str, state_change: object) -> None:
    if zeroconf.get_service_info(service_type, name):
        print(f"resolved at {time.monotonic()}", flush=True)


if __name__ == "__main__":
    print(f"began at {time.monotonic()}", flush=True)
    if sys.argv[1] == "browse":
        ServiceBrowser(Zeroconf(), SERVICE, handlers=[resolve])
    else:
        info = ServiceInfo(SERVICE, f"table.{SERVICE}", 1, parsed_addresses=sys.argv[2:])
        Zeroconf().register_service(info)
    signal.pause()

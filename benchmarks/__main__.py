"""Measure us beside each yardstick, and print the ratios. Exits 1 if a target is missed."""

import argparse
import os
import platform
import sys
from importlib import import_module

from benchmarks.figures import HEADING, Effort

PARTS = (
    "shuffling", "sealed", "verifying", "joining", "playouts", "footprint", "growth", "standing",
    "keys",
)  # fmt: skip
ON_A_LAN = {"joining", "footprint", "standing"}


def main(argv: list[str] | None = None, effort: Effort | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"only these: {', '.join(PARTS)}")
    parts = parser.parse_args(argv).parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    if ON_A_LAN & set(parts) and not (sys.platform == "linux" and os.geteuid() == 0):
        others = " ".join(part for part in PARTS if part not in ON_A_LAN)
        parser.error(f"a test LAN needs root on Linux. These parts need none: {others}")

    system = f"{platform.system()} {platform.machine()}"
    print(f"{system}, {os.cpu_count()} cores, Python {platform.python_version()}\n\n{HEADING}")
    missed = False
    for part in parts:
        for figure in import_module(f"benchmarks.{part}").measure(effort or Effort()):
            print(figure, flush=True)
            missed |= figure.missed
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

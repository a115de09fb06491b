"""Run one target under atheris, for so much CPU time, and keep going after a find."""

import argparse
import os
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from random import Random

import atheris

from fuzz import TARGETS

MOST_BYTES = 1 << 16
SLOW = 5.0
"""CPU seconds. An input that takes longer is a find."""


class Campaign:
    def __init__(self, read: Callable[[bytes], str], folder: Path, seconds: float) -> None:
        self._read = read
        self._folder = folder
        self._until = time.process_time() + seconds
        self._outcomes: Counter[str] = Counter()
        self._finds: Counter[str] = Counter()

    def run(self, data: bytes) -> None:
        began = time.process_time()
        try:
            self._outcomes[self._read(data)] += 1
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            name = f"{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}"
            self._keep(name, data, traceback.format_exc())
        if time.process_time() - began > SLOW:
            self._keep("slow", data, f"over {SLOW} s")
        if time.process_time() > self._until:
            executions = self._outcomes.total() + self._finds.total()
            print(f"{executions} executions: {dict(self._outcomes.most_common())}")
            print(f"{len(self._finds)} finds: {dict(self._finds)}", flush=True)
            os._exit(bool(self._finds))  # libFuzzer itself stops only by the wall clock

    def _keep(self, name: str, data: bytes, why: str) -> None:
        self._finds[name] += 1
        if self._finds[name] == 1:
            (self._folder / name).write_bytes(data)
            print(f"FIND {self._folder / name}\n{why}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m fuzz", description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--minutes", type=float, default=10, help="of CPU time (default: 10)")
    parser.add_argument("--out", type=Path, default=Path("fuzz/out"), help="for corpus and finds")
    args = parser.parse_args()

    # The arithmetic has no branches worth exploring, and would run many times slower.
    arithmetic = [f"mantis_p2p.crypto.{name}" for name in ("group", "hashing", "elgamal")]
    with atheris.instrument_imports(include=["mantis_p2p"], exclude=arithmetic):
        target = import_module(f"fuzz.{args.target}")
    from fuzz.memory import remembering
    from fuzz.mutation import mutated

    folder = args.out / args.target
    corpus = folder / "corpus"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(target.seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        return mutated(data, Random(seed), lambda old: atheris.Mutate(old, len(old) + 64))[:most]

    flags = [f"-max_len={MOST_BYTES}", "-timeout=300", f"-artifact_prefix={folder}/"]
    campaign = Campaign(target.read, folder, args.minutes * 60)
    atheris.Setup([sys.argv[0], *flags, str(corpus)], campaign.run, custom_mutator=mutate)
    with remembering():
        atheris.Fuzz()


if __name__ == "__main__":
    main()

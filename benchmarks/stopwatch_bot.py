"""A bot that says when it was first asked. The clock is the same in every process."""

import time

from mantis_p2p import Bot, Decision, Option, View


class Stopwatch(Bot):
    def decide(self, view: View, decision: Decision) -> Option:
        if not view.turn:
            print(f"asked at {time.monotonic()}", flush=True)
        return decision.options[0]

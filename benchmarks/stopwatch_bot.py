"""A bot that says when it is asked. The clock is the same in every process."""

import time

from mantis_p2p import Bot, Decision, Option, View


class Stopwatch(Bot):
    def decide(self, view: View, decision: Decision) -> Option:
        when = "in a turn" if view.turn else "in the set-up"
        print(f"asked {when} at {time.monotonic()}", flush=True)
        return decision.options[0]

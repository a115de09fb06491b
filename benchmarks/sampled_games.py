"""Time `view.sample` with a random play-out. It uses only what the release offers.

    python sampled_games.py PLAYERS SAMPLES

For each seed on its input it plays a random game, and takes so many samples from views along the
way. It prints how many play-outs that made, and their CPU seconds.
"""

import json
import sys
import time
from random import Random

from mantis_p2p import Bot, Decision, Option, View
from mantis_p2p.bots import play_game, play_out

_PLAY_OUTS_A_GAME = 32
"""About. Fewer samples a view means more views."""


class AnyOption(Bot):
    def decide(self, view: View, decision: Decision) -> Option:
        return self.rng.choice(decision.options)


class ViewKeeper(AnyOption):
    def __init__(self, views: list[View]) -> None:
        self.views = views

    def decide(self, view: View, decision: Decision) -> Option:
        if not self.views or view is not self.views[-1]:
            self.views.append(view)
        return super().decide(view, decision)


def time_play_outs(players: int, samples: int, seed: int) -> tuple[int, float]:
    rng = Random(seed)
    views: list[View] = []
    play_game([ViewKeeper(views) for _seat in range(players)], seed=seed)
    views = rng.sample(views, min(len(views), _PLAY_OUTS_A_GAME // samples))
    began = time.process_time()
    for view in views:
        for _sample in range(samples):
            play_out(view.sample(rng), [AnyOption() for _seat in range(players)], rng)
    return len(views) * samples, time.process_time() - began


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(time_play_outs(*map(int, (*sys.argv[1:], line)))), flush=True)

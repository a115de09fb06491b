"""Tries each option in games that it imagines, and takes the one that ends best.

Try: mantis arena examples/searcher.py examples/suspicious.py --games 20
"""

from random import Random

from suspicious import Suspicious

from mantis_p2p.bots import play_out

SEARCHED = ("move", "spend", "main_play", "target", "outcome", "favour")
WORLDS = 8


class _Rehearsal(Suspicious):
    """Takes one given option, and from then on plays by rule of thumb."""

    def __init__(self, first):
        super().__init__()
        self.first = first

    def decide(self, view, decision):
        first, self.first = self.first, None
        return first or super().decide(view, decision)


def rehearse(view, option, seed):
    """1 if this seat wins one imagined game after taking `option`, and 0 if not."""
    rng = Random(seed)
    game = view.sample(rng)  # every hidden card is dealt afresh, to agree with all that was seen
    bots = [_Rehearsal(option if seat == view.seat else None) for seat in range(view.players)]
    outcome = play_out(game, bots, rng).state.outcome
    return outcome == ("assassin" if view.role == "assassin" else "witnesses")


class Searcher(Suspicious):
    def decide(self, view, decision):
        usual = super().decide(view, decision)
        if decision.kind not in SEARCHED or len(decision.options) == 1:
            return usual
        # The same worlds for every option, so that luck of the deal favours none of them.
        seeds = [self.rng.random() for _world in range(WORLDS)]

        def wins(option):
            benefit_of_the_doubt = 1.5 if option == usual else 0
            return sum(rehearse(view, option, seed) for seed in seeds) + benefit_of_the_doubt

        scores = {option: wins(option) for option in decision.options}
        self.note(scores)  # for the replay, if the arena saves this game
        return max(scores, key=scores.get)

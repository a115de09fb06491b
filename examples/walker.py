# Walks on, and throws its cards at the event. Try: mantis arena examples/walker.py random
from mantis_p2p import Bot

LIKED = ("forward", "silent", "play", "card", "event", "hang_up")


class Walker(Bot):
    def decide(self, view, decision):
        liked = [option for option in decision.options if option.kind in LIKED]
        return self.rng.choice(liked or decision.options)

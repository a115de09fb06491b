"""What cards do. A new effect is one entry in `vocabulary.py`."""

from mantis_p2p.rules.effects.registry import EFFECTS, EVENT, Act, Waste, effect, sentence_for
from mantis_p2p.rules.effects.resolution import acts, perform, resolve, targets
from mantis_p2p.rules.effects.vocabulary import HANG_UP

__all__ = [
    "EFFECTS", "EVENT", "HANG_UP", "Act", "Waste", "acts", "effect", "perform", "resolve",
    "sentence_for", "targets",
]  # fmt: skip

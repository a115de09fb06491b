"""The game: state, turn, card effects and views. No cryptography, and no I/O but its own pack."""

from mantis_p2p.errors import PackError
from mantis_p2p.rules.cards import ASSASSIN, SUITS, WINS_WHEN, WITNESS, Card, Effect, Outcome, Pack
from mantis_p2p.rules.decisions import Decision, Draft, Option
from mantis_p2p.rules.engine import RULES_VERSION, answer, start
from mantis_p2p.rules.forecast import Forecast
from mantis_p2p.rules.game import Game, Record, View
from mantis_p2p.rules.kinds import DecisionKind, EffectKind, HappeningKind, OptionKind
from mantis_p2p.rules.legality import check_move, false_claim
from mantis_p2p.rules.needs import (
    TABLE,
    Ask,
    Claim,
    Declare,
    IllegalMove,
    Move,
    Need,
    Open,
    Pass,
    Show,
    Shuffle,
)
from mantis_p2p.rules.packs.reading import (
    MAX_PACK_BYTES,
    decode_pack,
    default_pack,
    load_pack,
    read_pack,
)
from mantis_p2p.rules.state import NO_CARD, NO_FACE, NO_PROMISE, NO_SEAT, NONE, Happening, State

__all__ = [
    "ASSASSIN", "MAX_PACK_BYTES", "NONE", "NO_CARD", "NO_FACE", "NO_PROMISE", "NO_SEAT",
    "RULES_VERSION", "SUITS", "TABLE", "WINS_WHEN", "WITNESS", "Ask", "Card", "Claim", "Decision",
    "DecisionKind", "Declare", "Draft", "Effect", "EffectKind", "Forecast", "Game", "Happening",
    "HappeningKind", "IllegalMove", "Move", "Need", "Open", "Option", "OptionKind", "Outcome",
    "Pack", "PackError", "Pass", "Record", "Show", "Shuffle", "State", "View", "answer",
    "check_move", "decode_pack", "default_pack", "false_claim", "load_pack", "read_pack", "start",
]  # fmt: skip

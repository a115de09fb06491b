"""How a pack plays beside the standard one, and how far each of its changes moves that.

Every pack plays the same deals. A change is measured by playing the pack again without it, since
the results of those who played a card tell more of when it is played than of what it does.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from math import sqrt
from statistics import NormalDist, fmean, median_low, pvariance
from typing import Any

from mantis_p2p.bots.arena.intervals import Z_95
from mantis_p2p.bots.arena.plan import ArenaPlan, Seating
from mantis_p2p.bots.arena.tally import GameEnd
from mantis_p2p.rules import Shuffle, decode_pack
from mantis_p2p.rules.game import Shuffler
from mantis_p2p.rules.packs.undoing import Undone

Json = dict[str, Any]
Run = Sequence[GameEnd]
"""By the deal's number."""

MEASURES: dict[str, Callable[[GameEnd], float | None]] = {
    "witnesses": lambda end: end.outcome == "witnesses" if end.has_assassin else None,
    "assassin": lambda end: end.outcome == "assassin" if end.has_assassin else None,
    "draw": lambda end: end.outcome == "draw" if end.has_assassin else None,
    "escape": lambda end: None if end.has_assassin else end.outcome == "witnesses",
    "last_gasp": lambda end: None if end.has_assassin else end.last_gasp,
    "turns": lambda end: end.turns,
}
"""Each gives None for a game that it is not about. That depends on the deal alone."""
OF_A_CARD = ("witnesses", "assassin", "draw", "escape", "turns")
FEWEST_GAMES = 30
"""With fewer, the normal approximation says too little."""


@dataclass(frozen=True)
class SameDealsPlan(ArenaPlan):
    """Each card draws its own place in a deck, so the cards that two packs share lie alike."""

    cards: bool = False
    ends: bool = True

    def shuffler(self, seating: Seating) -> Shuffler:
        cards, shuffles = decode_pack(self.pack).cards, Counter[tuple[str, int]]()

        def order(need: Shuffle, faces: Sequence[int]) -> Sequence[int]:
            shuffles[pile := (need.pile, need.holder)] += 1
            luck, copies = f"{self.seed} {seating.number} {pile} {shuffles[pile]}", Counter[int]()
            places = []
            for face in faces:
                copies[face] += 1
                places.append(
                    blake2b(f"{luck} {copies[face]} {cards[face].name}".encode()).digest()
                )
            return sorted(range(len(faces)), key=places.__getitem__)

        return order


def compare(standard: Run, pack: Run) -> Json:
    return {name: _shift(name, standard, pack, Z_95) for name in MEASURES} | {
        "median_turns": {
            name: median_low(end.turns for end in run)
            for name, run in (("before", standard), ("after", pack))
        }
    }


def rank(pack: Run, without: Sequence[tuple[Undone, Run]]) -> list[Json]:
    """The change that moved the game most comes first."""
    # Wide enough that chance alone marks any change at all in only one run of twenty.
    z = NormalDist().inv_cdf(1 - 0.025 / (len(OF_A_CARD) * max(1, len(without))))
    rows: list[Json] = []
    for undone, run in without:
        shifts = {name: _shift(name, run, pack, z) for name in OF_A_CARD}
        beyond_chance = any(map(is_beyond_chance, shifts.values()))
        rows.append(
            {"changes": changes(undone), "size": _size(shifts), "moved": beyond_chance, **shifts}
        )
    return sorted(rows, key=lambda row: -row["size"])


def is_beyond_chance(shift: Json | None) -> bool:
    if shift is None or shift["games"] < FEWEST_GAMES:
        return False
    return bool(shift["interval"][0] > 0 or shift["interval"][1] < 0)


def changes(undone: Undone) -> list[Json]:
    return [{"card": each.card, "change": each.change} for each in undone.differences]


def _size(shifts: dict[str, Json | None]) -> float:
    """In points: the games with an assassin, those with none, and a point for each turn."""
    far = {name: abs(shift["difference"]) if shift else 0.0 for name, shift in shifts.items()}
    with_assassin = max(far["witnesses"], far["assassin"], far["draw"])
    return round(100 * (with_assassin + far["escape"]) + far["turns"], 2)


def _shift(name: str, before: Run, after: Run, z: float) -> Json | None:
    measure = MEASURES[name]
    pairs = [
        (old, new)
        for old, new in zip(map(measure, before), map(measure, after), strict=True)
        if old is not None and new is not None
    ]
    if not pairs:
        return None
    moves = [float(new - old) for old, new in pairs]
    # With one move each way added, so that few games, or none that differ, do not look exact.
    margin = z * sqrt(pvariance([*moves, -1.0, 1.0]) / len(moves))
    mean = fmean(moves)
    return {
        "games": len(pairs),
        "before": round(fmean(old for old, _new in pairs), 5),
        "after": round(fmean(new for _old, new in pairs), 5),
        "difference": round(mean, 5),
        "interval": [round(mean - margin, 5), round(mean + margin, 5)],
    }

"""Fit what `detective` knows, and write it to mantis_p2p/bots/builtin/experience.json.

    python -m benchmarks.train

It plays `steady` and `Sly` against each other, with slips and whims thrown in. First it weighs the
clues (a conditional logit of who the assassin is), in rounds: each round's assassin hides from the
last round's weights, and the fit is to all rounds so far. Then it learns the worth of positions by
TD(lambda) (Sutton, 1988).

It needs numpy. Run it after a change to the pack or to `steady`.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random

import numpy as np

from mantis_p2p.bots.builtin import experience
from mantis_p2p.bots.builtin.sly import Sly
from mantis_p2p.bots.builtin.steady import MainPlay, Steady
from mantis_p2p.bots.builtin.suspicion import RULES_OF_THUMB, Suspicion
from mantis_p2p.bots.handler import Handler
from mantis_p2p.rules import ASSASSIN, NONE, Decision, Game, Option, Pack, View, default_pack

UNFITTED = ("attack", "revenge", "sabotage", "lie", "silence", "broken_promise", "stay", "hang_up")
"""Clues that bots seldom give, but people do. They keep their weights by rule of thumb."""
CAPPED = {"take_weapon": 0.8}
"""Among bots only an assassin does this. A fitted weight would hang a person for doing it once."""
ROUNDS = 3
RIDGE = 40.0
HIDDEN = 16
LAMBDA = 0.7
EPOCHS = 30
BATCH = 256


class Wayward(Steady):
    """Strays from `steady`'s path, so that the positions and clues off it are learnt too."""

    whim = 0.0

    def strikes(self, view: View, plan: MainPlay) -> bool:
        if self.rng.random() < self.whim:
            return bool(plan.kill) and not super().strikes(view, plan)
        return super().strikes(view, plan)

    def decide(self, view: View, decision: Decision) -> Option:
        often = {"outcome": 0.5, "draw": 0.3, "spend": 0.5, "move": 0.1}.get(decision.kind, 0)
        if self.rng.random() < often * self.whim:
            return self.rng.choice(decision.options)
        return super().decide(view, decision)


class WaywardSly(Wayward, Sly):
    pass


class Counting(Suspicion):
    def __init__(self, players: int) -> None:
        super().__init__(players)
        self.counts: list[Counter[str]] = [Counter() for _seat in range(players)]

    def note(self, seat: int, clue: str, amount: float = 1.0) -> None:
        super().note(seat, clue, amount)
        self.counts[seat][clue] += amount


def deal(pack: Pack, seed: str) -> tuple[Game, int, Random]:
    rng = Random(seed)
    players = rng.choice((2, 2, 3))
    game = Game.new(pack, players, rng, rng.randrange(players))
    roles = [game.face(card) for card in game.state.roles]
    return game, roles.index(ASSASSIN) if ASSASSIN in roles else NONE, rng


def turns(game: Game, rng: Random, clues: Mapping[str, float], sly: list[bool]) -> Iterator[None]:
    """Play a game, pausing as each turn begins. The seats that are `sly` know the `clues`."""
    handlers = []
    for knows in sly:
        bot = WaywardSly() if knows else Wayward()
        bot.rng, bot.whim, bot.clues = rng, rng.choice((0.0, 0.0, 0.1, 0.3)), clues
        handlers.append(Handler(bot, rng))
    turn = 0
    while ask := game.ask:
        if game.state.turn > turn:
            turn = game.state.turn
            yield
        game.play(*[handlers[seat].move(game.view(seat)) for seat in ask.seats])


def weigh_clues(pack: Pack, games: int) -> dict[str, float]:
    seen, culprits, clues = [], [], RULES_OF_THUMB
    for lap in range(ROUNDS):
        for number in range(games // ROUNDS):
            game, assassin, rng = deal(pack, f"clues {lap} {number}")
            reading = Counting(game.state.players)
            sly = [lap > 0 and seat == assassin for seat in range(game.state.players)]
            for _turn in turns(game, rng, clues, sly):
                reading.update(game.view(None))
                if any(counts["attack"] for counts in reading.counts):
                    break
                seen.append([counts.copy() for counts in reading.counts])
                culprits.append(assassin)
        clues = fit_clues(seen, culprits)
    return clues


def fit_clues(seen: list[list[Counter[str]]], culprits: list[int]) -> dict[str, float]:
    fixed = {clue: RULES_OF_THUMB[clue] for clue in (*UNFITTED, "proved")} | CAPPED
    names = sorted({clue for table in seen for counts in table for clue in counts} - set(fixed))
    # A row for each of three seats, and a last one, of zeros, for no assassin.
    clues, given = np.zeros((len(seen), 4, len(names))), np.zeros((len(seen), 4))
    for index, table in enumerate(seen):
        given[index, len(table) : 3] = -np.inf
        for seat, counts in enumerate(table):
            clues[index, seat] = [counts[name] for name in names]
            given[index, seat] = sum(weight * counts[clue] for clue, weight in fixed.items())
    weights, truth = np.zeros(len(names)), clues[np.arange(len(seen)), culprits]
    for _newton_step in range(12):
        odds = np.exp(clues @ weights + given)
        chances = odds / odds.sum(1, keepdims=True)
        expected = np.einsum("ns,nsk->nk", chances, clues)
        spread = (clues - expected[:, None]).reshape(-1, len(names))
        curve = (spread * chances.reshape(-1, 1)).T @ spread + RIDGE * np.eye(len(names))
        weights += np.linalg.solve(curve, (truth - expected).sum(0) - RIDGE * weights)
    return fixed | dict(zip(names, weights.round(2).tolist(), strict=True))


def gather_walks(
    pack: Pack, games: int, clues: Mapping[str, float]
) -> dict[str, list[tuple[np.ndarray, float]]]:
    """For each plight, every seat's positions through a game, and how that game ended for it."""
    walks = defaultdict(list)
    for number in range(games):
        game, assassin, rng = deal(pack, f"positions {number}")
        seats = range(game.state.players)
        readings = Suspicion(len(seats)), Suspicion(len(seats), clues)
        positions: list[list[list[float]]] = [[] for _seat in seats]
        sharp, hidden = rng.random() < 0.5, rng.random() < 0.5
        for _turn in turns(game, rng, clues, [hidden if s == assassin else sharp for s in seats]):
            for reading in readings:
                reading.update(game.view(None))
            for seat in seats:
                positions[seat].append(experience.describe(game.view(seat), assassin, readings))
        for seat in seats:
            reward = experience.reward(str(game.state.outcome), seat == assassin)
            walk = np.array(positions[seat], np.float32)
            walks[experience.plight(seat, assassin)].append((walk, reward))
    return walks


def fit_judge(walks: list[tuple[np.ndarray, float]]) -> dict[str, list[float]]:
    rng = np.random.default_rng(0)
    positions = np.concatenate([walk for walk, _reward in walks])
    inputs = np.hstack([positions, np.ones((len(positions), 1))])
    targets = np.concatenate([np.full(len(walk), reward) for walk, reward in walks])
    to_go = np.concatenate([np.arange(len(walk))[::-1] for walk, _reward in walks])
    layers = [rng.normal(0, 0.15, (HIDDEN, inputs.shape[1])), rng.normal(0, 0.15, HIDDEN + 1)]
    pace, scale = [0 * layer for layer in layers], [0 * layer + 1e-4 for layer in layers]

    def forward(batch: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        hidden = np.hstack([np.tanh(batch @ layers[0].T), np.ones((len(batch), 1))])
        return hidden, 1 / (1 + np.exp(-hidden @ layers[1]))

    for epoch in range(EPOCHS):
        rate = 0.006 * (1 - epoch / EPOCHS)
        for batch in np.array_split(rng.permutation(len(inputs)), 1 + len(inputs) // BATCH):
            hidden, worth = forward(inputs[batch])
            error = (worth - targets[batch]) / len(batch)
            back = np.outer(error, layers[1][:-1]) * (1 - hidden[:, :-1] ** 2)
            for index, slope in enumerate((back.T @ inputs[batch], error @ hidden)):  # AdamW
                pace[index] += 0.1 * (slope - pace[index])
                scale[index] += 0.01 * (slope**2 - scale[index])
                layers[index] -= rate * (pace[index] / np.sqrt(scale[index] + 1e-12))
                layers[index] *= 1 - 0.05 * rate
        worth = forward(inputs)[1]
        for steps in range(1, to_go.max() + 1):
            (at,) = np.nonzero(to_go == steps)
            targets[at] = (1 - LAMBDA) * worth[at + 1] + LAMBDA * targets[at + 1]
    return {"hidden": layers[0].round(3).tolist(), "output": layers[1].round(3).tolist()}


def train(pack: Pack, games: int) -> str:
    clues = weigh_clues(pack, games // 3)
    walks = gather_walks(pack, games, clues)
    judges = {plight: fit_judge(walks[plight]) for plight in sorted(walks)}
    text = json.dumps({"format": experience.FORMAT, "clues": clues, "judges": judges})
    return text.replace("], ", "],\n").replace("}, ", "},\n") + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=12000, help="games to learn positions from")
    parser.add_argument("--out", type=Path, default=Path(experience.__file__).with_suffix(".json"))
    arguments = parser.parse_args()
    arguments.out.write_text(train(default_pack(), arguments.games), encoding="utf-8")


if __name__ == "__main__":
    main()

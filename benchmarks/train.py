"""Train the built-in bots, and write mantis_p2p/bots/builtin/experience.json.

    python -m benchmarks.train

Each generation, `steady` plays itself, its past selves, the released `steady`, the scripted styles
and an exploiter for each role. Its policy then moves towards what won, less a price on each deed
that showed its role and on each innocent killed, and the clues are weighed again by how each role
acted. Last, `detective` learns how each role plays, and the worth of positions, from games between
players of many kinds. `--generations 0` does only that, for the stored policy.

It needs numpy and the git history. Any --jobs or --scheduler plays the same games.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from tqdm import tqdm

from benchmarks.league.games import Mapper, add_worker_flags, workers
from benchmarks.training.field import Studied, study
from benchmarks.training.judges import fit_judge
from benchmarks.training.league import League
from benchmarks.training.roles import fit_roles
from mantis_p2p.bots.builtin import experience
from mantis_p2p.bots.builtin.policy import Policy

STORED = Path(experience.__file__).with_name("experience.json")


def train_policy(
    seed: int, generations: int, pairs: int, mapper: Mapper
) -> tuple[Policy, Mapping[str, float]]:
    if not generations:
        stored = json.loads(STORED.read_bytes())
        return experience.policy_in(stored), stored["clues"]
    league = League(seed)
    for number in range(generations):
        done = number / generations
        line = league.train(pairs, 0.12 - 0.06 * done, mapper)
        print(f"Generation {number + 1}: {line}", flush=True)
    last = 1 + generations // 4
    return Policy(league.witness.settled(last), league.assassin.settled(last)), league.clues


def train_detective(games: Iterable[Studied]) -> dict[str, object]:
    turns, walks = [], defaultdict(list)
    for game in games:
        turns += [game.turns] if game.turns else []
        for plight, walk, earned in game.walks:
            walks[plight].append((walk, earned))
    judges = {plight: fit_judge(walks[plight]) for plight in sorted(walks)}
    return {"judges": judges, "roles": fit_roles(turns)}


def train(options: argparse.Namespace, mapper: Mapper) -> str:
    policy, clues = train_policy(options.seed, options.generations, options.pairs, mapper)
    seeds = [f"{options.seed} studied {number}" for number in range(options.games)]
    games = mapper(partial(study, policy=policy, clues=clues), seeds)
    learnt = {
        "witness": policy.witness._asdict(),
        "assassin": policy.assassin._asdict(),
        "clues": clues,
        **train_detective(tqdm(games, total=len(seeds), leave=False, disable=None)),
    }
    return json.dumps(learnt).replace("], ", "],\n").replace("}, ", "},\n") + "\n"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--generations", type=int, default=8)
    parser.add_argument("--pairs", type=int, default=1000, help="of games, in a generation")
    parser.add_argument("--games", type=int, default=60_000, help="that detective learns from")
    parser.add_argument("--out", type=Path, default=STORED)
    add_worker_flags(parser)
    options = parser.parse_args(arguments)
    if options.generations < 0 or options.pairs < 10 or options.games < 50:
        parser.error(
            "--generations must be at least 0, --pairs at least 10, and --games at least 50"
        )
    with workers(options) as mapper:
        text = train(options, mapper)
    options.out.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()

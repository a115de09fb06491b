"""Train the built-in bots, and write mantis_p2p/bots/builtin/experience.json.

    python -m benchmarks.train

Each generation, `steady` plays itself, its past selves, the released `steady`, the scripted styles
and an exploiter for each role. Its policy then moves towards what won, less a price on each deed
that showed its role and on each innocent killed, and the clues are weighed again by how each role
acted. Last, `detective` learns the worth of positions from the league's games.

It needs numpy and the git history. Any --jobs or --scheduler plays the same games.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from benchmarks.league.games import Mapper, add_worker_flags, workers
from benchmarks.training.judges import fit_judge
from benchmarks.training.league import League
from mantis_p2p.bots.builtin import experience
from mantis_p2p.bots.builtin.policy import Policy


def train(seed: int, generations: int, pairs: int, mapper: Mapper) -> str:
    league = League(seed)
    for number in range(generations):
        done = number / generations
        line = league.train(pairs, 0.12 - 0.06 * done, mapper)
        print(f"Generation {number + 1}: {line}", flush=True)
    last = 1 + generations // 4
    policy = Policy(league.witness.settled(last), league.assassin.settled(last))
    learnt = {
        "witness": policy.witness._asdict(),
        "assassin": policy.assassin._asdict(),
        "clues": league.clues,
        "judges": {plight: fit_judge(walks) for plight, walks in sorted(league.walks.items())},
    }
    return json.dumps(learnt).replace("], ", "],\n").replace("}, ", "},\n") + "\n"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--generations", type=int, default=8)
    parser.add_argument("--pairs", type=int, default=1000, help="of games, in a generation")
    parser.add_argument("--out", type=Path, default=Path(experience.__file__).with_suffix(".json"))
    add_worker_flags(parser)
    options = parser.parse_args(arguments)
    if options.generations < 1 or options.pairs < 10:
        parser.error("--generations must be at least 1, and --pairs at least 10")
    with workers(options) as mapper:
        text = train(options.seed, options.generations, options.pairs, mapper)
    options.out.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()

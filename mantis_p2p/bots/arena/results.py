"""What a run found, as the JSON that docs/arena.md describes. The tables are drawn from it too."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from mantis_p2p.bots.arena import intervals
from mantis_p2p.bots.arena.plan import ArenaPlan
from mantis_p2p.bots.arena.ratings import rate
from mantis_p2p.bots.arena.tally import Tally
from mantis_p2p.rules import Card, decode_pack

ROLES = ("witness", "assassin")

Json = dict[str, Any]


def summarize(plan: ArenaPlan, tally: Tally, seconds: float) -> Json:
    pack = decode_pack(plan.pack)
    outcomes: Counter[tuple[bool, str]] = Counter()
    for match, games in tally.matches.items():
        outcomes[match.assassin is not None, match.outcome] += games
    return {
        "games": tally.games,
        "deals": tally.games // plan.games_a_deal,
        "decisions": tally.decisions,
        "seconds": round(seconds, 3),
        "median_turns": tally.median_turns,
        "with_assassin": {o: outcomes[True, o] for o in ("witnesses", "assassin", "draw")},
        "without_assassin": {o: outcomes[False, o] for o in ("witnesses", "nobody")},
        "bots": [_bot(plan, tally, bot) | rated for bot, rated in enumerate(_ratings(plan, tally))],
        "head_to_head": _head_to_head(tally),
        "differences": [_compared(tally, bot) for bot in range(1, plan.games_a_deal)],
        "cards": [_card(plan, tally, card) for card in pack.cards if tally.drawn_in[card.face]],
        "players": plan.players,
        "seed": plan.seed,
        "pack": pack.digest.hex(),
        "role": plan.role,
        "against": plan.factories[-1].spec if plan.paired else None,
    }


def _bot(plan: ArenaPlan, tally: Tally, bot: int) -> Json:
    return {
        "name": plan.factories[bot].spec,
        "label": plan.labels[bot],
        **{
            f"as_{role}": {"games": tally.seats[bot, role], "wins": tally.wins[bot, role]}
            for role in ROLES
        },
        "first_lost": _examples(tally, bot, "lost"),
    }


def _ratings(plan: ArenaPlan, tally: Tally) -> list[Json]:
    bots = len(plan.factories)
    if bots == 1 or plan.role:  # in one role only, its skill cannot be told from the role's luck
        return [dict.fromkeys(("rank", "rating", "rating_interval"))] * bots
    rounded = [[round(each, 1) for each in rating] for rating in rate(tally.matches, bots)]
    return [
        {
            "rank": 1 + sum(other[0] > points for other in rounded),
            "rating": points,
            "rating_interval": interval,
        }
        for points, *interval in rounded
    ]


def _head_to_head(tally: Tally) -> list[Json]:
    met: dict[tuple[int, int], Counter[str]] = {}
    for match, games in tally.matches.items():
        if match.assassin is not None:
            for witness in set(match.witnesses):
                met.setdefault((match.assassin, witness), Counter())[match.outcome] += games
    return [
        {
            "assassin": assassin,
            "witness": witness,
            "games": outcomes.total(),
            "assassin_wins": outcomes["assassin"],
            "witness_wins": outcomes["witnesses"],
        }
        for (assassin, witness), outcomes in sorted(met.items())
    ]


def _compared(tally: Tally, bot: int) -> Json:
    return {
        "bot": bot,
        **_difference(tally, bot, ROLES),
        **{f"as_{role}": _difference(tally, bot, [role]) for role in ROLES},
        "first_better": _examples(tally, bot, "better"),
        "first_worse": _examples(tally, bot, "worse"),
    }


def _difference(tally: Tally, bot: int, roles: Sequence[str]) -> Json:
    deals, better, worse = (
        sum(counts[bot, role] for role in roles)
        for counts in (tally.seats, tally.better, tally.worse)
    )
    interval = [round(end, 5) for end in intervals.paired(better, worse, deals)]
    return {
        "deals": deals,
        "better": better,
        "worse": worse,
        "difference": round((better - worse) / deals, 5) if deals else None,
        "interval": interval if deals else None,
    }


def _card(plan: ArenaPlan, tally: Tally, card: Card) -> Json:
    by_role = {
        f"as_{role}": {
            "held_by": tally.held_by[card.face, role] if plan.hands else None,
            "played_by": tally.played_by[card.face, role],
            "wins": tally.won_by[card.face, role],
        }
        for role in ROLES
    }
    return {
        "name": card.name,
        "drawn_in": tally.drawn_in[card.face],
        "played_in": tally.played_in[card.face],
        **{name: sum(each[name] for each in by_role.values()) for name in ("played_by", "wins")},
        **by_role,
    }


def _examples(tally: Tally, bot: int, kind: str) -> list[int]:
    return [number + 1 for number in tally.examples.get((bot, kind), ())]

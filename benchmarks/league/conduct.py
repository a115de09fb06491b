"""What each player was seen to do before the first open attack, and what of it shows a role."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from mantis_p2p.bots.builtin.experience import is_attack
from mantis_p2p.rules import NO_FACE, NO_SEAT, Happening, State, View

COMMON = 0.05
"""A tell is in at least this share of the assassin's games."""
_TIMES = (2, 3, 4, 6, 8, 12)
_EARLY = (1, 3)
"""Rounds of the table."""
_LONG = (4, 7)
_CHOSEN = ("play", "discard", "conserve", "nothing", "no_room")
_OWN_DOING = (*_CHOSEN, "stay", "spend", "take", "hang_up", "card", "need_not_met", "out_of_reach")
_DONE_TO_ANOTHER = ("heal", "cover", "cure", "disarm")


class Tell(NamedTuple):
    deed: str
    assassin: float
    witness: float
    """The share of each role's games in which it is seen."""
    games: tuple[float, float]
    """How many there were of each."""

    @property
    def samples(self) -> Iterator[tuple[float, float]]:
        return zip((self.assassin, self.witness), self.games, strict=True)

    @property
    def ratio(self) -> float:
        return self.assassin / self.witness


def calm(state: State) -> Sequence[Happening]:
    """The happenings before the main play or last gasp in which one player first harms another."""
    start = 0
    for place, happening in enumerate(state.happenings):
        if happening.kind in ("event", "promise", "last_gasp"):
            start = place + 1
        if is_attack(happening):
            return state.happenings[:start]
    return state.happenings


def conduct(view: View, said: Iterable[tuple[int, int, str]] = ()) -> list[frozenset[str]]:
    """For each seat. `said` has the happenings before each line, its speaker and its gist."""
    happenings = calm(view.state)
    counts: list[Counter[str]] = [Counter() for _seat in range(view.players)]
    found: list[set[str]] = [set() for _seat in counts]
    rounds = 0
    for rounds, seat, deed in _deeds(view, happenings):
        counts[seat][deed] += 1
        found[seat].update([f"{deed}, by round {last}" for last in _EARLY if rounds <= last])
    for place, seat, gist in said:
        counts[seat][f"says {gist}"] += place < len(happenings)
    for seen, times in zip(found, counts, strict=True):
        for deed, count in (+times).items():
            seen.update([deed, *[f"{deed}, {least} times" for least in _TIMES if count >= least]])
        for deed in _EXPECTED:
            if not times[deed]:
                seen.update([f"not {deed} in {least} rounds" for least in _LONG if rounds > least])
    return list(map(frozenset, found))


_EXPECTED = (
    *("conserve", "discard", "take", "damage", "promises some", "heal another", "heal self"),
    *("plays hunter", "plays granite", "plays amber", "takes the harm", "cover another"),
)
"""Deeds whose absence is looked at too."""


def _deeds(view: View, happenings: Sequence[Happening]) -> Iterator[tuple[int, int, str]]:
    """The round, the seat and the deed, each deed in several degrees of detail."""
    cards, rounds, story = view.pack.cards, 0, NO_FACE
    pawns, promised = [0] * view.players, {}
    claims = {claim.card: claim.faces for claim in view.state.claims}
    for kind, seat, other, face, amount, hidden in happenings:
        name, deeds = "" if face == NO_FACE else cards[face].name, []
        if kind == "turn":
            rounds, story, promised = (amount - 1) // view.players + 1, NO_FACE, {}
        elif kind in ("forward", "back"):
            pawns[seat] += amount if kind == "forward" else -amount
        elif kind in _OWN_DOING:
            deeds = [kind, f"{kind} {name or amount}"]
            if kind == "card":
                deeds.append(f"plays {cards[face].suit}")
            elif kind in ("take", "conserve"):
                deeds.append(f"{kind} {cards[face].suit}")
            elif kind == "stay":
                lead = pawns[seat] - min(pawns[:seat] + pawns[seat + 1 :])
                deeds += [f"stay on road {pawns[seat]}", f"stay, {lead} ahead"]
        elif kind in ("brief", "promise"):
            promised[seat], deeds = (
                amount,
                [f"promises {amount}"] + ["promises some"] * (amount > 0),
            )
            if kind == "brief":
                story = face
                deeds += [f"states {name}", f"states {name}, promising {amount}"] * bool(name)
        elif kind == "damage":
            promised[seat] = promised.get(seat, 0) - amount
            deeds = ["damage", f"damage {amount}"]
        elif kind == "aim":
            whom = "itself" if other == seat else "the event" if other < 0 else "another"
            deeds = [f"aims {name} at {whom}"]
        elif kind in _DONE_TO_ANOTHER and other != NO_SEAT:
            seat, deeds = other, [f"{kind} {'self' if seat == other else 'another'}"]
        elif kind in ("outcome", "averted"):
            told = name or ("nothing" if story == NO_FACE else f"a stated {cards[story].name}")
            ending = "averted"
            if kind == "outcome":
                outcome = view.pack.outcomes[amount]
                ending = f"outcome {amount} ({outcome.active}/{outcome.partner})"
                passed = outcome.who == "partner" or outcome.partner > outcome.active
                whose = "passes on the harm" if passed else "takes the harm"
                deeds = [ending, whose, f"{whose}, {'Seen' if name else 'Unseen'}"]
                for debtor, owed in promised.items():
                    if owed > 0:
                        yield rounds, debtor, "breaks a promise"
            deeds.append(f"{told}: {ending}")
            if story != NO_FACE and story not in claims.get(hidden[0], (story,)):
                deeds.append("is caught in a lie")
        for deed in deeds:
            yield rounds, seat, deed


class Tally:
    """How often each role shows each deed. Weights may fade, so that old games count for less."""

    def __init__(self) -> None:
        self.games = dict.fromkeys(("assassin", "witness", "hunted witness"), 0.0)
        self.shown: dict[str, Counter[str]] = {role: Counter() for role in self.games}

    def add(self, deeds: frozenset[str], is_assassin: bool, has_assassin: bool) -> None:
        roles = ["assassin"] if is_assassin else ["witness", "hunted witness"][: 1 + has_assassin]
        for role in roles:
            self.games[role] += 1
            self.shown[role].update(deeds)

    def fade(self, share: float) -> None:
        for role, shown in self.shown.items():
            self.games[role] *= share
            self.shown[role] = Counter({deed: share * times for deed, times in shown.items()})

    def tells(self, common: float = COMMON) -> list[Tell]:
        """The plainest first. A witness's share is the lower of that in all games and that in
        games with an assassin, and half a game is added so that it is never 0."""
        found = []
        for deed, times in self.shown["assassin"].items():
            if (share := times / self.games["assassin"]) >= common:
                innocent, games = min(
                    ((self.shown[role][deed] + 0.5) / (self.games[role] + 0.5), self.games[role])
                    for role in ("witness", "hunted witness")
                )
                found.append(Tell(deed, share, innocent, (self.games["assassin"], games + 0.5)))
        return sorted(found, key=lambda tell: (-tell.ratio, tell.deed))

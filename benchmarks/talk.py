"""Measure the built-in bots' table talk, and rewrite its table in docs/opponents.md.

    python -m benchmarks.talk

Seat 0 stands for a person: it plays as `steady` does, and puts questions and requests at random to
the bots in the other seats. Each bot has a twin, which is shown the same with the other role.

It needs numpy.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random

import numpy as np
from tqdm import tqdm

from benchmarks.league.games import deal
from benchmarks.tables import DOCS, MISSED, Row, margin, rewrite, table
from benchmarks.training.clues import Counting
from mantis_p2p.bots import Bot, Detective, Steady
from mantis_p2p.bots.handler import Handler
from mantis_p2p.rules import SUITS, Game, View
from mantis_p2p.rules.forecast import most_damage
from mantis_p2p.seat import Player
from mantis_p2p.talk import Statement, delivered, parse, spell
from mantis_p2p.talk.sensible import OFFERS, REQUESTS, playing_with

PAGE = DOCS / "opponents.md"
BOTS = {"steady": Steady, "detective": Detective}
PERSON = 0
CHATTY = 0.15
"""The chance of a question before each move of the game."""
QUESTIONS = ("ask_suspect", "ask_why", "ask_move", "ask_event", "claim_witness", "greet")
FOLDS = 5
RIDGE = 10.0


class Person(Steady):
    _is_silent = True


@dataclass
class Seen:
    """One bot in one game. The counts and `turns` stop at the first attack or call."""

    is_assassin: bool
    deeds: Counter[str] = field(default_factory=Counter)
    context: Counter[str] = field(default_factory=Counter)
    """The others' deeds, and what it was asked for and then played."""
    words: Counter[str] = field(default_factory=Counter)
    turns: int = 0
    lines: int = 0
    unlike_twin: int = 0
    seconds: list[float] = field(default_factory=list)
    granted: list[bool] = field(default_factory=list)


def with_other_role(view: View) -> View:
    role = view.state.roles[view.seat]
    return View(view.state, view.seat, {**view.seen, role: 1 - view.seen[role]})


def gists(said: Statement) -> list[str]:
    """A line in several degrees of detail."""
    details = said.amount, said.suit, said.card and said.card.name, said.reason and said.reason.kind
    return [said.kind, *[f"{said.kind} {each}" for each in (*details, said.remark) if each]]


def can_afford(view: View, request: Statement) -> bool:
    """Whether the hand can give it, by the rules engine and not by the bot's own estimate."""
    start = view.trial()
    if request.kind == "ask_damage":
        return most_damage(start, view.hand) >= request.amount
    if request.kind == "ask_suit":
        return any(c.suit == request.suit and not view.forecast([c])[0].idle for c in view.hand)
    wanted = "heal" if request.kind == "ask_healing" else "cover"
    trials = [start.after(card, PERSON) for card in view.hand if PERSON in start.targets(card)]
    return any((h.kind, h.seat) == (wanted, PERSON) for t in trials for h in t.happenings)


def is_met(view: View, seat: int, request: Statement) -> bool | None:
    """By what the seat played, whatever it said. None if that cannot be told."""
    given = delivered(view, seat, replace(request, kind=OFFERS[REQUESTS.index(request.kind)]))
    return None if given is None else given >= max(1, request.amount)


class Table:
    def __init__(
        self, seed: str, players: int, make: Callable[[], Bot], has_twins: bool = True
    ) -> None:
        self.game: Game = deal(seed, players)
        self.rng = Random(f"{seed} talk")
        self.players = [Player(str(seat), "", is_bot=seat != PERSON) for seat in range(players)]
        self.bots = range(1, players)
        self.handlers = [
            Handler(Person(), self.rng),
            *(Handler(make(), self.rng) for _ in self.bots),
        ]
        self.twins = {seat: Handler(make(), Random(0)) for seat in self.bots if has_twins}
        for seat, handler in (*enumerate(self.handlers), *self.twins.items()):
            handler.bot.rng = Random(f"{seed} seat {seat}")
        self.seen = {seat: Seen(self.game.view(seat).role == "assassin") for seat in self.bots}
        self.reading, self.is_calm = Counting(players), True
        self.offers: dict[tuple[int, int, str], Statement] = {}
        self.unkept: Counter[int] = Counter()
        self.said: dict[int, Counter[str]] = {seat: Counter() for seat in self.bots}
        self.gists: list[tuple[int, int, str]] = []
        """For `conduct`: each line's place among the happenings, its speaker, and what it said."""
        self.affordable: list[tuple[int, Statement]] = []
        self.open_requests: list[tuple[int, Statement]] = []
        self.requests: dict[int, Counter[str]] = {seat: Counter() for seat in self.bots}

    def play(self) -> list[Seen]:
        game = self.game
        while ask := game.ask:
            self.observe()
            for seat in self.bots:
                self.call(seat, lambda handler, view: handler.catch_up(view, self.players))
            if game.state.turn and self.rng.random() < CHATTY:
                self.tell(PERSON, self.question())
            if ask.kind == "main_play" and PERSON in ask.seats and self.rng.random() < 0.5:
                self.request()
            game.play(*[self.move(seat) for seat in ask.seats])
        end = game.open_view()
        for seat, request in self.affordable:
            if (met := is_met(end, seat, request)) is not None:
                self.seen[seat].granted.append(met)
        return list(self.seen.values())

    def observe(self) -> None:
        """Note the deeds and the lies so far, while everyone is still pretending."""
        view = self.game.open_view()
        if not self.is_calm or view.ask.kind != "move":
            return
        self.reading.update(self.game.view(None))
        if any(counts["attack"] or counts["proved"] for counts in self.reading.counts):
            self.is_calm = False
            return
        lies: Counter[int] = Counter()
        for happening in view.happenings:
            if happening.kind == "event":
                truth = view.face(happening.cards[0]).face
            elif happening.kind == "brief" and happening.face not in (-1, truth):
                lies[happening.seat] += 1
        for key, offer in list(self.offers.items()):
            if (given := delivered(view, key[0], offer)) is not None:
                del self.offers[key]
                if given < max(offer.amount, bool(offer.suit)):
                    self.unkept[key[0]] += 1
                    self.gists.append((len(view.happenings) - 1, key[0], "what it does not keep"))
        lies += self.unkept
        for seat, request in self.open_requests:
            self.requests[seat][f"{request.kind}, met: {is_met(view, seat, request)}"] += 1
        self.open_requests = []
        for seat, seen in self.seen.items():
            others = [counts for at, counts in enumerate(self.reading.counts) if at != seat]
            theirs = {f"their {clue}": n for clue, n in sum(others, Counter()).items()}
            seen.context = self.requests[seat] + Counter(theirs)
            seen.deeds = self.reading.counts[seat] + Counter(lied=min(1, lies[seat]))
            seen.turns, seen.words = view.turn, self.said[seat].copy()

    def move(self, seat: int) -> tuple[int, ...]:
        if seat == PERSON:
            return self.handlers[seat].move(self.game.view(seat))
        return self.call(seat, Handler.move)

    def call(self, seat: int, job: Callable, timed: bool = False):
        """Call a bot and its twin alike, compare what they say, and pass the bot's on."""
        view, seen = self.game.view(seat), self.seen[seat]
        start = time.process_time()
        result = job(self.handlers[seat], view)
        if lines := self.handlers[seat].said():
            seen.seconds += [time.process_time() - start] * timed
        seen.lines += len(lines)
        if twin := self.twins.get(seat):
            job(twin, with_other_role(view))
            twins = twin.said()
            seen.unlike_twin += max(len(lines), len(twins)) * (lines != twins)
        for said in filter(None, [parse(line, view) for line in lines]):
            self.said[seat][said.kind] += 1
            self.gists += [(len(view.happenings), seat, gist) for gist in gists(said)]
            if said.kind in OFFERS:
                self.offers[seat, said.turn, said.kind.replace("revise", "offer_damage")] = said
            self.tell(seat, said)
        return result

    def tell(self, speaker: int, statement: Statement) -> None:
        line = spell(statement, self.game.view(speaker))
        for seat in self.bots:
            if seat != speaker:
                self.call(seat, lambda bot, view: bot.tell_meaning(view, speaker, line), timed=True)

    def question(self) -> Statement:
        to, card = self.rng.choice(self.bots), self.rng.choice(self.game.state.pack.deck("actions"))
        asked = [Statement(kind, to=to) for kind in QUESTIONS]
        others = Statement("ask_card", to=to, card=card), Statement("accuse", about=to)
        return self.rng.choice([*asked, *others])

    def request(self) -> None:
        mine = self.game.view(PERSON)
        seat, event = playing_with(mine, PERSON, mine.turn), mine.event or mine.stated_event
        wishes = [
            Statement("ask_cover", amount=1),
            Statement("ask_suit", suit=self.rng.choice(SUITS)),
        ]
        if mine.wounds[PERSON]:
            wishes.append(Statement("ask_healing", amount=1))
        # Only damage that the bot has not promised anyway would show anything.
        promised = max(0, mine.state.promised[seat != mine.active])
        if event and (needed := min(9, mine.damage_needed(event) or 0)) > promised:
            wishes += [Statement("ask_damage", amount=self.rng.randint(promised + 1, needed))] * 2
        request, view = (
            replace(self.rng.choice(wishes), to=seat, turn=mine.turn),
            self.game.view(seat),
        )
        if (
            mine.role == view.role == "witness"
            and self.has_kept_word()
            and can_afford(view, request)
        ):
            self.affordable.append((seat, request))
        self.open_requests.append((seat, request))
        self.tell(PERSON, request)

    def has_kept_word(self) -> bool:
        clues = self.handlers[PERSON].bot.suspicion.clues
        return not any(clue.seat == PERSON and clue.name == "broken_promise" for clue in clues)


def losses(features: Sequence[Counter[str]], roles: Sequence[bool]) -> np.ndarray:
    """Each row's log loss in bits, under a logistic regression that was fitted without it."""
    names = sorted({name for row in features for name in row})
    x = np.array([[row[name] for name in names] for row in features], dtype=float)
    x = np.column_stack([(x - x.mean(0)) / (x.std(0) + 1e-9), np.full(len(x), 10.0)])
    y, fold, found = np.array(roles, dtype=float), np.arange(len(x)) % FOLDS, np.zeros(len(x))
    for held_out in (fold == number for number in range(FOLDS)):
        known, truth, weights = x[~held_out], y[~held_out], np.zeros(x.shape[1])
        for _newton_step in range(15):
            chances = 1 / (1 + np.exp(-known @ weights))
            curve = (known.T * chances * (1 - chances)) @ known + RIDGE * np.eye(len(weights))
            weights += np.linalg.solve(curve, known.T @ (truth - chances) - RIDGE * weights)
        found[held_out] = np.logaddexp(0, (1 - 2 * y[held_out]) * (x[held_out] @ weights))
    return found / np.log(2)


def gain(seen: Sequence[Seen], known: Callable, added: Callable) -> tuple[float, float]:
    """What more features tell of the role, in hundredths of a bit, with half its 95% interval."""
    roles = [each.is_assassin for each in seen]
    before = [known(each) for each in seen]
    after = [Counter({**known(each), **added(each)}) for each in seen]
    return margin((losses(before, roles) - losses(after, roles)).tolist())


def measure(games: int, seed: int, make: Callable[[], Bot]) -> list[Row]:
    numbers = tqdm(range(games), leave=False, disable=None)
    seen = [s for n in numbers for s in Table(f"{seed} talk {n}", 2 + n % 2, make).play()]
    by_role = [[each for each in seen if each.is_assassin == role] for role in (False, True)]
    lines, unlike = sum(each.lines for each in seen), sum(each.unlike_twin for each in seen)

    def length(each: Seen) -> Counter[str]:
        return Counter(turns=each.turns)

    def deeds(each: Seen) -> Counter[str]:
        return Counter({**length(each), **each.deeds})

    def words(each: Seen) -> Counter[str]:
        return Counter({f"said {kind}": times for kind, times in each.words.items()})

    def deeds_in_context(each: Seen) -> Counter[str]:
        return Counter({**deeds(each), **each.context})

    shown, told = gain(seen, length, deeds), gain(seen, deeds, words)
    in_context = gain(seen, deeds_in_context, words)
    often = [sum(s.words.total() for s in each) / sum(s.turns for s in each) for each in by_role]
    seconds = [[time for s in each for time in s.seconds] for each in by_role]
    slowest = max(map(max, seconds))
    granted = [each for s in seen for each in s.granted]
    share = sum(granted) / len(granted)
    return [
        Row(
            "Lines that a twin in the other role did not say",
            "0",
            f"{unlike} of {lines:,}",
            not unlike,
        ),
        Row(
            "What deeds and lies tell of the role, in hundredths of a bit",
            "",
            "{:.1f} ± {:.1f}".format(*shown),
        ),
        Row(
            "What talk tells beyond them", "0", "{:.1f} ± {:.1f}".format(*told), told[0] <= told[1]
        ),
        Row("The same, given the context of the deeds", "", "{:.1f} ± {:.1f}".format(*in_context)),
        Row("Lines a turn: a witness, the assassin", "", "{:.2f}, {:.2f}".format(*often)),
        Row(
            "Median CPU for an answer: a witness, the assassin",
            "",
            "{:.2f} ms, {:.2f} ms".format(*(1000 * np.median(each) for each in seconds)),
        ),
        Row("The slowest answer, in CPU", "under 2 s", f"{slowest:.3f} s", slowest < 2),
        Row(
            "Requests that a witness could afford, and met",
            "over 50%",
            f"{share:.1%} of {len(granted):,}",
            share > 0.5,
        ),
    ]


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=2000, help="only the default is written")
    parser.add_argument("--bot", choices=BOTS, default="steady", help="only steady is written")
    parser.add_argument("--seed", type=int, default=1947)
    options = parser.parse_args(arguments)
    if options.games < 20:
        parser.error("--games must be at least 20, so that both roles are dealt")
    text = table({"Figure": measure(options.games, options.seed, BOTS[options.bot])})
    print(text)
    if (options.games, options.bot) == (2000, "steady"):
        rewrite(PAGE, "talk", text)
    return int(MISSED in text)


if __name__ == "__main__":
    sys.exit(main())

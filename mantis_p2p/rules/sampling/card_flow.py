"""Where the action cards that a seat has lost sight of can be now.

Shuffles are the nodes of a network, and hidden cards run along it from each shuffle to the
next. A face that the seat saw go into a shuffle is *stock* there. A face that it saw come out is a
*sighting*, which some stock must have travelled to. `CardFlow.explain` finds a route for every
sighting at once, which is the slow part. The stock left over is then free to go anywhere that
there is room, and `Explanation.deal` sends it along at random, which is fast.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from mantis_p2p.rules.cards import SUITS
from mantis_p2p.rules.chance import random_key
from mantis_p2p.rules.state import NO_FACE, Play, State, new_tuple

_ATTEMPTS = 200
_CROWDING = 0.02
"""The weight of an edge that is full, for a sighting that has no other."""


class NoSuchGame(ValueError):
    def __init__(self) -> None:
        super().__init__("no deal agrees with this view and these roles")


@dataclass(eq=False, slots=True)
class _Edge:
    """The hidden cards that came to one shuffle from `origin`, or its stock of one `face`."""

    origin: int
    size: int
    face: int
    users: list[int]


class _SeenCards(NamedTuple):
    node: int
    faces: tuple[int, ...]


class _FlowStep(NamedTuple):
    node: int
    onward: list[tuple[int, int]]
    """How many cards go to each later node."""
    resting: list[int]


class _Queued(NamedTuple):
    """A face-down card of a play, with a face that is known to work and where it came from."""

    card: int
    face: int
    origin: int


class Explanation(NamedTuple):
    """One explanation of all the sightings, and the room that it leaves."""

    suits: list[str]
    stock: dict[int, list[int]]
    merged: list[int]
    """For each node, the first at which its cards can separate."""
    steps: list[_FlowStep]
    plays: list[tuple[str, list[_Queued]]]

    def deal(self, faces: dict[int, int], rng: Random) -> None:
        """Add a face for each hidden action card."""
        stock, chance = self.stock, random_key(rng)
        for suit, queued in self.plays:
            stock = self._vary(stock, suit, queued, faces, rng)
        pools: dict[int, list[int]] = {step.node: [] for step in self.steps}
        for node, cards in stock.items():
            pools[self.merged[node]] += cards
        for node, onward, resting in self.steps:
            pool = pools[node]
            pool.sort(key=chance)
            for later, count in onward:
                pools[later] += pool[-count:]
                del pool[-count:]
            if resting:
                faces.update(zip(resting, pool, strict=True))

    def _vary(
        self,
        stock: dict[int, list[int]],
        suit: str,
        queued: list[_Queued],
        faces: dict[int, int],
        rng: Random,
    ) -> dict[int, list[int]]:
        """Draw a play afresh. Two cards of one stock can always change places."""
        left = stock | {card.origin: [*stock.get(card.origin, ())] for card in queued}
        for card in queued:
            left[card.origin].append(card.face)
        suit = suit or self.suits[rng.choice(left[queued[0].origin])]
        for card in queued:
            fitting = [face for face in left[card.origin] if self.suits[face] == suit]
            if not fitting:
                faces.update((card.card, card.face) for card in queued)
                return stock
            faces[card.card] = rng.choice(fitting)
            left[card.origin].remove(faces[card.card])
        return {node: cards for node, cards in left.items() if cards}


class CardFlow:
    def __init__(self, state: State, known: Mapping[int, int]) -> None:
        self._suits = [card.suit for card in state.pack.cards]
        self._sizes: list[int] = []
        self._edges_in: list[list[_Edge]] = []
        self._stock: dict[int, list[int]] = {}
        """For each node, the faces that were seen to go in, and not to come out."""
        self._sources: dict[int, list[_Edge]] = {}
        """The stock of each face that has been looked for."""
        self._sightings: list[_SeenCards] = []
        self._loose: dict[int, int] = {}
        """For each hidden card that has not been shuffled again, the node that made it."""
        for pile, _holder, cards, first in state.shuffles:
            if pile == "hand" or pile == "actions":
                self._add_node(cards, range(first, first + len(cards)), known)
        self._plays = [self._face_down(play, known) for play in state.plays]
        self._plays = [(suit, cards) for suit, cards in self._plays if cards]

    def _add_node(self, old: tuple[int, ...], new: range, known: Mapping[int, int]) -> None:
        node, loose = len(self._sizes), self._loose
        stock: list[int] = []
        origins: dict[int, int] = {}
        for card in old:
            if card in known:
                stock.append(known[card])
            else:
                origin = loose.pop(card)
                origins[origin] = origins.get(origin, 0) + 1
        if not origins and all(map(known.__contains__, new)):
            return
        size = len(old)
        for card in new:
            if card not in known:
                loose[card] = node
            elif known[card] in stock:
                stock.remove(known[card])
                size -= 1
            else:
                self._sightings.append(new_tuple(_SeenCards, (node, (known[card],))))
        self._sizes.append(size)
        self._edges_in.append([_Edge(each, n, NO_FACE, []) for each, n in origins.items()])
        if stock:
            self._stock[node] = stock

    def _sources_of(self, face: int) -> list[_Edge]:
        if face not in self._sources:
            counts = [(node, stock.count(face)) for node, stock in self._stock.items()]
            self._sources[face] = [_Edge(node, size, face, []) for node, size in counts if size]
        return self._sources[face]

    def _face_down(self, play: Play, known: Mapping[int, int]) -> tuple[str, dict[int, int]]:
        suit = next((self._suits[known[card]] for card in play.cards if card in known), play.suit)
        return suit, {card: self._loose.pop(card) for card in play.cards if card not in known}

    def explain(self, rng: Random) -> Explanation:
        for attempt in range(_ATTEMPTS):
            sightings = self._sightings[:]
            for suit, cards in self._plays:
                suit = suit or rng.choice(SUITS)
                stocked = sorted({face for stock in self._stock.values() for face in stock})
                faces = tuple([face for face in stocked if self._suits[face] == suit])
                sightings += [_SeenCards(node, faces) for node in cards.values()]
            routes = self._route_all(sightings, (attempt + 4) * 10 + len(sightings), rng)
            if routes is not None:
                return self._explanation(routes)
        raise NoSuchGame

    def _route_all(
        self, sightings: list[_SeenCards], patience: int, rng: Random
    ) -> list[list[_Edge]] | None:
        """Route each sighting in turn. One that finds no room turns others out, to try again."""
        for edges in (*self._edges_in, *self._sources.values()):
            for edge in edges:
                edge.users.clear()
        unused = self._sizes[:]
        routes: list[list[_Edge]] = [[] for _sighting in sightings]
        waiting = deque(range(len(sightings)))
        for _try in range(patience):
            if not waiting:
                return routes
            index = waiting.popleft()
            route = self._route(sightings[index], unused, 0, rng)
            route = route or self._route(sightings[index], unused, _CROWDING, rng)
            if not route:
                break
            for edge in route:
                if len(edge.users) == edge.size:
                    other = rng.choice(edge.users)
                    waiting.append(other)
                    for used in routes[other]:
                        used.users.remove(other)
                        unused[used.origin] += used.face == NO_FACE
                    unused[sightings[other].node] += 1
                edge.users.append(index)
                unused[edge.origin] -= edge.face == NO_FACE
            unused[sightings[index].node] -= 1
            routes[index] = route
        return None

    def _route(
        self, sighting: _SeenCards, unused: list[int], crowding: float, rng: Random
    ) -> list[_Edge]:
        """A route back from a sighting to stock, each about as often as it is likely."""
        stock: dict[int, list[_Edge]] = {}
        for face in sighting.faces:
            for edge in self._sources_of(face):
                stock.setdefault(edge.origin, []).append(edge)
        # For each node, the chance that any one card that leaves it has the face.
        chances = [0.0] * (sighting.node + 1)
        for node in range(min(stock, default=0), sighting.node + 1):
            expected = 0.0
            for edge in self._edges_in[node]:
                expected += (edge.size - len(edge.users) or crowding) * chances[edge.origin]
            if node in stock:
                for edge in stock[node]:
                    expected += edge.size - len(edge.users) or crowding
            chances[node] = expected / (unused[node] or 1)
        route: list[_Edge] = []
        node = sighting.node
        while chances[node]:
            left = rng.random() * chances[node] * (unused[node] or 1)
            for edge in (*stock.get(node, ()), *self._edges_in[node]):
                weight = edge.size - len(edge.users) or crowding
                if weight := weight * (chances[edge.origin] if edge.face == NO_FACE else 1):
                    chosen, left = edge, left - weight
                    if left < 0:
                        break
            route.append(chosen)
            if chosen.face != NO_FACE:
                break
            node = chosen.origin
        return route

    def _explanation(self, routes: list[list[_Edge]]) -> Explanation:
        nodes = range(len(self._sizes))
        resting: list[list[int]] = [[] for _node in nodes]
        for card, node in self._loose.items():
            resting[node].append(card)
        onward: list[dict[int, int]] = [{} for _node in nodes]
        merged, steps = list(nodes), []
        for node in reversed(nodes):
            if len(onward[node]) == 1 and not resting[node]:
                (merged[node],) = onward[node]
            elif onward[node] or resting[node]:
                steps.append(new_tuple(_FlowStep, (node, [*onward[node].items()], resting[node])))
            for edge in self._edges_in[node]:
                if room := edge.size - len(edge.users):
                    exits = onward[edge.origin]
                    exits[merged[node]] = exits.get(merged[node], 0) + room
        stock = {node: faces[:] for node, faces in self._stock.items()}
        for route in routes:
            stock[route[-1].origin].remove(route[-1].face)
        stock = {node: faces for node, faces in stock.items() if faces}
        sources = (route[-1] for route in routes[len(self._sightings) :])
        plays = [
            (suit, [_Queued(c, w.face, w.origin) for c, w in zip(cards, sources, strict=False)])
            for suit, cards in self._plays
        ]
        return Explanation(self._suits, stock, merged, steps[::-1], plays)

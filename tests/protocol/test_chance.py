"""One honest seed makes the deal uniform, whatever fixed seeds the others bring."""

from collections import Counter
from math import factorial, sqrt
from random import Random

import pytest

from mantis_p2p.protocol import derive
from mantis_p2p.rules import ASSASSIN, start
from tests.protocol.table import SMALL, finished, gather

SEATS = [(players, honest) for players in (2, 3) for honest in range(players)]


def chi_square_limit(freedom):
    """Passed by chance once in a thousand times (Wilson and Hilferty's approximation)."""
    spread = 2 / (9 * freedom)
    return freedom * (1 - spread + 3.09 * sqrt(spread)) ** 3


def is_uniform(counts, cells):
    expected = sum(counts.values()) / cells
    chi_square = sum((count - expected) ** 2 / expected for count in counts.values())
    return len(counts) == cells and chi_square < chi_square_limit(cells - 1)


class Deal:
    """What a roster and its seeds decide, without the curve."""

    def __init__(self, roster, seeds):
        self.seeds = seeds
        self.signers = [derive.Signer(roster.game, member.key) for member in roster.members]
        coins = [derive.start(*each).coin for each in zip(self.signers, seeds, strict=True)]
        self.draw = derive.draw(roster.game, coins)

    def order(self, first, size):
        order = range(size)
        for at in self.draw.members:
            order = [order[i] for i in derive.order(self.signers[at], self.seeds[at], first, size)]
        return tuple(order)


def deals(players, honest, how_many):
    roster, rng = gather(players, 0, SMALL)[0], Random(f"{players} {honest}")
    for _ in range(how_many):
        yield Deal(
            roster, [rng.randbytes(32) if at == honest else bytes(32) for at in range(players)]
        )


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.slow
def test_the_deal_that_is_counted_here_is_the_one_that_is_played(players):
    table = finished(players, players - 2, SMALL)
    deal, result = Deal(table.roster, table.seeds), table.peers[0].result
    for each in result.shuffles[:6]:
        assert deal.order(each.first, len(each.cards)) == each.order
    assert deal.draw.first == result.record.first
    assert [table.peers[at].seat for at in deal.draw.members] == list(range(players))


@pytest.mark.parametrize(("players", "honest"), SEATS)
@pytest.mark.slow
def test_roles_seats_and_the_first_player_are_uniform(players, honest):
    need, games = start(SMALL, players).need, 2000
    roles = SMALL.pile("roles", players)
    orders, seatings, with_assassin = Counter(), Counter(), 0
    for deal in deals(players, honest, games):
        order = deal.order(need.first, len(need.cards))
        orders[order] += 1
        seatings[deal.draw.members, deal.draw.first] += 1
        with_assassin += ASSASSIN in [roles[at] for at in order[:players]]
    assert is_uniform(orders, factorial(players + 1))
    assert is_uniform(seatings, factorial(players) * players)
    share = {2: 2 / 3, 3: 3 / 4}[players]
    assert with_assassin / games == pytest.approx(
        share, abs=3.3 * sqrt(share * (1 - share) / games)
    )


def test_every_card_of_a_long_deck_is_as_likely_in_every_place():
    size, counts = 20, Counter()
    for deal in deals(2, 1, 2000):
        counts.update(enumerate(deal.order(100, size)))
    expected = 2000 / size
    chi_square = sum((count - expected) ** 2 / expected for count in counts.values())
    assert len(counts) == size**2
    assert chi_square * (size - 1) / size < chi_square_limit((size - 1) ** 2)


def test_two_shuffles_of_one_game_are_independent():
    pairs = Counter((deal.order(10, 3), deal.order(13, 3)) for deal in deals(2, 0, 1000))
    assert is_uniform(pairs, 36)


def test_the_measure_notices_the_usual_mistake_in_a_shuffle():
    rng, counts = Random(0), Counter()
    for _ in range(2000):
        order = [0, 1, 2, 3]
        for place in range(4):
            other = rng.randrange(4)
            order[place], order[other] = order[other], order[place]
        counts[tuple(order)] += 1
    assert not is_uniform(counts, 24)

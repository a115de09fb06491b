"""What the seeds that a ledger holds open of its game: all of it, or some players' cards."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from mantis_p2p.protocol import derive
from mantis_p2p.protocol.author import Author
from mantis_p2p.protocol.ledger import Ledger
from mantis_p2p.protocol.roster import Roster
from mantis_p2p.rules import ASSASSIN, TABLE, WITNESS, Game, IllegalMove, Record, Shuffle, State
from mantis_p2p.rules.partial_record import PartialRecord


def whole_record(ledger: Ledger) -> Record | None:
    """With every seed, the game as far as its moves go."""
    referee, pack = ledger.referee, ledger.roster.pack
    draw, players = referee.draw, len(ledger.roster.members)
    if draw is None or len(referee.seeds) < players:
        return None
    orders, moves = [], []

    def shuffler(need: Shuffle, _faces: Sequence[int]) -> Sequence[int]:
        secrets = [(referee.signers[at], referee.seeds[at]) for at in draw.members]
        orders.append(_order(need, secrets))
        return orders[-1]

    game = Game.new(pack, players, shuffler, draw.first)
    # The game may have stopped between a false move and the proof that would have refused it.
    with suppress(IllegalMove):
        for reply in referee.moves:
            game.play(*reply)
            moves.append(reply)
    return Record(pack, players, draw.first, tuple(orders), tuple(moves))


def dealt_roles(roster: Roster, seeds: Mapping[bytes, bytes]) -> dict[bytes, str | None]:
    """The role that each key would be dealt, if the members played with these seeds."""
    secrets = [(derive.Signer(roster.game, m.key), seeds[m.key]) for m in roster.members]
    draw = derive.draw(roster.game, [derive.start(*each).coin for each in secrets])
    seated = [secrets[at] for at in draw.members]
    game = Game.new(roster.pack, len(seated), lambda need, _faces: _order(need, seated), draw.first)
    return {signer.key: game.view(seat).role for seat, (signer, _seed) in enumerate(seated)}


def _order(need: Shuffle, seated: Sequence[tuple[derive.Signer, bytes]]) -> tuple[int, ...]:
    size, owners = len(need.cards), shufflers(need, len(seated))
    return one_after_another(size, (derive.order(*seated[at], need.first, size) for at in owners))


def partial_record(ledger: Ledger) -> PartialRecord | None:
    """With any seed, the game as those players saw it."""
    referee, state, draw = ledger.referee, ledger.referee.state, ledger.referee.draw
    if not (state and draw):
        return None
    authors = {
        seat: Author(ledger, member, referee.seeds[member])
        for seat, member in enumerate(draw.members)
        if member in referee.seeds
    }
    seen = {seat: each.seen(seat) for seat, each in authors.items() if each.holds_the_key_of(seat)}
    if not seen:
        return None
    faces = {card: face for known in (*seen.values(), state.shown) for card, face in known.items()}
    faces |= known_roles(state, faces)
    moves = tuple(referee.moves)
    game = ledger.roster.pack, len(draw.members), draw.first
    return PartialRecord(*game, (), moves, tuple(referee.replies), seen, faces)


def known_roles(state: State, faces: Mapping[int, int]) -> dict[int, int]:
    """The faces of the role cards that are known, or that follow from those that are."""
    roles = {card: faces[card] for card in state.roles if card in faces}
    roles |= {claim.card: WITNESS for claim in state.claims if claim.rule == "favour"}
    return dict.fromkeys(state.roles, WITNESS) | roles if ASSASSIN in roles.values() else roles


def shufflers(need: Shuffle, players: int) -> Sequence[int]:
    if len(need.cards) < 2:
        return ()
    return range(players) if need.holder == TABLE else (need.holder,)


def one_after_another(size: int, steps: Iterable[Sequence[int]]) -> tuple[int, ...]:
    order = tuple(range(size))
    for step in steps:
        order = tuple(order[at] for at in step)
    return order

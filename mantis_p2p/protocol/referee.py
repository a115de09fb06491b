"""The order of a game's entries, from the roster to the seeds, and what each must satisfy.

The referee does not know which player is local, and holds no secret.
"""

from collections.abc import Callable
from functools import partial
from gettext import gettext as _
from typing import NamedTuple, TypeVar

from mantis_p2p import rules
from mantis_p2p.crypto import linear, statements
from mantis_p2p.crypto.elgamal import public_key
from mantis_p2p.crypto.group import INFINITY, BadEncoding, Point, read_point
from mantis_p2p.crypto.hashing import DIGEST_SIZE
from mantis_p2p.protocol import derive
from mantis_p2p.protocol.codec import Malformed, encode, fields, numbers
from mantis_p2p.protocol.dealer import Dealer
from mantis_p2p.protocol.due import Breach, Due, Script, Written
from mantis_p2p.protocol.records import Entry
from mantis_p2p.protocol.roster import Roster
from mantis_p2p.rules import Ask, IllegalMove, Move, State, plays

_NOT_NEEDED_YET = ("night", "small hours", "events", "allies")
"""The set-up draws nothing from these, so they are shuffled while the last character is chosen."""
_FAULTS = (Breach, IllegalMove, Malformed, BadEncoding)
_Reply = TypeVar("_Reply")


class Moment(NamedTuple):
    turn: int = 0
    happenings: int = 0


class Referee:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._version = roster.version
        self.signers = [derive.Signer(roster.game, member.key) for member in roster.members]
        self.seed_commitments: dict[int, bytes] = {}
        self.seeds: dict[int, bytes] = {}
        self.draw: derive.Draw | None = None
        self.state: State | None = None
        self.state_digest = derive.state_digest(None)
        self.dealer: Dealer | None = None
        self.moves: list[tuple[Move, ...]] = []
        self.replies: list[object] = []
        """What each need of the state was answered with. Several entries may go to one."""
        self.moments: list[Moment] = []
        """Where the game stood after each entry."""
        self.is_broken = False
        """Whether a breach has left it unable to check any other entry for that place."""
        self.undecided: tuple[int, ...] = ()
        """The seats that are asked for a move, and are not yet bound to one."""
        self.asked_at = 0
        """How many entries there were when the present `Ask` was reached."""
        self._fault: Exception | None = None
        self._put_off: list[Script[None]] = []
        self._next_number = 0
        self._commitments: set[bytes] = set()
        self._script = self._game()
        self.due: Due | None = next(self._script)
        """None once the game is complete."""

    @property
    def is_finishing(self) -> bool:
        """Whether the roles are being turned up, or have been. No move is left to make."""
        return self.state is not None and plays.is_finishing(self.state)

    def check(self, entry: Entry, due: Due) -> None:
        """Let the next entry of the chain take effect, or raise `Breach`, which ends the game."""
        if entry.author != due.author:
            raise out_of_turn()
        if entry.kind != due.kind or encode(entry.subject) != encode(due.subject):
            raise Breach(_("The rules call for something else at this point."))
        if entry.state != self.state_digest:
            raise Breach(_("It misstates the state of the game."))
        place = derive.place(self.signers[entry.author], entry.number, entry.previous)
        self._next_number = entry.number + 1
        try:
            self.due = self._script.send(Written(entry.number, place, entry.content))
        except StopIteration:
            self.due = None
        except _FAULTS as fault:
            self._fault, self.is_broken = fault, True
        if self._fault:
            refused, self._fault = self._fault, None
            raise _as_breach(refused) from refused
        state = self.state
        self.moments.append(Moment(state.turn, len(state.happenings)) if state else Moment())

    def check_seed(self, member: int, salt: bytes, seed: bytes) -> None:
        """Take a seed, in its turn or out of it, or raise `Breach`."""
        assert self.draw and self.dealer
        seat, signer = self.draw.members.index(member), self.signers[member]
        if derive.seed_commitment(signer, salt, seed) != self.seed_commitments[member]:
            raise Breach(_("The seed is not the one that was committed to."))
        if member in self.seeds:
            return
        self._check_salt(salt)
        card_secret = derive.start(signer, _sized(seed)).card_secret
        if self._version.fixes_secrets and public_key(card_secret) != self.dealer.keys[seat]:
            raise Breach(_("The card key is not the one that the seed gives."))
        self.dealer.recompute(seat, signer, seed)
        self.seeds[member] = seed

    def _game(self) -> Script[None]:
        for member in range(len(self.signers)):
            yield from _sign_only("agree", member)
        coins, keys = yield from self._commit_and_open()
        self.draw = draw = derive.draw(self._roster.game, coins)
        self.state = state = rules.start(self._roster.pack, len(coins), draw.first)
        self.dealer = dealer = Dealer(state, draw.members, [keys[at] for at in draw.members])
        while True:
            self.state_digest = derive.state_digest(state)
            reply: object = None
            match state.need:
                case None:
                    break
                case rules.Ask() as ask:
                    reply = yield from self._ask(state, ask, draw.members)
                case rules.Shuffle() as shuffle if (
                    shuffle.pile in _NOT_NEEDED_YET and not state.turn
                ):
                    self._put_off.append(dealer.shuffle(shuffle))
                case rules.Shuffle() as shuffle:
                    yield from dealer.shuffle(shuffle)
                case rules.Show() as show:
                    yield from dealer.show(show)
                case rules.Pass() as pass_on:
                    yield from dealer.pass_on(pass_on)
                case rules.Open() as turn_up if self.is_finishing:
                    reply = yield from self._until_it_holds(partial(dealer.open, turn_up))
                case rules.Open() as turn_up:
                    reply = yield from dealer.open(turn_up)
                case rules.Claim() as claim:
                    yield from dealer.claim(claim)
                case rules.Declare() as declare:
                    reply = yield from dealer.declare(declare)
            rules.answer(state, reply)
            self.replies.append(reply)
        for member in draw.members:
            yield from self._until_it_holds(partial(self._reveal_seed, member))
        for member in draw.members if self._version.closes else ():
            yield from self._until_it_holds(partial(_sign_only, "close", member))

    def _until_it_holds(self, step: Callable[[], Script[_Reply]]) -> Script[_Reply]:
        """Refuse a bad entry, and wait for a good one: its author may have sent that to others."""
        while True:
            try:
                return (yield from step())
            except _FAULTS as fault:
                self._fault = fault

    def _commit_and_open(self) -> Script[tuple[list[bytes], list[Point]]]:
        promised = []
        for member in range(len(self.signers)):
            written = yield Due("commit", member)
            to_seed, to_opening = map(self._fresh, fields(written.content, bytes, bytes))
            self.seed_commitments[member] = to_seed
            promised.append(to_opening)
        coins, keys = [], []
        for member, signer in enumerate(self.signers):
            written = yield Due("opening", member)
            salt, coin, card_key, proof = fields(written.content, bytes, bytes, bytes, bytes)
            if derive.opening_commitment(signer, salt, coin, card_key) != promised[member]:
                raise Breach(_("The opening is not the one that was committed to."))
            self._check_salt(salt)
            key = read_point(card_key)
            if key == INFINITY:
                raise Breach(_("The card key would hide nothing."))
            if not linear.holds(statements.possession(key), written.place, proof):
                raise Breach(_("Nothing shows that the card key is this player's own."))
            coins.append(_sized(coin))
            keys.append(key)
        return coins, keys

    def _ask(self, state: State, ask: Ask, members: tuple[int, ...]) -> Script[tuple[Move, ...]]:
        self.asked_at, self.undecided = self._next_number, ask.seats
        while self._put_off and ask.seats == (len(members) - 1,):
            yield from self._put_off.pop(0)
        if len(ask.seats) == 1:
            written = yield Due("move", members[ask.seats[0]], [ask.kind])
            moves = [numbers(fields(written.content, list)[0])]
            self.undecided = ()
        else:
            moves = yield from self._at_the_same_time(state, ask, members)
        self.moves.append(tuple(moves))
        return tuple(moves)

    def _at_the_same_time(
        self, state: State, ask: Ask, members: tuple[int, ...]
    ) -> Script[list[Move]]:
        promised, moves = [], []
        for seat in ask.seats:
            written = yield Due("choice", members[seat], [ask.kind])
            promised.append(self._fresh(*fields(written.content, bytes)))
            self.undecided = self.undecided[1:]
        for seat, commitment in zip(ask.seats, promised, strict=True):
            written = yield Due("reveal", members[seat], [ask.kind])
            salt, listed = fields(written.content, bytes, list)
            signer, move = self.signers[members[seat]], numbers(listed)
            if derive.play_commitment(signer, self.asked_at, salt, move) != commitment:
                raise Breach(_("The play is not the one that was committed to."))
            self._check_salt(salt)
            rules.check_move(state, seat, move)  # now, or the next to reveal would be blamed
            moves.append(move)
        return moves

    def _reveal_seed(self, member: int) -> Script[None]:
        written = yield Due("seed", member)
        salt, seed, _lines, _seal = fields(written.content, bytes, bytes, int, bytes)
        self.check_seed(member, salt, seed)

    def _check_salt(self, salt: bytes) -> None:
        if self._version.fixes_secrets:
            _sized(salt)

    def _fresh(self, commitment: bytes) -> bytes:
        """A copy could never be opened, since each is bound to its maker. Say so at once."""
        if commitment in self._commitments:
            raise Breach(_("The commitment is a copy of an earlier one."))
        self._commitments.add(_sized(commitment))
        return commitment


def out_of_turn() -> Breach:
    return Breach(_("It was another player's turn."))


def _sign_only(kind: str, member: int) -> Script[None]:
    fields((yield Due(kind, member)).content)


def _sized(value: bytes) -> bytes:
    if len(value) != DIGEST_SIZE:
        raise _wrong_form()
    return value


def _as_breach(fault: Exception) -> Breach:
    return _wrong_form() if isinstance(fault, Malformed | BadEncoding) else Breach(str(fault))


def _wrong_form() -> Breach:
    return Breach(_("Its content does not have the form that is called for."))

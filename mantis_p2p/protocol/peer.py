"""One seat, or one spectator, in one game. It takes messages and the time, and gives events.

Invariants:
- A record's `Store` comes before its `Send`, and a choice is stored before its commitment, so a
  peer that is restored never signs a second form of anything that left the machine.
- A restored peer signs no entry, and no line for the log, until it has caught up with the others.
  Its save may have been cut, or be an old copy, and then they hold what it has lost.
- Once it has stored a `quit` or a cheat it never moves again. Only then, or after the outcome, does
  it reveal its seed.
- Which entries a peer writes, and when, depends on the public log and on its player's key press
  alone: never on what its cards are.
"""

from collections.abc import Hashable, Iterable
from gettext import gettext as _
from typing import NamedTuple

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.protocol import limits, records, status
from mantis_p2p.protocol.author import Author
from mantis_p2p.protocol.catch_up import CatchUp
from mantis_p2p.protocol.closing import Closing
from mantis_p2p.protocol.codec import Malformed, decode, encode, fields, numbers
from mantis_p2p.protocol.due import Due
from mantis_p2p.protocol.inbox import EarlyRecords
from mantis_p2p.protocol.ledger import Fate, Ledger
from mantis_p2p.protocol.logfile import Writer
from mantis_p2p.protocol.records import Entry, Line, Quit, Signed
from mantis_p2p.protocol.result import chat_line, result_of, seating
from mantis_p2p.protocol.roster import Member, Roster
from mantis_p2p.protocol.token_bucket import TokenBucket
from mantis_p2p.rules import IllegalMove, Move, View
from mantis_p2p.seat import ChatLine, Result

_CARRY_A_MOVE = ("move", "choice", "reveal")
_SALTED = ("opening", "reveal", "seed")
_CHOSEN = encode(["chosen", 0, 0])[:-2]
"""How a stored choice begins, and no signed record does."""


class Store(NamedTuple):
    """Add `record` to the private save, and sync it before any later `Send`."""

    record: bytes


class Send(NamedTuple):
    """Send `data` on the link `to`. If that is None, send it on every link but `skip`."""

    data: bytes
    to: Hashable = None
    skip: Hashable = None


class Peer:
    def __init__(self, roster: Roster, identity: Identity | None = None, seed: bytes = b"") -> None:
        """Sit down and sign the roster. Without an identity and a secret seed, only watch."""
        self._set_up(roster, identity, seed)
        start = encode(["start", roster.version.number, roster.encoded, seed])
        self._events.append(Store(start))
        self._write_what_is_due()

    @classmethod
    def restore(cls, stored: Iterable[bytes], identity: Identity | None = None) -> "Peer":
        """Take up a game from its `Store` records, checking them all. Raises `Malformed`.

        It signs nothing until `catch_up_with` has been called, and satisfied.
        """
        rest = iter(stored)
        tag, version, encoded, seed = fields(decode(next(rest, b"")), str, int, bytes, bytes)
        roster = Roster.decode(encoded)
        if (tag, version) != ("start", roster.version.number):
            raise Malformed("not a saved game")
        peer = cls.__new__(cls)
        try:
            peer._set_up(roster, identity, seed)
            for data in rest:
                peer._take_back(data)
            if peer._author and not peer._author.has_the_right_seed():
                raise Malformed("a seed that is not the one committed to")
        except (ValueError, LookupError, IllegalMove) as error:
            raise Malformed(str(error)) from error
        peer._events.clear()
        peer._catch_up = CatchUp() if identity else None
        peer._go_on()
        return peer

    def _set_up(self, roster: Roster, identity: Identity | None, seed: bytes) -> None:
        self.roster = roster
        self._identity = identity
        self._ledger = Ledger(roster)
        self._referee = self._ledger.referee
        self._author = Author(self._ledger, roster.index(identity.key), seed) if identity else None
        self._events: list[Store | Send] = []
        self._known: set[bytes] = set()
        self._early = EarlyRecords()
        self._chat: tuple[ChatLine, ...] = ()
        self._saying = TokenBucket(limits.SAY_BURST, limits.SAY_RATE)
        self._hearing = [TokenBucket(limits.HEAR_BURST, limits.HEAR_RATE) for _m in roster.members]
        self._choice: tuple[int, Move] = (-1, ())
        """The move that our player chose, after the number of the entry at which it was asked."""
        self.lost_choice = False
        """Whether we are bound to a main play that cannot be found again, and so cannot go on."""
        self._catch_up: CatchUp | None = None
        self._asked_with = b""
        self._closing = Closing(self._ledger)
        self._view: tuple[int, View] | None = None
        self._result: tuple[object, Result] | None = None

    # What happens to a peer

    def receive(self, data: bytes, now: float, link: Hashable = None) -> None:
        """Take a message that came on `link`. Raises `Malformed` for what no peer would send."""
        if status.is_status(data):
            self._answer(data, link)
        elif data not in self._known and data not in self._early:
            record = records.read(data, self.roster)
            if record is not None and self._may_take(record, now):
                self._offer(record, link)
        self.tick(now)

    def catch_up_with(self, links: Iterable[Hashable] | None) -> None:
        """Name the links that between them speak for every other player, or None if none do."""
        if self._catch_up:
            self._catch_up.links = None if links is None else set(links)
            self._go_on()

    def choose(self, move: Move) -> None:
        """Make our player's move. It is written when its turn comes. Raises `IllegalMove`."""
        if not self.asked:
            raise IllegalMove(_("It is not this player's move."))
        if any(type(number) is not int for number in move):
            raise IllegalMove(_("That is not one of the choices on offer."))
        view = self.view
        assert view is not None
        view.check(move)
        self._choice = self._referee.asked_at, tuple(move)
        self._events.append(Store(encode(["chosen", *self._choice])))
        self._go_on()

    def say(self, text: str, now: float) -> None:
        """Chat. Raises `ValueError`, with a sentence, past a limit."""
        if self._author is None:
            raise ValueError(_("A spectator cannot chat."))
        if len(text) > limits.MAX_CHAT:
            message = _("A line of chat may have at most {limit} characters.")
            raise ValueError(message.format(limit=limits.MAX_CHAT))
        if len(self._ledger.chat.lines[self._author.member]) >= limits.MAX_CHAT_LINES:
            message = _("A player may say at most {limit} lines in one game.")
            raise ValueError(message.format(limit=limits.MAX_CHAT_LINES))
        if not self._saying.spend(now):
            raise ValueError(_("That is too much chat at once. Wait a moment."))
        text = text.encode(errors="replace").decode()  # a terminal can deliver lone surrogates
        if self._catch_up and not self._ledger.ended:
            self._catch_up.unsaid.append(text)
        else:
            self._sign_line(self._author.member, text)
            self._go_on()

    def give_up(self) -> None:
        """End the game for everyone, as unfinished, whoever's turn it is."""
        if self._author and not self._ledger.ended:
            self._sign("quit", *self._place(self.entries, self.head))
            self._go_on()

    def tick(self, now: float) -> None:
        """Let time pass. Only the wait for a game's last records depends on it."""
        self._go_on()
        was_over = self._closing.is_over
        self._closing.tick(now)
        if self._closing.is_over and not was_over:
            self._go_on()

    def stop_waiting(self) -> None:
        """Close a game that has stopped with what is here, since nothing more can come."""
        self._closing.is_over = self._closing.is_over or self._ledger.ended

    def drain(self) -> list[Store | Send]:
        """What the shell must now do, in order."""
        events, self._events = self._events, []
        return events

    # What a peer knows

    def status(self) -> bytes:
        """Send this when a link comes up and at each heartbeat. All that was lost then heals."""
        return status.write(self._ledger)

    @property
    def log(self) -> bytes:
        return bytes(self.log_writer.data)

    @property
    def log_writer(self) -> Writer:
        """The log as it grows, to copy only its end. It is replaced if it changes otherwise."""
        return self._ledger.log.writer

    @property
    def head(self) -> bytes:
        return self._ledger.head

    @property
    def entries(self) -> int:
        return len(self._ledger.entries)

    @property
    def players(self) -> tuple[Member, ...]:
        """In seat order, or in the roster's until the seats are drawn."""
        return tuple(self.roster.members[at] for at in seating(self._ledger))

    @property
    def key(self) -> bytes:
        """Empty for a spectator."""
        return self._identity.key if self._identity else b""

    @property
    def seat(self) -> int | None:
        draw = self._referee.draw
        return draw.members.index(self._author.member) if draw and self._author else None

    @property
    def check_words(self) -> tuple[str, ...]:
        return self._referee.draw.check_words if self._referee.draw else ()

    @property
    def chat(self) -> tuple[ChatLine, ...]:
        return self._chat

    @property
    def view(self) -> View | None:
        """A copy that later entries leave alone. It is the same object until the state moves on."""
        state, seat = self._referee.state, self.seat
        if state is None:
            return None
        advances = len(self._referee.replies)
        if self._view is None or self._view[0] != advances:
            seen = self._author.seen(seat) if self._author and seat is not None else {}
            self._view = advances, View(state, seat, seen)
        return self._view[1]

    @property
    def is_catching_up(self) -> bool:
        return self._catch_up is not None and not self._closing.is_over

    @property
    def asked(self) -> bool:
        """Whether our player owes a move."""
        owed = self.seat in self._referee.undecided
        return owed and not (self._has_chosen() or self._ledger.ended or self._catch_up)

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """Places in `players`."""
        due = self._referee.due
        if due is None or self._ledger.ended:
            return ()
        undecided = [seat for seat in self._referee.undecided if seat != self.seat or self.asked]
        author = seating(self._ledger).index(due.author)
        if undecided and (due.kind in _CARRY_A_MOVE or author in undecided):
            return tuple(undecided)
        return (*undecided, author)

    @property
    def result(self) -> Result | None:
        """None until the game has ended. It is then what `audit` says of `log`.

        A record that comes later can still change it: an overdue seed makes a game fair.
        """
        return self._judge() if self._closing.is_over else None

    # How it gets there

    def _judge(self) -> Result:
        log = self.log_writer, len(self.log_writer.data), self._ledger.overflow
        if self._result is None or self._result[0] != log:
            self._result = log, result_of(self._ledger)
        return self._result[1]

    def _has_chosen(self) -> bool:
        return self._choice[0] == self._referee.asked_at

    def _may_take(self, record: Signed, now: float) -> bool:
        """Chat past the rate comes again later. At the end a seal waits for it, so it is let in."""
        if isinstance(record, Entry):
            return self.roster.version.fixes_secrets or not _has_padded_salt(record)
        if not isinstance(record, Line) or (self._referee.is_finishing and not record.late):
            return True
        return self._hearing[record.author].spend(now)

    def _offer(self, record: Signed, link: Hashable) -> None:
        fate = self._add(record, link)
        if fate is Fate.EARLY:
            self._early.hold(record, link)
        elif fate is not Fate.LEFT_OUT:
            self._early.offer_again(self._add)

    def _go_on(self) -> None:
        """Sign whatever is ours to sign, if that is safe by now."""
        if self._author:
            self._finish_catching_up(self._author.member)
            self._write_what_is_due()
        self._closing.look()
        if self._author and self._owes_early_seed(self._author.member):
            self._sign("early seed", *self._author.opened_seed())
            self._early.offer_again(self._add)
            self._closing.look()

    def _finish_catching_up(self, member: int) -> None:
        ledger, catch_up = self._ledger, self._catch_up
        if catch_up is None:
            return
        if catch_up.is_done(status.of(ledger)):
            self._catch_up = None
        elif not ledger.ended:
            return
        unsaid, catch_up.unsaid = catch_up.unsaid, []
        for text in unsaid[: limits.MAX_CHAT_LINES - len(ledger.chat.lines[member])]:
            self._sign_line(member, text)

    def _owes_early_seed(self, member: int) -> bool:
        ledger, referee = self._ledger, self._referee
        if not ledger.version.reveals_early or referee.state is None or ledger.overflow:
            return False
        return member not in referee.seeds and (ledger.ended or self._closing.is_over)

    def _add(self, record: Signed, link: Hashable = None) -> Fate:
        """Check a record. One that is taken is stored, and passed on for those out of reach."""
        fate = self._ledger.add(record)
        if fate in (Fate.LOGGED, Fate.KEPT):
            self._known.add(record.data)
            self._events += Store(record.data), Send(record.data, skip=link)
            cheat = self._ledger.cheat
            if cheat and cheat.evidence[-1] is record:
                # Whoever sent one of two rival records has not yet seen the other.
                self._events += [Send(rival.data) for rival in cheat.evidence[:-1]]
            elif isinstance(record, Line):
                self._chat += (chat_line(self._ledger, record),)
            elif isinstance(record, Quit):
                self._judge()  # now, while the ledger holds no more than the log
        return fate

    def _write_what_is_due(self) -> None:
        ledger, author = self._ledger, self._author
        while author and (due := self._referee.due) and due.author == author.member:
            if self._catch_up or not self._may_write(due):
                return
            if due.kind == "reveal" and not self.lost_choice:
                self._recall_choice(author)
            if due.kind in _CARRY_A_MOVE and not self._has_chosen():
                return
            place = self.entries, ledger.head, self._referee.state_digest
            body = due.kind, due.subject, author.content(due, self._choice[1])
            self._sign("entry", *place, *body, *self._place(ledger.chat.logged[author.member]))
            self._early.offer_again(self._add)

    def _may_write(self, due: Due) -> bool:
        """Once roles are being turned up, nobody can keep ours down by stopping the game."""
        ledger = self._ledger
        if ledger.overflow or (ledger.cheat and due.kind == "close"):
            return False
        return self._referee.is_finishing or not ledger.ended

    def _recall_choice(self, author: Author) -> None:
        """Reveal the play that the log binds us to, whatever the save remembers."""
        assert self._referee.state and self.seat is not None
        hand = len(self._referee.state.hands[self.seat])
        move = author.committed_play(self._choice[1], hand)
        self.lost_choice = move is None
        self._choice = (-1, ()) if move is None else (self._referee.asked_at, move)

    def _sign_line(self, member: int, text: str) -> None:
        ledger = self._ledger
        chat, late = ledger.chat, ledger.is_late(member)
        place = self._place(chat.logged, chat.seen(ledger.head, chat.logged))
        self._sign("chat", len(chat.lines[member]), self.entries, late, text, *place)

    def _place(self, *values: object) -> tuple[object, ...]:
        return values if self.roster.version.signs_places else ()

    def _sign(self, purpose: str, *rest: object) -> None:
        assert self._identity is not None
        record = records.read(
            records.sign(self._identity, self.roster, purpose, *rest), self.roster
        )
        assert record is not None
        events, cheat = len(self._events), self._ledger.cheat
        taken = self._add(record) in (Fate.LOGGED, Fate.KEPT)
        if not taken or self._ledger.cheat not in (cheat, None):
            del self._events[events:]  # a fault of ours must not get our player called a cheat
            raise _OwnEntryRefused(self._ledger.cheat)

    def _take_back(self, data: bytes) -> None:
        if data.startswith(_CHOSEN):
            asked_at, move = fields(decode(data), str, int, list)[1:]
            view, self._choice = self.view, (asked_at, numbers(move))
            if view is None or asked_at != self._referee.asked_at:
                raise Malformed("a saved move that was not asked for")
            if self._author:
                view.check(self._choice[1])
            return
        record = records.read(data, self.roster)
        if record is None or self._add(record) not in (Fate.LOGGED, Fate.KEPT):
            raise Malformed("a saved record that does not fit the game")

    def _answer(self, data: bytes, link: Hashable) -> None:
        theirs = status.read(data, self._ledger)
        if theirs is None:
            return
        if self._catch_up:
            self._catch_up.hear(link, theirs)
        lacking, room = status.lacking(self._ledger, theirs), limits.MAX_CATCH_UP
        for record in lacking:
            if room < 0:
                self._events.append(Send(self.status(), to=link))  # so that they ask for the rest
                return
            self._events.append(Send(record.data, to=link))
            room -= len(record.data)
        # Ask at once if they are ahead, but only once from one position, or it might never stop.
        if theirs.entries > self.entries and (ours := self.status()) != self._asked_with:
            self._asked_with = ours
            self._events.append(Send(ours, to=link))


def _has_padded_salt(entry: Entry) -> bool:
    salt = entry.content[0] if entry.kind in _SALTED and entry.content else None
    return isinstance(salt, bytes) and len(salt) > limits.MAX_SALT


class _OwnEntryRefused(RuntimeError):
    """What this peer wrote failed its own checks, and was neither stored nor sent."""

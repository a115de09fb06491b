"""The handshake: who is at the other end of a new link, and can they share our table?"""

from __future__ import annotations

import asyncio
import hmac
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar

from mantis_p2p.crypto.hashing import digest
from mantis_p2p.crypto.keys import Identity, is_signed
from mantis_p2p.lobby.limits import PRESENCES
from mantis_p2p.names import TABLE_LENGTH, code_bytes, same_table
from mantis_p2p.net import hints, limits, wire
from mantis_p2p.net.code_guesses import CodeGuesses
from mantis_p2p.net.link import Link
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.protocol.roster import OtherVersion
from mantis_p2p.protocol.versions import NEWEST

M = TypeVar("M", bound=wire.Message)
_CLEARLY_EARLIER = 2


class TurnedAway(Exception):
    """The two ends cannot share a table. The text is a sentence for our player."""

    def __init__(self, sentence: str, *, ours_to_fix: bool) -> None:
        super().__init__(sentence)
        self.ours_to_fix = ours_to_fix


class TableState(NamedTuple):
    """What the handshake must know of the table just now."""

    table: str
    waited: int
    players: frozenset[bytes]
    outdated: frozenset[bytes] = frozenset()
    """Those who cannot follow the game or play its pack, and must be told to update."""


class Handshake:
    def __init__(
        self,
        identity: Identity,
        certificate: bytes,
        table_state: Callable[[], TableState],
        code: str | None,
        locked: bool,
    ) -> None:
        """A game resumed without its code is still `locked`, and opens only to its players."""
        self._identity = identity
        self._certificate = certificate
        self._table_state = table_state
        self._password = code_bytes(code) if code else os.urandom(32)
        self._locked = locked
        self._guesses = CodeGuesses()
        self._knew_the_code: set[bytes] = set()

    async def greet(self, link: Link, *, dialled: bool, expected: bytes | None) -> wire.Hello:
        """Returns the hello of a peer that has proved its key, and the code if there is one."""
        state = self._table_state()
        key, nonce = self._identity.key, os.urandom(32)
        ours = wire.Hello(*wire.VERSIONS, key, nonce, state.table, self._locked, state.waited)
        try:
            theirs = await _swap_hellos(link, ours, state.outdated, dialled, expected)
        except OtherVersion as error:
            sentence = hints.other_version(link.host, error.versions, wire.VERSIONS)
            raise TurnedAway(sentence, ours_to_fix=error.versions > wire.VERSIONS) from None
        if len(theirs.nonce) != len(nonce) or len(theirs.table) > TABLE_LENGTH:
            raise Malformed("a hello out of range")
        if expected not in (None, theirs.key):
            raise ConnectionResetError("someone else answers at this address")

        hellos = (ours, theirs) if dialled else (theirs, ours)
        certificate = link.certificate if dialled else self._certificate
        channel = digest("channel", certificate, *map(wire.encode, hellos))
        our_end, their_end = ("dialler", "listener") if dialled else ("listener", "dialler")
        known = theirs.key in state.players or theirs.key in self._knew_the_code
        proof = await _swap(
            link, wire.Proof(self._identity.sign(f"link {our_end}", channel), known)
        )
        if not is_signed(theirs.key, f"link {their_end}", channel, proof.signature):
            raise Malformed("a key that was not proved")

        late = theirs.waited >= ours.waited + _CLEARLY_EARLIER
        if theirs.key == key:
            raise TurnedAway(hints.same_key(link.host), ours_to_fix=False)
        if ours.table and theirs.table and not same_table(ours.table, theirs.table):
            raise TurnedAway(hints.other_table(link.host, theirs.table), ours_to_fix=dialled)
        if known and proof.known:
            return theirs
        if ours.locked != theirs.locked:
            raise TurnedAway(hints.code_on_one_side(link.host, ours.locked), ours_to_fix=late)
        if ours.locked:
            if not self._guesses.take(link.host, time.monotonic()):
                raise TurnedAway(hints.too_many_guesses(link.host), ours_to_fix=False)
            secret = await self._agree_secret(link, channel, dialled)
            confirm = await _swap(link, wire.CodeConfirm(digest(f"code {our_end}", secret)))
            if not hmac.compare_digest(confirm.tag, digest(f"code {their_end}", secret)):
                raise TurnedAway(hints.other_code(link.host), ours_to_fix=late)
            self._guesses.was_right(link.host)
            if len(self._knew_the_code) < PRESENCES:
                self._knew_the_code.add(theirs.key)
        return theirs

    async def _agree_secret(self, link: Link, channel: bytes, dialled: bool) -> bytes:
        message, finish = await asyncio.to_thread(_start_spake2, self._password, channel, dialled)
        guess = await _swap(link, wire.Guess(message))
        return await asyncio.to_thread(finish, guess.message)


def _start_spake2(
    password: bytes, channel: bytes, dialled: bool
) -> tuple[bytes, Callable[[bytes], bytes]]:
    # Measured at 20 ms, and only a table with a code needs it.
    from spake2 import SPAKE2_A, SPAKE2_B

    exchange = (SPAKE2_A if dialled else SPAKE2_B)(password, idA=channel, idB=channel)
    ours = exchange.start()

    def finish(theirs: bytes) -> bytes:
        if len(theirs) != len(ours):
            raise Malformed("a guess of the wrong size")
        try:
            return bytes(exchange.finish(theirs))
        except Exception as error:  # its errors for a bad point have no narrower common base
            raise Malformed("a guess that is no point") from error

    return ours, finish


async def _swap_hellos(
    link: Link, ours: wire.Hello, outdated: frozenset[bytes], dialled: bool, expected: bytes | None
) -> wire.Hello:
    """The first release tells its user to update on a newer hello, and on nothing else."""
    theirs = None
    if outdated and not dialled:  # who it is decides what we say
        try:
            theirs = await _read(link, wire.Hello)
        except OtherVersion:
            link.send(ours)
            raise
    if (theirs.key if theirs else expected) in outdated:
        link.send(replace(ours, protocol=NEWEST.number))
        with suppress(Malformed):
            await link.read(limits.HANDSHAKE_FRAME)  # until they have read it, and closed
        raise ConnectionResetError("a peer who must update")
    link.send(ours)
    return theirs or await _read(link, wire.Hello)


async def _swap(link: Link, ours: M) -> M:
    link.send(ours)
    return await _read(link, type(ours))


async def _read(link: Link, kind: type[M]) -> M:
    theirs = await link.read(limits.HANDSHAKE_FRAME)
    if not isinstance(theirs, kind):
        raise Malformed("a message out of place")
    return theirs

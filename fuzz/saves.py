"""The data folder: listing its games, and resuming the one in a save."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import msgpack

from fuzz.mutation import unpacked
from fuzz.splices import GAMES, LEFT_AT, TO_THE_END, Splice, game, giving_up, samples, signed_afresh
from mantis_p2p.errors import SeatError
from mantis_p2p.session import startup
from mantis_p2p.session.options import Options
from mantis_p2p.storage import journal
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.storage.past_games import PastGame
from mantis_p2p.storage.saves import SaveHeader
from tests.protocol.table import records_of

_STEM = "0123456789ab-0-any"


@cache
def _records(number: int) -> list[bytes]:
    """A save as [seat, record] pairs. In the game of three, the player runs one bot."""
    table = game(number)
    names = tuple(member.name for member in table.roster.members)
    bots = ("steady",) * (len(names) - 2)
    known = (table.roster.game, table.identities[0].key, "kitchen", names[0], names, bots)
    header = SaveHeader(*known, False, False, False, table.roster.pack.digest)
    stored = sorted(
        (at, seat, event.record)
        for seat in range(1 + len(bots))
        for at, event in enumerate(table.stored[seat])
    )
    pairs = [(b"", header.encoded()), *((bytes([seat]), record) for _at, seat, record in stored)]
    return list(map(msgpack.packb, pairs))


def seeds() -> list[bytes]:
    past = PastGame("kitchen", "Ada", ("Ada", "Bruno"), "draw", "fair", "witness", False, 0, Path())
    found = [past.encoded()]
    for number in range(GAMES):
        real = _records(number)
        plain = [unpacked(pair)[1] for pair in real]
        chosen = [at for at, record in enumerate(plain) if unpacked(record)[0] == "chosen"]
        places = chosen[:6] + [
            plain.index(data) for _at, data in samples(number)[:: 1 + 3 * number]
        ]
        splices = [Splice(number, at, TO_THE_END, [real[at]]) for at in places if at > 2]
        splices += [Splice(number, 0, TO_THE_END, real[:end]) for end in (3, 7)]
        left_at = plain.index(records_of(game(number).peers[0].log)[LEFT_AT])
        leaving = [msgpack.packb([b"\0", record]) for record in giving_up(number)]
        splices.append(Splice(number, left_at, TO_THE_END, leaving))
        found += map(bytes, splices)
    return [*found, _framed(_records(0)[:7], 0)]


def read(data: bytes) -> str:
    """A splice of a save, or else a file as it is, both as a save and as a past game's summary."""
    number = 0
    if splice := Splice.read(data):
        number, real = splice.game, _records(splice.game)
        data = _framed([*real[: splice.start], *splice.items, *real[splice.stop :]], number)
    with (
        TemporaryDirectory() as folder,
        patch.object(DataFolder, "keys_of", return_value=game(number).identities),
        patch.object(startup, "_open_listener", return_value=None),  # so that no socket is opened
    ):
        home = DataFolder(folder)
        save = home.path / "saves" / f"{_STEM}.save"
        with home.locked():
            save.write_bytes(data)
            (home.path / "logs" / "past.about").write_bytes(data)
            (home.path / "logs" / "past.mantis").touch()
        home.unfinished()
        if home.past():
            return "listed"
        try:
            started = startup.start_up(Options(name="Ada", save=save, home=home.path))
        except SeatError:
            return "refused"
        try:
            started.lobby.all_presences()
            started.resumed.catch_up_with(())
            started.resumed.flush(frozenset(), 0)
        finally:
            started.release()
    return "resumed"


def _framed(pairs: list[bytes], number: int) -> bytes:
    records = []
    for pair in pairs:
        match unpacked(pair):
            case [bytes(seat), bytes(record)]:
                is_real = pair in _records(number)
                records.append(seat + (record if is_real else signed_afresh(record, number)))
    return journal.HEADER + journal.framed(records)

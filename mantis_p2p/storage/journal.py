"""A file of records that is only ever appended to, and survives a crash or a full disk.

After `HEADER`, each record is `MARK`, its length and its CRC-32 in four big-endian bytes each, and
its bytes.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from pathlib import Path

from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.protocol.limits import MAX_LOG
from mantis_p2p.storage.files import make_folder, sync_to_disk, write_whole

HEADER = b"mantis-p2p save 1\n"
MARK = b"\xffrec"
MAX_SAVE = 4 * MAX_LOG
_FRAMING = 12


def framed(records: Iterable[bytes]) -> bytes:
    return b"".join(MARK + len(r).to_bytes(4) + zlib.crc32(r).to_bytes(4) + r for r in records)


def parse(data: bytes) -> tuple[list[bytes], int]:
    """The whole records, and where they end. Only the last may be broken, as a crash leaves it.

    Damage further up is an error: to go on from before it might be to sign something twice.
    """
    if not data.startswith(HEADER):
        raise Malformed("not a save of this version")
    records, end = [], len(HEADER)
    while record := _record_at(data, end):
        records.append(record)
        end += _FRAMING + len(record)
    at = end
    for _attempt in range(16):
        if (at := data.find(MARK, at + 1)) < 0:
            return records, end
        if _record_at(data, at):
            break
    raise Malformed(f"record {len(records) + 1} is damaged")


def _record_at(data: bytes, at: int) -> bytes | None:
    start, length = at + _FRAMING, int.from_bytes(data[at + 4 : at + 8])
    if not data.startswith(MARK, at) or start + length > len(data):
        return None
    record = data[start : start + length]
    return record if zlib.crc32(record).to_bytes(4) == data[at + 8 : start] else None


def first_record(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(64 * 1024)
    if data.startswith(HEADER) and (record := _record_at(data, len(HEADER))):
        return record
    raise Malformed("not a save of this version")


class Journal:
    """The caller holds the save's lock."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._written = bytearray()
        """Kept, so that a file which is deleted or cut under us can be written again."""
        self._synced = True

    def read(self) -> list[bytes]:
        if self.path.stat().st_size > MAX_SAVE:
            raise Malformed("too large for a save")
        data = self.path.read_bytes()
        records, end = parse(data)
        self._written = bytearray(data[:end])
        self._synced = False  # a process that was killed may have written without syncing
        return records

    def append(self, records: list[bytes], *, sync: bool) -> None:
        """All of them or none. After an `OSError`, the same call can be made again."""
        data, end = (
            framed(records) if self._written else HEADER + framed(records),
            len(self._written),
        )
        size = self.path.stat().st_size if self.path.exists() else 0
        if not 0 < end <= size:
            make_folder(self.path.parent)
            write_whole(self.path, bytes(self._written + data))
            self._synced = True
        elif data or (sync and not self._synced):
            with self.path.open("r+b") as file:
                if size > end:
                    file.truncate(end)
                file.seek(end)
                file.write(data)
                file.flush()
                if sync:
                    sync_to_disk(file.fileno())
            self._synced = sync
        self._written += data

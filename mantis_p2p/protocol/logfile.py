"""The log file: a first line, then frames that hold the roster and the signed records.

A frame is a length, a check and that many bytes. The check is the CRC-32 of the whole file up to
it. It proves nothing, as the signatures do; it tells a file that was cut from one that was altered.
"""

from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

from mantis_p2p.protocol.limits import MAX_MESSAGE
from mantis_p2p.protocol.versions import NEWEST, Version

FAMILY = b"mantis log "
FRAME_SIZE = 8


def first_line(version: Version) -> bytes:
    return FAMILY + b"%d\n" % version.number


class Writer:
    def __init__(self, version: Version, records: Iterable[bytes] = ()) -> None:
        self.data = bytearray(first_line(version))
        self.opening = b""
        """The log up to the end of its roster, which tells it from that of any other game."""
        self._check = crc32(self.data)
        for record in records:
            self.append(record)

    def append(self, record: bytes) -> None:
        length = len(record).to_bytes(4)
        frame = length + crc32(length, self._check).to_bytes(4) + record
        self._check = crc32(frame, self._check)
        self.data += frame
        self.opening = self.opening or bytes(self.data)


class Frames(NamedTuple):
    records: list[bytes]
    """All that come before any fault."""
    cut: bool = False
    """Whether the file ends in the middle of a frame."""
    broken: bool = False


def split(data: bytes) -> Frames:
    """`data` begins with the first line of a log, or is a beginning of one."""
    records: list[bytes] = []
    at = len(first_line(NEWEST))
    check = crc32(data[:at])
    while at + FRAME_SIZE <= len(data):
        length = data[at : at + 4]
        size = int.from_bytes(length)
        end = at + FRAME_SIZE + size
        sound = data[at + 4 : at + FRAME_SIZE] == crc32(length, check).to_bytes(4)
        if not sound or not 0 < size <= MAX_MESSAGE:
            return Frames(records, broken=True)
        if end > len(data):
            break
        records.append(data[at + FRAME_SIZE : end])
        at, check = end, crc32(data[at:end], check)
    return Frames(records, cut=at != len(data))

"""Which save a player's game goes in, and the lock that keeps a second window out of it.

A save is named `NAME-NUMBER-TABLE.save`. The number tells apart players of one name at one table,
and gives each their own key.
"""

import hashlib
import itertools
import re
from gettext import gettext as _
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout

from mantis_p2p.errors import SeatError
from mantis_p2p.names import PRACTICE_TABLE, folded, same_table
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.storage.saves import Save, SaveHeader

_STEM = re.compile("([0-9a-f]{12})-([0-9]{1,4})-([0-9a-f]{12}|any|offline)")


class SaveLock(NamedTuple):
    save: Path
    """It exists only if there is a game to resume."""
    lock: BaseFileLock

    @property
    def number(self) -> int:
        return int(self.save.stem.split("-")[1])


class WantedGame(NamedTuple):
    """What a save must fit to be resumed."""

    name: str
    table: str | None
    offline: bool
    is_bot: bool
    bots: tuple[str, ...]
    pack: bytes | None
    role: str | None = None


def lock_named_save(folder: DataFolder, save: Path) -> SaveLock:
    with folder.locked():
        if not (_STEM.fullmatch(save.stem) and (folder.saves / f"{save.stem}.save").is_file()):
            sentence = _("{path} is not a saved game in this data folder.")
        elif held := _try_lock(folder, save.stem):
            return held
        else:
            sentence = _("That game is already open in another window.")
    raise SeatError(sentence.format(path=save))


def lock_save_for(folder: DataFolder, wanted: WantedGame) -> SaveLock:
    """That of an unfinished game which fits, or else a free one."""
    name = _tag(wanted.name)
    table = "offline" if wanted.offline else _tag(folded(wanted.table)) if wanted.table else "any"
    taken = set()
    with folder.locked():
        for stem in sorted({path.stem for path in folder.saves.glob(f"{name}-*")}):
            if not ((parts := _STEM.fullmatch(stem)) and _may_meet(table, parts[3])):
                continue
            if (held := _try_lock(folder, stem)) is None:
                taken.add(int(parts[2]))
                continue
            header = SaveHeader.of(held.save)
            if header and folder.has_log(header):
                held.save.unlink()  # whoever still waits in that game is sent the log
            if held.save.exists():
                if _fits(held.save, header, wanted, same_stem=table == parts[3]):
                    return held
                taken.add(held.number)
            held.lock.release()
        stems = (f"{name}-{number}-{table}" for number in itertools.count() if number not in taken)
        return next(filter(None, (_try_lock(folder, stem) for stem in stems)))


def _tag(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def _try_lock(folder: DataFolder, stem: str) -> SaveLock | None:
    lock = FileLock(folder.saves / f"{stem}.lock", mode=0o600, thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return SaveLock(folder.saves / f"{stem}.save", lock)


def _may_meet(table: str, other: str) -> bool:
    return table == other or ("any" in (table, other) and "offline" not in (table, other))


def _fits(save: Path, header: SaveHeader | None, wanted: WantedGame, *, same_stem: bool) -> bool:
    if header is None:
        return same_stem  # so that the damage is reported, not stepped around
    if header.is_bot != wanted.is_bot:
        return False
    if wanted.offline:
        is_alike = header.bots == wanted.bots and wanted.pack in (None, header.pack)
        return is_alike and _has_role(save, header, wanted.role)
    return same_stem or same_table(header.table, wanted.table or "")


def _has_role(save: Path, header: SaveHeader, role: str | None) -> bool:
    if not (role and header.table == PRACTICE_TABLE):
        return not role and header.table != PRACTICE_TABLE
    try:
        return Save.open(save)[0].role == role
    except (OSError, Malformed):
        return True  # so that the damage is reported

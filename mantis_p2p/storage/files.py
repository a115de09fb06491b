"""Files that only their owner can read, and that are whole or absent after a crash."""

import itertools
import os
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "darwin":
    import fcntl


def sync_to_disk(descriptor: int) -> None:
    """Return once what was written would survive a power cut."""
    if sys.platform == "darwin":
        # There fsync leaves the data in the drive's cache. A network drive offers nothing better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def make_folder(path: Path) -> None:
    """With the one above it, since the player may have deleted either."""
    for folder in (path.parent, path):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def write_whole(path: Path, data: bytes, *, sync: bool = True) -> None:
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with open(draft, "wb", opener=_private) as file:
            file.write(data)
            file.flush()
            if sync:
                sync_to_disk(file.fileno())
        draft.replace(path)
    except OSError:
        draft.unlink(missing_ok=True)
        raise
    if sync and sys.platform != "win32":
        folder = os.open(path.parent, os.O_RDONLY)
        with suppress(OSError):  # not every file system can sync a folder
            sync_to_disk(folder)
        os.close(folder)


def unused_name(path: Path) -> Path:
    """`path` if it is free, or else game-2.mantis for game.mantis, then game-3.mantis and so on."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(each for each in itertools.chain([path], numbered) if not each.exists())


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)

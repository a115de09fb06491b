"""What the main menu remembers. A setting that cannot be read is one that was not made."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from mantis_p2p.errors import SeatError
from mantis_p2p.storage.files import write_whole
from mantis_p2p.storage.location import data_folder_path

_FILE = "settings.json"


class Settings(NamedTuple):
    language: str | None = None
    theme: str | None = None
    pace: float = 0.0
    packs: tuple[str, ...] = ()
    """The pack files last played with, newest first."""


def read_settings() -> Settings:
    try:
        stored = _stored(data_folder_path())
    except SeatError:  # whatever needs the folder will say so
        return Settings()
    language, theme, pace, packs = map(stored.get, Settings._fields)
    return Settings(
        language if isinstance(language, str) else None,
        theme if theme in ("dark", "light") else None,
        float(pace) if isinstance(pace, int | float) and 0 <= pace <= 86400 else 0.0,
        tuple(each for each in packs if isinstance(each, str)) if isinstance(packs, list) else (),
    )


def write_setting(folder: Path, setting: str, value: object) -> None:
    """The other fields stay, known or not."""
    text = json.dumps(_stored(folder) | {setting: value}, indent=2)
    write_whole(folder / _FILE, f"{text}\n".encode(), sync=False)


def _stored(folder: Path) -> dict[str, Any]:
    try:
        with (folder / _FILE).open("rb") as file:
            stored = json.loads(file.read(65536))
    except (OSError, ValueError, RecursionError):
        return {}
    return stored if isinstance(stored, dict) else {}

"""Where the data folder is. Every command asks, so this imports little."""

import os
from gettext import gettext as _
from pathlib import Path

from platformdirs import user_data_path

from mantis_p2p.errors import SeatError


def data_folder_path(path: Path | str | None = None) -> Path:
    """By default `MANTIS_HOME`, or else the platform's data folder. Raises `SeatError`."""
    path = path or os.environ.get("MANTIS_HOME") or user_data_path("mantis-p2p", False)
    try:
        return Path(path).expanduser().absolute()
    except RuntimeError:
        sentence = _("The data folder {path} is in the home of a user who does not exist.")
        raise SeatError(sentence.format(path=path)) from None

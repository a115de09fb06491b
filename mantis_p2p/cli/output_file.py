"""A file that a command was asked to write."""

from collections.abc import Callable
from gettext import gettext as _
from pathlib import Path

from mantis_p2p.cli.errors import UsageError


def check_replaceable(path: Path, is_ours: Callable[[bytes], bool]) -> None:
    """Only an earlier file of the kind is written over: a slip must not cost the log itself."""
    if path.is_file():
        with open(path, "rb") as file:
            beginning = file.read(4096)
        if beginning and not is_ours(beginning):
            message = _("{path} holds something else, which would be lost. Choose another name.")
            raise UsageError(message.format(path=path))

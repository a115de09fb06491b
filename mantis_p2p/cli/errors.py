"""How a command fails."""

from gettext import gettext as _

FAILED = 1
EXIT_CODES = {"fair": 0, "cheated": FAILED, "damaged": FAILED, "unfinished": 3}


class UsageError(Exception):
    """Wrong usage or an unreadable file: one line on standard error, and exit 2."""


def about_file(path: object, error: OSError) -> str:
    cause = _(error.strerror or str(error))
    return f"{path}: {cause}" if path else cause

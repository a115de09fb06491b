"""How a command fails."""

import sys
from contextlib import suppress
from gettext import gettext as _

from mantis_p2p.ui.text import sanitize

FAILED, USAGE_ERROR = 1, 2
EXIT_CODES = {"fair": 0, "cheated": FAILED, "damaged": FAILED, "unfinished": 3}


class UsageError(Exception):
    """Wrong usage or an unreadable file: one line on standard error, and exit 2."""


def complain(sentence: str) -> int:
    with suppress(OSError):  # the exit code is then all that can be said
        print(f"mantis: {sanitize(sentence)}", file=sys.stderr)
    return USAGE_ERROR


def about_file(path: object, error: OSError) -> str:
    cause = _(error.strerror or str(error))
    return f"{path}: {cause}" if path else cause

"""How a command fails."""


class UsageError(Exception):
    """Wrong usage or an unreadable file: one line on standard error, and exit 2."""

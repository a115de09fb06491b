"""Whether a process lives, on any system: it holds a file lock, which ends when it does."""

import sys

if sys.platform == "win32":
    _LOCK = "import msvcrt; msvcrt.locking(held.fileno(), msvcrt.LK_NBLCK, 1)"
else:
    _LOCK = "import fcntl; fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)"


def hold_lock(expression):
    """A line of Python that locks the file which this Python expression names."""
    return f"held = open({expression}, 'ab'); {_LOCK}"


def is_free(path):
    with open(path, "rb") as held:
        try:
            exec(_LOCK, {"held": held})
        except OSError:
            return False
    return True

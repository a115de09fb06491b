"""How much a peer or a file may ask of us."""

MAX_MESSAGE = 1 << 20
"""Bytes in one message, and in one record of a log or a save."""
MAX_NESTING = 8
MAX_ITEMS = 8192
"""Items in one list or map."""
MAX_LOG = 64 << 20

MAX_TABLE_NAME = 200

MAX_CHAT = 500
"""Characters in one line of chat."""
MAX_CHAT_LINES = 2000
"""Lines from one player in one game."""
SAY_BURST, SAY_RATE = 10, 1.0
"""Our player may say this many lines at once, and then this many a second."""
HEAR_BURST, HEAR_RATE = 100, 5.0
"""The same for what we take from another, with room for catching up after a lost link."""

MAX_SALT = 256
"""Bytes in a salt that we take at a table of protocol 1, which itself sets no limit."""

MAX_EARLY = 256
"""Records that are kept because they came before their turn."""
MAX_EARLY_BYTES = 4 << 20
MAX_CATCH_UP = 256 << 10
"""An answer to one status stops with the record that passes this many bytes."""

SEED_WAIT = 60.0
"""Seconds from the outcome until a game with a missing seed closes as unfinished."""
STOP_WAIT = 3.0
"""The same from a `quit`, for the seeds and the roles that others may still send."""

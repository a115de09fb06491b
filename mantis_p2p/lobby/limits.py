"""The limits and the timer of a lobby. Times are in seconds."""

TABLE_SIZES = (2, 3)
PRESENCES = 32
ADDRESSES = 16
"""For one laptop. Linux lets one socket listen to mDNS on only 20 interfaces."""
UNSIGNED = 15.0
"""How long a seat is kept for a player who agreed to a game and vanished before signing it."""

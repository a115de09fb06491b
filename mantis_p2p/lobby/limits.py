"""How many fit at a table, and in what a lobby remembers."""

TABLE_SIZES = (2, 3)
PRESENCES = 32
ADDRESSES = 16
"""For one laptop. Linux lets one socket listen to mDNS on only 20 interfaces."""

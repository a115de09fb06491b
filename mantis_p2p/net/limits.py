"""Every limit and every timer of the network. Sizes are in bytes, and times in seconds."""

from mantis_p2p.protocol.limits import MAX_MESSAGE

HANDSHAKE_FRAME = 2048
"""The largest frame until the handshake is over."""
VISITOR_FRAME = 128 * 1024
"""The largest frame that a running game takes from anyone but its players."""
FRAME = MAX_MESSAGE + 1024
BACKLOG = 8 * FRAME
"""The most that may wait to be sent to a peer that does not read."""

HANDSHAKE_TIME = 10.0
HANDSHAKES = 64
HANDSHAKES_PER_HOST = 16
VISITORS = 16
"""Links at once, besides those to a running game's players."""
LINKS_PER_KEY = 3
VISITOR_FRAMES = (200, 20.0)
"""From anyone but a running game's players: a burst, then so many a second."""
VISITOR_BYTES = (2 * FRAME, 64 * 1024.0)
GUESSES_PER_HOST = (5, 1 / 10)
GUESSES = (20, 1 / 2)

ADVERTS = 256
ASK_ALONE = 3.5
"""From one mDNS question to the next, for a laptop that has found nobody or lists tables."""
ASK_IN_COMPANY = 60.0
SCOPES = 4
"""The interfaces on which a link-local address is tried."""

BEAT = 1.0
STALLED = 2.5
"""A link that is silent for this long is dialled again, and kept in case it recovers."""
AWAY = 3.5
DEAD = 15.0
CONNECT_TIME = 2.5
HINT_AFTER = 10.0

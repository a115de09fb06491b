"""The ports and the timers of a session. Times are in seconds."""

PORTS = range(20000, 30000)
"""Without `--port`. They lie below those that any system lends to outgoing connections."""
LINGER = 10.0
"""How long a finished game stays open for a player who lacks its last entries."""

"""The ports and the timers of a session. Times are in seconds."""

PORTS = range(20000, 30000)
"""Without `--port`. They lie below those that any system lends to outgoing connections."""
LINGER = 10.0
"""How long a finished game stays open for a player who lacks its last entries."""
UNSIGNED = 15.0
"""How long a seat is kept for a player who agreed to a game and vanished before signing it."""
FIND = 5.0
"""How long a laptop that has just come looks for the other players, to say that it gives up."""
RELAY = 3.0
"""How long a relay is given to learn what the player behind it holds, before its word counts."""

"""The full-screen table: what it draws, and how a move is made at it."""

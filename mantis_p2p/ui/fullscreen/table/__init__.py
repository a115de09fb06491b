"""The parts of `table_screen.py`: what it draws, and how a move is made at it."""

"""Agreeing who plays. No I/O, and no clock."""

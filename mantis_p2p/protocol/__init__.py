"""The signed log, the sealed piles, the peer and the audit. No I/O, and no clock."""

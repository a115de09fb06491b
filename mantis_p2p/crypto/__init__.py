"""The group, hashes, signatures and proofs. Nothing here knows the game."""

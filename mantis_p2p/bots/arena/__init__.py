"""Many games between bots, and what is counted of them."""

"""Reading and checking a pack of cards, and the standard one."""

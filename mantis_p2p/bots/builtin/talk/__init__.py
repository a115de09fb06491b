"""How the built-in bots take part in table talk. Nothing in here reads a role."""

"""The data folder: identities, saves and past games."""

"""The game in sentences. Nothing here knows of a terminal."""

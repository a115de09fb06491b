"""What the built-in bots are called when a player seats them."""

BOT_NAMES = {
    "rookie": ("Benny", "Peggy", "Archie"),
    "steady": ("Mabel", "Walt", "Hazel"),
    "detective": ("Dutch", "Vera", "Floyd"),
}
"""A bot takes the first that is free, so that a player meets the same ones game after game."""


def built_in_called(name: str) -> str | None:
    """Which bot has this name: one of its own, or that of its kind, which `mantis bot` gives."""
    return next(
        (kind for kind, own in BOT_NAMES.items() if name.split(" II")[0] in (kind, *own)), None
    )

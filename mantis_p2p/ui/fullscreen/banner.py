"""The town at night, above the menus."""

from gettext import gettext as _

from mantis_p2p.ui.fullscreen.lines import Line, Span, centre

_SKYLINE = (
    "          ▄▄                    ▄                  ▄▄▄         ",
    "   ▄▄▄    ██   ▄▄▄▄▄        ▄▄▄███▄      ▄▄▄▄      █o█  ▄▄▄▄   ",
    "▄▄▄█o█▄▄▄█o██▄▄██o██▄▄▄██▄▄▄█o███o█▄▄▄▄▄▄█o██▄▄██▄▄███▄▄██o█▄▄▄",
)
_NAME = (
    "█▄ ▄█ ▄▀▀▄ █▄  █ ▀▀█▀▀ █ ▄▀▀▀    █▀▀▀ ▄▀▀▄ █    █    ▄▀▀▀",
    "█ ▀ █ █▄▄█ █ ▀▄█   █   █  ▀▀▄    █▀▀  █▄▄█ █    █     ▀▀▄",
    "▀   ▀ ▀  ▀ ▀   ▀   ▀   ▀ ▀▀▀     ▀    ▀  ▀ ▀▀▀▀ ▀▀▀▀ ▀▀▀ ",
)


def banner(columns: int, rows: int, blocks: bool) -> list[Line]:
    """The largest that fits in `rows`. `blocks` says whether the terminal can draw them."""
    motto = [Span(_("One of you may be the assassin. Or nobody is."), "dim")]
    name = [[Span(row, "accent")] for row in _NAME]
    town = [
        [Span("■", "accent") if c == "o" else Span(c, "faint") for c in row] for row in _SKYLINE
    ]
    small = [Span("M A N T I S   F A L L S", "accent bold")]
    choices: list[list[Line]] = [[[], small, motto, []], [small], []]
    if blocks and columns >= len(_SKYLINE[0]):
        choices[:0] = [[*town, [], *name, motto, []], [[], *name, motto, []]]
    return [centre(row, columns) for row in next(c for c in choices if len(c) <= max(0, rows))]

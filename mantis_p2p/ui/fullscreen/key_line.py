"""The bottom line: where we are, and the keys that work now."""

from collections.abc import Callable
from functools import partial

from mantis_p2p.ui.fullscreen.lines import Line, Span, length
from mantis_p2p.ui.fullscreen.screen import Key


def key_line(step: str, keys: list[Key], width: int, press: Callable[[str], None]) -> Line:
    """In a narrow window spare keys lose their words first, then the others, from the right."""
    shown = [key for key in keys if key.shown]
    first_to_go = sorted(range(len(shown)), key=lambda index: (not shown[index].spare, -index))
    for wordless in range(len(shown) + 1):
        line = [Span(f" {step} ", "accent cursor")] if step else []
        for index, key in enumerate(shown):
            click = partial(press, key.names[0]) if key.names else None
            line += [Span("  " if index else " "), Span(key.shown, "accent bold", click)]
            if index not in first_to_go[:wordless]:
                line.append(Span(" " + key.does, "", click))
        if length(line) <= width:
            break
    return line

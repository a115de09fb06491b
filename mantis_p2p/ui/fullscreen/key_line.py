"""The bottom line: where we are, and the keys that work now."""

from collections.abc import Callable
from functools import partial

from mantis_p2p.ui.fullscreen.lines import Line, Span, length
from mantis_p2p.ui.fullscreen.screen import Key


def key_line(step: str, keys: list[Key], width: int, press: Callable[[str], None]) -> Line:
    """In a narrow window spare keys give way first, then the others' words, from the right.

    A spare letter goes with its words, since alone it would say nothing.
    """
    shown = [key for key in keys if key.shown]
    first_to_go = sorted(range(len(shown)), key=lambda index: (not shown[index].spare, -index))
    for wordless in range(len(shown) + 1):
        line = [Span(f" {step} ", "accent cursor")] if step else []
        for index, key in enumerate(shown):
            has_words = index not in first_to_go[:wordless]
            if has_words or not (key.spare and len(key.shown) == 1):
                click = partial(press, key.names[0]) if key.names else None
                line += [Span("  " if index else " "), Span(key.shown, "accent bold", click)]
                line += [Span(" " + key.does, "", click)] * has_words
        if length(line) <= width:
            break
    return line

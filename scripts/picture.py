"""Draw docs/table.svg: play a real game in a pseudo-terminal, and keep one of its screens.

Run from the checkout: python -m scripts.picture
"""

import sys
import tempfile
from html import escape
from itertools import groupby

from tests.terminal import ROOT, Terminal
from tests.ui.fullscreen.player import answer, next_question

SIZE = (120, 39)
CELL, ROW, MARGIN = 9, 17.4, 12
INK, PAPER = "#d0d0d0", "#121212"
FONTS = "DejaVu Sans Mono, Menlo, Consolas, monospace"


def colours(cell):
    ink = INK if cell.fg == "default" else f"#{cell.fg}"
    paper = PAPER if cell.bg == "default" else f"#{cell.bg}"
    return (paper, ink, cell.bold) if cell.reverse else (ink, paper, cell.bold)


def svg(screen):
    grounds, letters = [], []
    for row in range(screen.lines):
        cells = enumerate(screen.buffer[row][column] for column in range(screen.columns))
        top = MARGIN + row * ROW
        for (ink, paper, bold), group in groupby(cells, lambda pair: colours(pair[1])):
            run = list(group)
            if paper != PAPER:
                grounds.append(
                    f'<rect x="{MARGIN + run[0][0] * CELL}" y="{top:.1f}" width="{len(run) * CELL}"'
                    f' height="{ROW + 0.4:.1f}" fill="{paper}"/>'
                )
            # Each character has its own place, so that the columns line up in any font.
            if drawn := [(column, cell.data[0]) for column, cell in run if cell.data.strip()]:
                places = " ".join(str(MARGIN + column * CELL) for column, _text in drawn)
                weight = ' font-weight="bold"' if bold else ""
                text = escape("".join(text for _column, text in drawn))
                letters.append(
                    f'<text x="{places}" y="{top + 13.6:.1f}" fill="{ink}"{weight}>{text}</text>'
                )
    width, height = 2 * MARGIN + screen.columns * CELL, round(2 * MARGIN + screen.lines * ROW)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="0 0 {width} {height}" font-family="{FONTS}" font-size="15">',
            "<title>A game of Mantis Falls in a terminal</title>",
            f'<rect width="100%" height="100%" rx="8" fill="{PAPER}"/>',
            *grounds,
            *letters,
            "</svg>\n",
        ]
    )


def is_worth_showing(text):
    """Some way down the road, with another player's word for a threat, and cards to pick."""
    is_early = any(f"Turn {n} ·" in text for n in range(1, 7))
    return not is_early and all(words in text for words in ("Said to be", "Threat", "main play"))


def play_until_worth_showing(term):
    while question := next_question(term):
        if is_worth_showing(term.text):
            term.type("tAnd we just take your word for that?\r")
            term.sees("» Vera")
            term.loses("Say:")
            return True
        # A quiet witness, who promises nothing and so breaks no promise.
        answer(term, "p" if "main play" in question and "Threat" not in term.text else "enter")
        term.read(0.1)
    return False


def main():
    command = [sys.executable, "-m", "mantis_p2p", "play", "--bots", "2", "--name", "Vera"]
    while True:
        with tempfile.TemporaryDirectory() as home:
            term = Terminal([*command, "--lang", "en"], SIZE, {"MANTIS_HOME": home})
            try:
                if play_until_worth_showing(term):
                    (ROOT / "docs" / "table.svg").write_text(svg(term.screen), encoding="utf-8")
                    return
            finally:
                term.close()


if __name__ == "__main__":
    main()

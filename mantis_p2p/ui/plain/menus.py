"""Numbered lists, and the lines that answer them."""

from collections.abc import Sequence
from typing import TypeVar

from mantis_p2p.ui.frontend import Item
from mantis_p2p.ui.keystrokes import as_digits

T = TypeVar("T")


def numbered(items: Sequence[Item[T]]) -> list[tuple[str, int]]:
    """Rows for `Console.ask`."""
    rows = []
    for number, item in enumerate(items, 1):
        if item.heading:
            rows.append((item.heading, 0))
        detail = f" - {item.detail}" if item.detail else ""
        rows.append((f"{number}. {item.label}{detail}", 1))
    return rows


def number_in(line: str) -> str:
    """The digits of a line that is a number, however it was typed. Empty for any other line."""
    digits = as_digits(line).rstrip(".")
    return digits if digits.isdecimal() else ""


def pick(items: Sequence[Item[T]], line: str) -> Item[T] | None:
    return {str(number): item for number, item in enumerate(items, 1)}.get(number_in(line))

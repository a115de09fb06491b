"""How a pack differs from the standard one, card by card and field by field."""

import json
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from mantis_p2p.rules.cards import Card, Pack
from mantis_p2p.rules.packs.reading import default_pack
from mantis_p2p.rules.packs.schema import DECKS

_BLANK = Card(0, "", "")


class Difference(NamedTuple):
    change: Literal["changed", "added", "removed", "reworded"]
    deck: str
    card: str
    fields: dict[str, Any]
    """Those that differ, as a pack file has them. A trait is "traits.shelter"."""
    standard: dict[str, Any]
    """The same fields in the standard pack."""


def differences(pack: Pack) -> list[Difference]:
    """A new rule under a familiar name comes first, and a change of text alone last."""
    ours, theirs = pack.derived(_cards), default_pack().derived(_cards)
    found = [Difference("added", *key, card, {}) for key, card in ours.items() if key not in theirs]
    for key, standard in theirs.items():
        if (card := ours.get(key)) is None:
            found.append(Difference("removed", *key, {}, standard))
        elif card != standard:
            names = [name for name in card | standard if card.get(name) != standard.get(name)]
            now, then = ({n: each.get(n, _default(n)) for n in names} for each in (card, standard))
            found.append(
                Difference("reworded" if names == ["text"] else "changed", *key, now, then)
            )
    return sorted(
        found, key=lambda each: ("changed", "added", "removed", "reworded").index(each[0])
    )


def _cards(pack: Pack) -> dict[tuple[str, str], dict[str, Any]]:
    content = json.loads(pack.encoded)
    return {
        (deck, card["name"]): dict(_flat(card)) for deck in DECKS for card in content.get(deck, ())
    }


def _flat(card: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in card.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{key}", each) for key, each in value.items())
        elif name != "name":
            yield name, value


def _default(name: str) -> Any:
    """The canonical form leaves these out."""
    value = getattr(_BLANK, name, 0)
    return [] if value == () else value

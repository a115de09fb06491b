"""A pack with one of its changes to the standard pack taken back."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from mantis_p2p.errors import PackError
from mantis_p2p.rules.cards import Card, Pack
from mantis_p2p.rules.packs.checks import words_used
from mantis_p2p.rules.packs.differences import Difference, differences
from mantis_p2p.rules.packs.reading import build_pack, default_pack
from mantis_p2p.rules.packs.schema import MAX_LIST


class Undone(NamedTuple):
    differences: tuple[Difference, ...]
    """Two, where a card took the place of the special card or of an end of the road."""
    pack: Pack | None
    """None if what is left would be no pack."""


def each_undone(pack: Pack, players: int) -> Iterator[Undone]:
    """Every change that a table of this size can meet."""
    groups: dict[str, list[Difference]] = {}
    for change in differences(pack):
        cards = _versions(change, pack)
        for_three = change.deck == "actions" and all(card.bystander for card in cards)
        if change.change != "reworded" and (players == 3 or not for_three):
            pile = cards[0].stretch or change.deck
            place = pile if pile in ("special", "start", "end") else f"{change.deck} {change.card}"
            groups.setdefault(place, []).append(change)
    return (Undone(tuple(group), _without(pack, group)) for group in groups.values())


def _versions(change: Difference, pack: Pack) -> list[Card]:
    standard = default_pack()
    packs = {"added": [pack], "removed": [standard]}.get(change.change, [pack, standard])
    return [each.card(change.card) for each in packs]


def _without(pack: Pack, changes: Sequence[Difference]) -> Pack | None:
    content, standard = json.loads(pack.encoded), json.loads(default_pack().encoded)
    for change in changes:
        kept = [card for card in content.get(change.deck, ()) if card["name"] != change.card]
        back = [card for card in standard[change.deck] if card["name"] == change.card]
        content[change.deck] = kept + back
    content["afflictions"] = _with_stand_ins(content.get("afflictions", []), pack)
    try:
        return build_pack(content)
    except PackError:
        return None


def _with_stand_ins(afflictions: list[Any], pack: Pack) -> list[Any]:
    """Other cards may name a word or an affliction that is gone, and must not go with it.

    So each affliction stays, with no effect, and each word is a tag of one that nobody gets.
    """
    cards = (*pack.cards, *default_pack().cards)
    names = {card.name for card in cards if card.deck == "afflictions"}
    gone = sorted(names - {card["name"] for card in afflictions})
    words = sorted({word for card in cards for _field, word in words_used(card)})
    return [
        *afflictions,
        *({"name": name, "text": "-"} for name in gone),
        *(
            {"name": f"(words from {at})", "text": "-", "tags": words[at : at + MAX_LIST]}
            for at in range(0, len(words), MAX_LIST)
        ),
    ]

"""Merging a layer, which lists only what it adds, changes or removes, into a pack's content."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from gettext import gettext as _
from typing import Any

from mantis_p2p.errors import PackError
from mantis_p2p.rules.packs import schema
from mantis_p2p.rules.packs.schema import DECKS, canonical, quoted, unknown

Content = dict[str, Any]
NAME_JOINT = " + "


@dataclass(frozen=True)
class Layer:
    name: str
    description: str
    remove: tuple[str, ...]
    fields: Content
    """The rest of the file as it is spelled, which is checked once it has been merged."""


def is_layer(parsed: Content) -> bool:
    return "extends" in map(schema.plain_key, parsed)


def read_layer(parsed: Content, default_name: str) -> Layer:
    own = {key: each for key, each in parsed.items() if schema.plain_key(key) in schema.LAYER}
    head = schema.layer_head(own)
    rest = {key: each for key, each in parsed.items() if key not in own}
    for key in rest:
        for near in get_close_matches(schema.plain_key(key), schema.LAYER, 1, cutoff=0.8):
            raise unknown(key, [near])
    name = head.get("name", default_name)
    return Layer(name, head.get("description", ""), tuple(head.get("remove", ())), rest)


def joined_name(names: Iterable[str]) -> str:
    """Sorted, so that friends who name the same modules in another order have the same pack."""
    name = NAME_JOINT.join(sorted(set(names)))
    return name if len(name) <= schema.MAX_NAME else name[: schema.MAX_NAME - 3] + "..."


def merged(base: Content, layer: Layer, standard: Collection[str]) -> Content:
    """`standard` names the standard cards, which two layers may both remove or change."""
    names = {card["name"] for deck in DECKS for card in base.get(deck, ())}
    for name in layer.remove:
        if name not in names and name not in standard:
            raise unknown(name, names).within("remove")
    gone = set(layer.remove)
    kept = {deck: [c for c in base.get(deck, ()) if c["name"] not in gone] for deck in DECKS}
    given = dict(layer.fields)
    for key, value in layer.fields.items():
        if (deck := schema.plain_key(key)) in DECKS:
            try:
                given[key] = _merged_deck(deck, kept, value, standard)
            except PackError as error:
                raise error.within(deck) from None
    content: Content = canonical(_overlaid(base | kept, given))
    return content | {"format": max(base["format"], content["format"])}


def _merged_deck(deck: str, base: Content, listed: Any, standard: Collection[str]) -> list[Any]:
    cards = {card["name"]: card for card in base[deck]}
    added: list[Any] = []
    changed: set[str] = set()
    for card in listed if isinstance(listed, list) else [listed]:
        name = _name_of(card)
        if isinstance(card, dict) and "remove" in card:
            # TOML gives a key to the last table above it.
            raise PackError(_("remove must stand above the first card")).within(quoted(name))
        if name in cards and name not in changed:
            if name not in standard and _is_whole(deck, card):
                # Two modules that happen on one name would otherwise make a card of neither's.
                message = _("the pack already has this card. To replace it, also name it in remove")
                raise PackError(message).within(quoted(name))
            if card.get("count") == 0:
                message = _("cannot be 0. To take the card out, name it in remove")
                raise PackError(message).within("count").within(quoted(name))
            cards[name] = _overlaid(cards[name], card)
            changed.add(name)
        elif name in changed:
            raise PackError(_("is given twice")).within(quoted(name))
        else:
            if name and not _is_whole(deck, card):
                _refuse_a_lost_change(name, base, standard)
            added.append(card)
    return [*cards.values(), *added]


def _name_of(card: Any) -> str:
    fields = card.items() if isinstance(card, dict) else ()
    name = next((each for key, each in fields if schema.plain_key(key) == "name"), None)
    return " ".join(name.split()) if isinstance(name, str) else ""


def _is_whole(deck: str, card: Content) -> bool:
    needed = {"roads": "stretch", "events": "outcomes", "actions": "suit", "special": "suit"}
    return {"text", needed.get(deck, "text")} <= set(map(schema.plain_key, card))


def _refuse_a_lost_change(name: str, base: Content, standard: Collection[str]) -> None:
    """Part of a card may be meant to change one, and then a missing field is not the cause."""
    decks = {card["name"]: deck for deck in DECKS for card in base[deck]}
    lowered = {each.lower(): each for each in decks}
    if name in decks:
        message = _("this card belongs under {deck}").format(deck=decks[name])
    elif name in standard:
        message = _("the pack no longer has this card, so it cannot be changed")
    elif near := get_close_matches(name[:60].lower(), lowered, 1, cutoff=0.85):
        raise unknown(name, [lowered[near[0]]])
    else:
        return
    raise PackError(message).within(quoted(name))


def _overlaid(base: Content, given: Content) -> Content:
    """A list is replaced, a table is merged, and an empty text takes a field away."""
    result = dict(base)
    earlier = {key: result.pop(schema.plain_key(key), None) for key in given}
    for key, value in given.items():
        if isinstance(value, dict) and value and isinstance(table := earlier[key], dict):
            result[key] = _overlaid(table, value)
        elif value != "" or earlier[key] is None:
            result[key] = value
    return result

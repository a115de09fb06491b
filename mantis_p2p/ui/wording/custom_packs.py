"""Which pack a game was played with, and how it differs from the standard one."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from gettext import gettext as _
from typing import Any

from mantis_p2p.rules import Pack
from mantis_p2p.rules.packs.builtin_modules import builtin_modules, modules_of
from mantis_p2p.rules.packs.differences import Difference, differences
from mantis_p2p.rules.packs.reading import default_pack
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.card_rules import card_title, deck_name, text_and_rules
from mantis_p2p.ui.wording.passage import Passage


def is_custom(pack: Pack) -> bool:
    return pack != default_pack()


def pack_title(pack: Pack) -> str:
    """A custom pack may take any name, so what it is comes before what it is called."""
    if not is_custom(pack):
        return _("the standard pack")
    words = _("a custom pack, called “{name}” (hash {digest})")
    return words.format(name=sanitize(pack.name), digest=pack.digest.hex()[:8])


def module_lines(pack: Pack) -> list[str]:
    """Nothing, unless the pack is just the standard one with built-in modules."""
    modules = [builtin_modules()[word] for word in modules_of(pack)]
    return [f"{_(module.name)}: {_(module.description)}" for module in modules]


def changed_cards(pack: Pack) -> Iterator[Passage]:
    """Each difference, with what the card really does: its text is only its author's word."""
    if not (found := differences(pack)):
        yield Passage(
            _("Only its name differs.") if is_custom(pack) else _("This is the standard pack.")
        )
    for each in found:
        if each.change == "added":
            card = pack.card(each.card)
            words = _("Added: {card}: {fields}")
            yield Passage(
                words.format(
                    card=card_title(card), fields=f"{deck_name(card.deck)}, ×{card.count}"
                ),
                "strong",
            )
        else:
            yield Passage(sanitize(_line(each)), "strong")
        if each.change != "removed":
            yield from text_and_rules(pack.card(each.card), pack)


def difference_counts(pack: Pack) -> str:
    counts = Counter(each.change for each in differences(pack))
    words = _("Against the standard cards: {added} added, {changed} changed, {removed} removed.")
    changed = counts["changed"] + counts["reworded"]
    return words.format(added=counts["added"], changed=changed, removed=counts["removed"])


def difference_lines(pack: Pack) -> list[str]:
    return [sanitize(_line(each)) for each in differences(pack)] or [_("Only its name differs.")]


def _line(difference: Difference) -> str:
    words = {
        "changed": _("Changed: {card}: {fields} (standard: {standard})"),
        "added": _("Added: {card}: {fields}"),
        "removed": _("Removed: {card}"),
        "reworded": _("Reworded: {card}: {fields}"),
    }[difference.change]
    fields = difference.fields
    if difference.change == "added":
        fields = {"deck": difference.deck} | fields
    standard = _assignments(difference.standard)
    return words.format(card=_(difference.card), fields=_assignments(fields), standard=standard)


def _assignments(fields: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} = {_toml(value)}" for name, value in fields.items())


def _toml(value: Any) -> str:
    """On one line, which tomli-w does not offer."""
    if isinstance(value, dict):
        return f"{{{_assignments(value)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)

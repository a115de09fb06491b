"""Which pack a game was played with, and how it differs from the standard one."""

import json
from collections.abc import Mapping
from gettext import gettext as _
from typing import Any

from mantis_p2p.rules import Pack
from mantis_p2p.rules.packs.differences import Difference, differences
from mantis_p2p.rules.packs.reading import default_pack
from mantis_p2p.ui.text import sanitize


def is_custom(pack: Pack) -> bool:
    return pack != default_pack()


def pack_title(pack: Pack) -> str:
    """A custom pack may take any name, so what it is comes before what it is called."""
    if not is_custom(pack):
        return _("the standard pack")
    words = _("a custom pack, called “{name}” (hash {digest})")
    return words.format(name=sanitize(pack.name), digest=pack.digest.hex()[:8])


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

"""The fields of a pack: each is checked, and brought to its one canonical spelling."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from gettext import gettext as _
from typing import Any

from mantis_p2p.errors import PackError
from mantis_p2p.rules.cards import STRETCHES, SUITS, Bounds
from mantis_p2p.rules.effects import EFFECTS

PACK_FORMAT = 1
MAX_LIST = 16
MAX_NAME = 40
MAX_FACES = 2000
TRAITS = ("alibi", "bleed", "care", "entry", "force", "menace", "shelter")
DECKS = ("characters", "roads", "events", "actions", "special", "allies", "afflictions")


Reader = Callable[[Any], Any]
Fields = Mapping[str, tuple[Reader, Any]]
"""Each field's reader, and its default."""
REQUIRED = object()


def quoted(value: Any) -> str:
    return repr(value[:60]) if isinstance(value, str) else type(value).__name__


def plain_key(key: str) -> str:
    return "_".join(key.replace("-", " ").split()).encode().lower().decode()


def unknown(word: str, known: Collection[str]) -> PackError:
    spellings = {each.lower(): each for each in sorted(known)}
    for near in map(spellings.get, get_close_matches(word[:60].lower(), spellings, 1)):
        message = _("{word} is unknown. Did you mean {near}?")
        return PackError(message.format(word=quoted(word), near=quoted(near)))
    message = _("{word} is not one of: {known}")
    return PackError(message.format(word=quoted(word), known=", ".join(sorted(known)[:30])))


def _text(longest: int) -> Reader:
    def read(value: Any) -> str:
        if not isinstance(value, str) or not value.strip():
            raise PackError(_("must be some text, in quotes"))
        text = " ".join(value.split())
        if len(text) > longest:
            raise PackError(_("is longer than the limit of {limit}").format(limit=longest))
        if any(unicodedata.category(c) in ("Cc", "Cs") or c in _STEERING for c in set(text)):
            raise PackError(_("must not contain control characters"))
        return text

    return read


_STEERING = frozenset(map(chr, (*range(0x202A, 0x202F), *range(0x2066, 0x206A))))
_name = _text(MAX_NAME)


def _word(value: Any) -> str:
    # Not str.lower: what that does beyond ASCII differs between versions of Unicode.
    return str(_name(value)).encode().lower().decode()


def _one_of(known: Collection[str]) -> Reader:
    spellings = {word.replace("_", " "): word for word in known}

    def read(value: Any) -> str:
        word = _word(value).replace("_", " ").replace("-", " ")
        if word not in spellings:
            raise unknown(_word(value), known)
        return spellings[word]

    return read


def _number(least: int, most: int) -> Reader:
    def read(value: Any) -> int:
        if type(value) is not int or not least <= value <= most:
            message = _("must be a whole number from {least} to {most}")
            raise PackError(message.format(least=least, most=most) + _in_quotes(value))
        return value

    return read


def _in_quotes(value: Any) -> str:
    if isinstance(value, str) and re.fullmatch(r"[-+]?\d{1,9}|true|false", value.strip().lower()):
        return _(". In quotes it is text: write {value} without them").format(
            value=value.strip().lower()
        )
    return ""


def _flag(value: Any) -> bool:
    if type(value) is not bool:
        raise PackError(_("must be true or false") + _in_quotes(value))
    return value


def _list(item: Reader, longest: int = MAX_LIST) -> Reader:
    def read(value: Any) -> list[Any]:
        values = value if isinstance(value, list) else [value]
        if len(values) > longest:
            raise PackError(_("is longer than the limit of {limit}").format(limit=longest))
        return [item(each) for each in values]

    return read


def _words(value: Any) -> list[str]:
    return sorted(set(_list(_word)(value)))


def _table(fields: Fields) -> Reader:
    key_of = _one_of(fields)

    def read(value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise PackError(_("must be a table of fields"))
        given: dict[str, Any] = {}
        for spelled, each in value.items():
            key = spelled if spelled in fields else key_of(spelled)
            try:
                if key in given:
                    raise PackError(_("is given twice"))
                given[key] = fields[key][0](each)
            except PackError as error:
                raise error.within(key) from None
        for key, (_reader, default) in fields.items():
            if default is REQUIRED and key not in given:
                raise PackError(_("is missing")).within(key)
        return {key: given[key] for key in fields if key in given and given[key] != fields[key][1]}

    return read


def _deck(fields: Fields) -> Reader:
    table = _table({"name": (_name, REQUIRED), "text": (_text(120), REQUIRED), **fields})

    def card(value: Any) -> Any:
        try:
            return table(value)
        except PackError as error:
            items = value.items() if isinstance(value, dict) else ()
            name = next((each for key, each in items if key.lower() == "name"), None)
            raise error.within(quoted(name) if name else _("a card with no name")) from None

    return _list(card, MAX_FACES)


def _effect_kind(value: Any) -> Any:
    return _one_of(EFFECTS)(value)  # not made once, since an effect may be entered later


def _effect_kinds(value: Any) -> list[str]:
    return sorted(set(_list(_effect_kind)(value)))


_SMALL = _number(0, 9)
_SIGNED = _number(-9, 9)
_ANYWHERE = Bounds()
_BOUNDS = _table(
    {
        "min_wounds": (_number(0, _ANYWHERE.max_wounds), 0),
        "max_wounds": (_number(0, _ANYWHERE.max_wounds), _ANYWHERE.max_wounds),
        "min_road": (_number(0, _ANYWHERE.max_road), 0),
        "max_road": (_number(0, _ANYWHERE.max_road), _ANYWHERE.max_road),
    }
)
_EFFECT = _table(
    {
        "do": (_effect_kind, REQUIRED),
        "amount": (_SMALL, 0),
        "plus": (_SMALL, 0),
        "after": (_word, ""),
        "when": (_word, ""),
        "unless": (_word, ""),
        "on_self": (_flag, False),
        "only": (_BOUNDS, {}),
        "affliction": (_word, ""),
    }
)
_OUTCOME = _table(
    {
        "active": (_SIGNED, 0),
        "partner": (_SIGNED, 0),
        "split": (_SMALL, 0),
        "back": (_SIGNED, 0),
        "lose": (_SMALL, 0),
        "affliction": (_word, ""),
        "who": (_one_of(("active", "partner", "both")), "active"),
    }
)
_COUNT: Fields = {"count": (_number(1, 99), 1)}
_LASTING: Fields = {
    "tags": (_words, []),
    "traits": (_table(dict.fromkeys(TRAITS, (_SIGNED, 0))), {}),
}
_ACTING: Fields = {
    "aim": (_one_of(("self", "event", "foe", "other", "anyone")), "self"),
    "reach": (_number(0, 11), 1),
    "bystander": (_flag, False),
    "effects": (_list(_EFFECT), []),
}
_HELD: Fields = {
    "suit": (_one_of(SUITS), REQUIRED),
    "needs": (_word, ""),
    "stays": (_flag, False),
    "lasts": (_SMALL, 0),
    "answers": (_effect_kinds, []),
    "reply": (_list(_EFFECT), []),
    "on_conserve": (_flag, False),
    **_ACTING,
    **_LASTING,
}
_EVENT: Fields = {
    "unseen": (_flag, False),
    "strength": (_number(0, 6), 0),
    "averted_by": (_words, []),
    "outcomes": (_list(_OUTCOME), REQUIRED),
}


def _format(value: Any) -> int:
    if _number(1, 999)(value) != PACK_FORMAT:
        raise PackError(_("this mantis reads format 1. A later format needs a newer mantis."))
    return PACK_FORMAT


LAYER: Fields = {
    "extends": (_one_of(("standard",)), REQUIRED),
    "name": (_name, ""),
    "description": (_text(120), ""),
    "remove": (_list(_name, MAX_FACES), []),
}
layer_head = _table(LAYER)

canonical = _table(
    {
        "format": (_format, REQUIRED),
        "name": (_name, REQUIRED),
        "characters": (_deck(_LASTING), REQUIRED),
        "roads": (
            _deck({"stretch": (_one_of(STRETCHES), REQUIRED), **_COUNT, **_LASTING}),
            REQUIRED,
        ),
        "events": (_deck({**_COUNT, **_EVENT}), REQUIRED),
        "actions": (_deck({**_COUNT, **_HELD}), REQUIRED),
        "special": (_deck(_HELD), REQUIRED),
        "allies": (_deck({**_COUNT, **_ACTING, "tags": (_words, [])}), REQUIRED),
        "afflictions": (_deck({**_LASTING, "lasts": (_SMALL, 0)}), []),
    }
)
"""Check a parsed pack, and return it with words in lower case and defaults left out."""

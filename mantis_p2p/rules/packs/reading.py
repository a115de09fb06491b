"""Reading a pack: from TOML as people save it, or from the canonical form that a log carries."""

import codecs
import json
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from gettext import gettext as _
from os import PathLike
from pathlib import Path
from typing import Any

from mantis_p2p.errors import PackError, in_words
from mantis_p2p.rules.cards import STRETCHES, SUITS, Bounds, Card, Effect, Outcome, Pack
from mantis_p2p.rules.packs import checks
from mantis_p2p.rules.packs.layers import Layer, is_layer, joined_name, merged, read_layer
from mantis_p2p.rules.packs.schema import DECKS, MAX_NAME, canonical, plain_key, quoted, unknown

MAX_PACK_BYTES = 512 * 1024
MAX_DOTS = 20
DEFAULT_PACK = Path(__file__).with_name("standard.toml")
MODULES = Path(__file__).with_name("modules")

Source = str | PathLike[str]
_UNNAMED = "Custom"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# tomllib takes quadratic time and memory over a key with thousands of dotted parts.
_DEEP_KEY = re.compile(rf"^[ \t]*(?![ \t#])(?:[^.\n]*+\.){{{MAX_DOTS}}}", re.MULTILINE)


@cache
def default_pack() -> Pack:
    return read_pack(DEFAULT_PACK.read_bytes())


def load_pack(path: Source | Pack | None = None, modules: Iterable[Source] | Source = ()) -> Pack:
    """The pack at `path`, or the standard one, with each module merged into it in turn.

    A module is a built-in one's name, or a file. Raises `PackError`, which names the file.
    """
    if path is None or isinstance(path, Pack):
        pack = path or default_pack()
    else:
        with _naming(path):
            pack = _whole(_parsed(_read(path)), _stem(path))
    sources = [modules] if isinstance(modules, str | PathLike) else modules
    found: dict[str, Layer] = {}
    for source in sources:
        if (layer := load_module(source)) not in found.values():
            found[str(source)] = layer
    if not found:
        return pack
    content = json.loads(pack.encoded)
    for place, layer in found.items():
        with _naming(place):
            content = merged(content, layer, _standard_names())
    names = [layer.name for layer in found.values()] + [pack.name] * (pack != default_pack())
    with _naming(", ".join(found)):
        return build_pack(content | {"name": joined_name(names)})


def module_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(MODULES.glob("*.toml"))}


def load_module(source: Source) -> Layer:
    known, path = module_files(), source
    if isinstance(source, str):
        path = known.get("-".join(source.lower().split()), source)
        if known and re.fullmatch(r"[\w -]*", str(path)) and not os.path.isfile(path):
            raise unknown(source, known).within(_("module"))
    with _naming(source):
        if not is_layer(parsed := _parsed(_read(path))):
            raise PackError(_('A module needs extends = "standard". A whole pack takes --pack.'))
        return read_layer(parsed, _stem(path))


def read_pack(data: bytes) -> Pack:
    """The pack in a TOML file. Raises `PackError`."""
    return _whole(_parsed(data), _UNNAMED)


@contextmanager
def _naming(source: Source) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise PackError(in_words(error)).within(str(source)) from error
    except PackError as error:
        raise error.within(str(source)) from None


def _read(path: Source) -> bytes:
    with open(path, "rb") as file:
        return file.read(MAX_PACK_BYTES + 1)


def _stem(path: Source) -> str:
    stem = Path(str(path)).stem[:MAX_NAME].strip()
    return _composed(stem) if stem and stem.isprintable() else _UNNAMED


def _standard_names() -> set[str]:
    return {card.name for card in default_pack().cards if card.deck != "roles"}


def _whole(parsed: dict[str, Any], default_name: str) -> Pack:
    if not is_layer(parsed):
        decks = set(map(plain_key, parsed)) & set(DECKS)
        if 0 < len(decks) < len(DECKS) // 2:
            raise PackError(
                _('Most decks are missing. To list only changes, add extends = "standard".')
            )
        return build_pack(parsed)
    layer = read_layer(parsed, default_name)
    content = merged(json.loads(default_pack().encoded), layer, _standard_names())
    return build_pack(content | {"name": layer.name})


def _parsed(data: bytes) -> dict[str, Any]:
    import tomllib  # measured at 5% of importing the rules, and a log's pack needs no TOML

    _check_size(data)
    text = _as_text(data)
    if not text.strip():
        raise PackError(_("The file is empty."))
    if deep := _DEEP_KEY.search(text):
        message = _("Line {line} has more dots than any key or text needs.")
        raise PackError(message.format(line=text.count("\n", 0, deep.start()) + 1))
    try:
        parsed: dict[str, Any] = _composed(tomllib.loads(text))
    except RecursionError:
        raise PackError(_("The pack is nested too deeply.")) from None
    except ValueError as error:
        raise _not_toml(error, text) from None
    return parsed


def _not_toml(error: ValueError, text: str) -> PackError:
    """Names the cause where it is a character that looks right, as editors and web pages leave."""
    if place := re.search(r"at line (\d+), column (\d+)", str(error)):
        line, column = map(int, place.groups())
        row = text.split("\n")[line - 1]
        if row.lstrip().startswith("```"):
            message = _("Line {line} is a Markdown fence, copied with the text. Take it out.")
            return PackError(message.format(line=line))
        # At the end of the line, a text was left open.
        for char in row[column - 1 : column] or row.rstrip(" ,]}")[-1:]:
            if char in "\u00a0\u2007\u202f":
                message = _(
                    "Line {line} has a no-break space at column {column}. Type a plain one."
                )
            elif char in "\u201c\u201d\u201e\u2018\u2019":
                message = _('Line {line} has a curly quote, {char}. Type a straight one, ".')
            elif char != " " and unicodedata.category(char) in ("Zs", "Cf"):
                message = _("Line {line} has the invisible character {code} at column {column}.")
            else:
                break
            code = f"U+{ord(char):04X}"
            return PackError(message.format(line=line, column=column, char=char, code=code))
    return PackError(_("This is not valid TOML: {error}").format(error=error))


@lru_cache(maxsize=4)
def decode_pack(encoded: bytes) -> Pack:
    """The pack whose `Pack.encoded` this is. Raises `PackError`."""
    _check_size(encoded)
    try:
        parsed = json.loads(encoded.decode())
    except (ValueError, RecursionError):
        parsed = None
    if parsed is None or (pack := build_pack(parsed)).encoded != encoded:
        raise PackError(_("The pack is not in its canonical form."))
    return pack


def as_toml(pack: Pack) -> str:
    """A file to edit. The built-in pack keeps its comments and layout."""
    import tomli_w  # measured at 2% of importing the rules, and only an export needs it

    if pack == default_pack():
        return DEFAULT_PACK.read_text(encoding="utf-8")
    return tomli_w.dumps(canonical(json.loads(pack.encoded)))


def _check_size(data: bytes) -> None:
    if len(data) > MAX_PACK_BYTES:
        raise PackError(_("A pack may be at most {size} kB.").format(size=MAX_PACK_BYTES // 1024))


def _as_text(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        message = _("Line {line} is not UTF-8 or UTF-16 text. Save the file as UTF-8.")
        raise PackError(message.format(line=data.count(b"\n", 0, error.start) + 1)) from None
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _composed(value: Any) -> Any:
    """With text in NFC. Only files get this: versions of Unicode differ, and peers must not."""
    if isinstance(value, dict):
        return {key: _composed(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_composed(each) for each in value]
    # Composing can take quadratic time, and a longer text will be refused anyway.
    is_short_text = isinstance(value, str) and len(value) < 1000
    return unicodedata.normalize("NFC", value) if is_short_text else value


def _place(card: dict[str, Any]) -> tuple[int, int, str]:
    stretch = list(STRETCHES).index(card.get("stretch", "start"))
    return stretch, SUITS.index(card.get("suit", SUITS[0])), card["name"]


def build_pack(parsed: Any) -> Pack:
    """The whole pack with this content. Raises `PackError`."""
    content, listed = canonical(parsed), []
    for deck in DECKS:
        if deck in content:
            content[deck].sort(key=_place)  # so that the order in the file is only spelling
            listed += [(deck, fields) for fields in content[deck]]
    cards = [Card(0, "roles", "Witness"), Card(1, "roles", "Assassin")]
    afflictions = {
        fields["name"].encode().lower().decode(): face
        for face, (deck, fields) in enumerate(listed, len(cards))
        if deck == "afflictions"
    }
    outcomes: dict[Outcome, int] = {}
    for deck, fields in listed:
        try:
            cards.append(_card(len(cards), deck, fields, afflictions, outcomes))
        except PackError as error:
            raise error.within(quoted(fields["name"])).within(deck) from None
    encoded = json.dumps(content, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    pack = Pack(content["name"], tuple(cards), tuple(outcomes), encoded.encode())
    _check_size(pack.encoded)
    checks.check(pack)
    return pack


def _card(
    face: int,
    deck: str,
    fields: dict[str, Any],
    afflictions: dict[str, int],
    outcomes: dict[Outcome, int],
) -> Card:
    def linked(part: dict[str, Any]) -> dict[str, Any]:
        if "affliction" not in part:
            return part
        if part["affliction"] not in afflictions:
            raise unknown(part["affliction"], afflictions).within("affliction")
        return part | {"affliction": afflictions[part["affliction"]]}

    def effect(part: dict[str, Any]) -> Effect:
        only: dict[str, Any] = {"only": Bounds(**part["only"])} if "only" in part else {}
        return Effect(**linked(part) | only)

    own = [each for part in fields.get("outcomes", ()) for each in _splits(linked(part))]
    built: dict[str, Any] = {
        "effects": tuple(map(effect, fields.get("effects", ()))),
        "reply": tuple(map(effect, fields.get("reply", ()))),
        "answers": tuple(fields.get("answers", ())),
        "outcomes": tuple(outcomes.setdefault(each, len(outcomes)) for each in dict.fromkeys(own)),
        "possible_outcomes": tuple(dict.fromkeys(own)),
        "tags": tuple(map(sys.intern, fields.get("tags", ()))),
        "averted_by": tuple(fields.get("averted_by", ())),
    }
    return Card(face, deck, **(fields | built))


def _splits(part: dict[str, Any]) -> Iterable[Outcome]:
    """Wounds that are split at will stand for each way to split them."""
    split = part.get("split", 0)
    base = Outcome(**{key: value for key, value in part.items() if key != "split"})
    if not (base.back or base.lose or base.affliction >= 0):
        base = base._replace(who="active")
    for moved in range(split + 1):
        yield base._replace(active=base.active + split - moved, partner=base.partner + moved)

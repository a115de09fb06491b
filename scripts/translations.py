"""Bring each .po file up to date with the source and the cards, and compile it.

Run it after changing any text, fill in what it lists, and run it again. It exits 1 while anything
is left to translate. A reworded text keeps its old translation, marked `fuzzy` until you check it.
"""

import ast
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from mantis_p2p.cli.language import CATALOGUES, DOMAIN, LANGUAGES
from mantis_p2p.rules import SUITS, load_pack, read_pack
from mantis_p2p.rules.packs.builtin_modules import builtin_modules

PACKAGE = CATALOGUES.parent
PACKS = ("rules/packs/standard.toml",)
KEYWORDS = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2, "NP_": 2}
"""How many of each function's arguments are texts."""
TRANSLATED = [language for language in LANGUAGES if language != "en"]

# Words of others that reach our users. argparse asks gettext for them in whichever domain is bound.
BORROWED = {
    "argparse": (
        "usage: ",
        "options",
        "positional arguments",
        "show this help message and exit",
        "argument %(argument_name)s: %(message)s",
        "expected one argument",
        "expected at least one argument",
        "ignored explicit argument %r",
        "invalid %(type)s value: %(value)r",
        "invalid choice: %(value)r (choose from %(choices)s)",
        "invalid choice: %(value)r, maybe you meant %(closest)r? (choose from %(choices)s)",
        "not allowed with argument %s",
        "one of the arguments %s is required",
        "the following arguments are required: %s",
        "unrecognized arguments: %s",
    ),
    "strerror": (
        "Address already in use",
        "Cannot assign requested address",
        "Exec format error",
        "File exists",
        "File name too long",
        "Is a directory",
        "No space left on device",
        "No such file or directory",
        "Not a directory",
        "Permission denied",
        "Read-only file system",
    ),
}


def template() -> Catalog:
    """Every text that a user can meet, with no line numbers, so that an edit moves nothing."""
    found = Catalog(creation_date=datetime(2026, 1, 1, tzinfo=UTC))
    for path in sorted(PACKAGE.rglob("*.py")):
        place = [(path.relative_to(PACKAGE).as_posix(), None)]
        for call in marked_calls(path):
            if not all(isinstance(each, ast.Constant) for each in texts_of(call)):
                continue  # a card's text, or one that N_ marked elsewhere
            texts = [each.value for each in texts_of(call)]
            context = texts.pop(0) if call.func.id in ("pgettext", "NP_") else None
            found.add(tuple(texts) if texts[1:] else texts[0], locations=place, context=context)
    for source, text in _other_texts():
        found.add(text, locations=[(source, None)])
    return found


def marked_calls(path: Path) -> list[ast.Call]:
    """Not Babel's extractor, which before Python 3.12 misses a call inside an f-string."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    marked = [call for call in calls if getattr(call.func, "id", None) in KEYWORDS]
    return sorted(marked, key=lambda call: (call.lineno, call.col_offset))


def texts_of(call: ast.Call) -> list[ast.expr]:
    return call.args[: KEYWORDS[call.func.id]]


def _other_texts() -> Iterator[tuple[str, str]]:
    for pack in PACKS:
        yield from ((pack, suit.title()) for suit in SUITS)
        for card in read_pack((PACKAGE / pack).read_bytes()).cards:
            yield from ((pack, text) for text in (card.name, card.text) if text)
    standard = {text for card in load_pack().cards for text in (card.name, card.text)}
    for word, module in builtin_modules().items():
        own = [text for card in load_pack(modules=word).cards for text in (card.name, card.text)]
        for text in (module.name, module.description, *own):
            if text and text not in standard:
                yield f"rules/packs/modules/{word}.toml", text
    for source, texts in BORROWED.items():
        yield from ((source, text) for text in texts)


def po_file(language: str) -> Path:
    return CATALOGUES / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def read(language: str) -> Catalog:
    with po_file(language).open("rb") as file:
        return read_po(file, language, DOMAIN)


def compiled(catalogue: Catalog) -> bytes:
    made = BytesIO()
    write_mo(made, catalogue, use_fuzzy=False)
    return made.getvalue()


def is_done(message: Message | None) -> bool:
    if message is None or message.fuzzy:
        return False
    return all(message.string) if message.pluralizable else bool(message.string)


def save(catalogue: Catalog, language: str) -> None:
    with po_file(language).open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    po_file(language).with_suffix(".mo").write_bytes(compiled(catalogue))


def main() -> int:
    left = 0
    for language in TRANSLATED:
        catalogue = read(language) if po_file(language).exists() else Catalog(language, DOMAIN)
        catalogue.update(template())
        po_file(language).parent.mkdir(parents=True, exist_ok=True)
        save(catalogue, language)
        for message in catalogue:
            if message.id and not is_done(message):
                left += 1
                print(f"{po_file(language)}: to translate: {message.id!r}")
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())

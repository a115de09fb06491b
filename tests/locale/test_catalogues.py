"""If one of these fails after a change of text, run `python scripts/translations.py`."""

import ast
import gettext
import re
from functools import cache
from io import BytesIO
from string import Formatter

import pytest

from mantis_p2p.rules import read_pack
from scripts import translations

pytestmark = pytest.mark.parametrize("language", translations.TRANSLATED)
template, read = cache(translations.template), cache(translations.read)


def shipped(language):
    return gettext.GNUTranslations(
        BytesIO(translations.po_file(language).with_suffix(".mo").read_bytes())
    )


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    named = {part[1:] for part in Formatter().parse(text) if part[1] is not None}
    return named | set(re.findall(r"%(?:\(\w+\))?[srdg]|--[a-z-]+", text))


@pytest.mark.slow
def test_every_text_and_card_is_translated_and_nothing_else_is(language):
    catalogue = read(language)
    wanted = [message for message in template() if message.id]
    missing = [m.id for m in wanted if not translations.is_done(catalogue.get(m.id, m.context))]
    assert missing == []
    assert len(catalogue) == len(wanted)


def test_a_translation_keeps_every_field_and_flag(language):
    for message in read(language):
        for translated in filter(None, forms(message.string)) if message.id else ():
            assert fields(translated) == fields(forms(message.id)[-1]), message.id


def test_cards_keep_their_numbers_and_names_of_their_own(language):
    say = shipped(language).gettext
    for pack in translations.PACKS:
        cards = read_pack((translations.PACKAGE / pack).read_bytes()).cards
        assert len({say(card.name) for card in cards}) == len(cards)
        for card in filter(lambda card: card.text, cards):
            assert sorted(re.findall(r"\d+", say(card.text))) == sorted(
                re.findall(r"\d+", card.text)
            ), card.name


def test_the_compiled_catalogue_is_current(language):
    fresh = gettext.GNUTranslations(BytesIO(translations.compiled(read(language))))
    stored = shipped(language)
    assert stored.info()["plural-forms"] == fresh.info()["plural-forms"]
    assert stored._catalog | {"": ""} == fresh._catalog | {"": ""}  # the header names a version


@pytest.mark.slow
def test_no_text_is_changed_before_it_is_looked_up(language):
    """`_(f"...")` or `_("..." % x)` would be extracted wrongly, and stay English."""
    for path in translations.PACKAGE.rglob("*.py"):
        for call in translations.marked_calls(path):
            for text in translations.texts_of(call):
                built = isinstance(text, ast.JoinedStr | ast.BinOp | ast.IfExp)
                assert not built, f"{path}:{call.lineno}"

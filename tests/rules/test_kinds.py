import json
import pickle
import re
from pathlib import Path

import msgpack
import pytest

from mantis_p2p.bots.observation import DECISIONS
from mantis_p2p.rules import (
    DecisionKind,
    Draft,
    EffectKind,
    HappeningKind,
    Option,
    OptionKind,
    default_pack,
)
from mantis_p2p.rules.effects import EFFECTS
from tests.rules.playing import random_steps

DOCS = Path(__file__).parents[2] / "docs"
KINDS = [DecisionKind, OptionKind, HappeningKind, EffectKind]


@pytest.mark.parametrize("kinds", KINDS)
def test_a_kind_is_its_word_however_it_is_compared_printed_or_sent(kinds):
    for kind in kinds:
        word = kind.name.lower()
        for form in (hash, str, repr, "{:>20}".format, json.dumps, msgpack.packb, Option):
            assert form(kind) == form(word)
        assert pickle.loads(pickle.dumps(kind)) is kind


@pytest.mark.parametrize("kinds", KINDS)
def test_every_kind_is_in_the_manual(kinds):
    page = DOCS / ("packs.md" if kinds is EffectKind else "bot-reference.md")
    assert set(kinds) <= set(re.findall(r"`(\w+)`", page.read_text(encoding="utf-8")))


def test_every_named_effect_has_an_entry_and_learners_have_a_number_for_every_decision():
    assert set(EffectKind) <= set(EFFECTS)
    assert set(DECISIONS) == set(DecisionKind)


def test_a_game_hands_out_only_named_kinds():
    assert {type(e.do) for card in default_pack().cards for e in card.effects} == {EffectKind}
    for seed in range(4):
        for game in random_steps(seed, 3, liked=("play", "card", "forward")):
            if game.ask:
                decision = Draft(game.view(game.ask.seats[0])).decision
                assert type(game.ask.kind) is type(decision.kind) is DecisionKind
                assert {type(option.kind) for option in decision.options} == {OptionKind}
        assert {type(happening.kind) for happening in game.state.happenings} == {HappeningKind}

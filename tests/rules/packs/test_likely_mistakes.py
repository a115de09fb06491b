import re
from pathlib import Path

import pytest

from mantis_p2p.rules import default_pack, load_pack, read_pack
from mantis_p2p.rules.packs.builtin_modules import builtin_modules
from mantis_p2p.rules.packs.likely_mistakes import warnings_of
from tests.rules.packs.test_layers import layered

EXAMPLES = Path(__file__).parents[3] / "examples"


def with_card(deck, fields):
    suit = 'suit = "amber"' if deck == "actions" else ""
    return layered(
        f'[[{deck}]]\nname = "Zither"\ntext = "-"\n{suit}\n' + fields.replace("; ", "\n")
    )


@pytest.mark.parametrize(
    ("deck", "fields", "warning"),
    [
        ("actions", 'effects = [{do = "damage", amount = 2}]', "aim: damage hits the card's own"),
        ("actions", 'effects = [{do = "lose", amount = 2}]', "aim: lose hits the card's own"),
        ("actions", "traits = {shelter = 1}", "traits: do nothing without stays"),
        (
            "actions",
            'aim = "event"; effects = [{do = "heal", amount = 1}]',
            "aim: heal does nothing",
        ),
        ("characters", "traits = {bleed = -1}", "traits: bleed: does nothing below zero"),
        ("roads", 'stretch = "dusk"; traits = {entry = -1}', "traits: entry: does nothing"),
        ("events", "unseen = true; outcomes = [{active = 5}]", r"outcomes: .*\{active = 5\}"),
        ("events", "count = 99; outcomes = [{back = 1}]", "count: .* hundreds of turns"),
        ("events", "strength = 2; outcomes = [{}]", "outcomes: none does anything"),
        ("events", 'outcomes = [{active = 1, who = "partner"}]', "outcomes: who: does not move"),
        ("events", 'averted_by = ["tram"]; outcomes = [{active = 1}]', "averted_by: only a card"),
        ("actions", 'effects = [{do = "trade"}]', "aim: trade does nothing to the card's own"),
        ("actions", 'reach = 3; effects = [{do = "slip"}]', "reach: does nothing"),
        ("actions", 'effects = [{do = "cure", amount = 2}]', "effects: amount: cure takes no"),
        ("actions", 'effects = [{do = "slip", affliction = "Shaken"}]', "effects: affliction: "),
        ("actions", 'effects = [{do = "slip", after = "gun"}]', "effects: after: does nothing"),
        ("actions", 'effects = [{do = "slip", when = "gun", unless = "gun"}]', "effects: unless"),
        ("actions", "stays = true", "stays: does nothing"),
        ("actions", "", "effects: there are none"),
        ("actions", 'count = 3; needs = "key"; tags = ["key"]', "needs: 'key' never holds"),
        ("allies", 'effects = [{do = "slip", when = "amber"}]', "effects: when: 'amber' never"),
        ("characters", 'tags = ["telefone"]', "tags: .* Did you mean 'telephone'"),
        ("afflictions", "traits = {force = -1}", "name: no card gives"),
    ],
)
def test_a_likely_mistake_is_accepted_with_one_warning_that_names_its_card_and_field(
    deck, fields, warning
):
    (found,) = warnings_of(with_card(deck, fields))
    assert re.match(f"{deck}: 'Zither': {warning}", found)


@pytest.mark.parametrize(
    ("deck", "fields"),
    [
        ("actions", 'effects = [{do = "damage", amount = 2, on_self = true}]'),
        ("actions", 'effects = [{do = "slip"}, {do = "lose", amount = 1}]'),
        ("actions", 'aim = "event"; effects = [{do = "heal", amount = 1, on_self = true}]'),
        ("actions", 'count = 2; tags = ["key"]; effects = [{do = "slip", when = "key"}]'),
        ("events", "unseen = true; outcomes = [{active = 6}]"),
        ("events", "count = 6; outcomes = [{back = 1}]"),
        ("events", "count = 99; outcomes = [{back = 1}, {active = 1}]"),
    ],
)
def test_what_is_plainly_meant_gets_no_warning(deck, fields):
    assert warnings_of(with_card(deck, fields)) == []


def test_a_changed_rule_under_the_old_text_is_a_warning_but_a_changed_count_is_not():
    (found,) = warnings_of(layered('actions = [{ name = "Switchblade", reach = 5 }]'))
    assert found.startswith("actions: 'Switchblade': text: is still the standard card's")
    assert warnings_of(layered('actions = [{ name = "Switchblade", count = 5 }]')) == []


def test_the_cards_that_come_with_the_game_get_no_warning():
    packs = [default_pack(), *(read_pack(path.read_bytes()) for path in EXAMPLES.glob("*.toml"))]
    packs += [load_pack(modules=each) for each in (*builtin_modules(), list(builtin_modules()))]
    assert [warning for pack in packs for warning in warnings_of(pack)] == []

import pytest

from mantis_p2p.rules import default_pack
from mantis_p2p.ui.wording.card_rules import card_rules
from tests.rules.packs.test_likely_mistakes import with_card


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        (
            "Loose Rounds",
            "Needs: “gun”. At the event, or another player within 3 roads. "
            "2 damage (1 more with “aim”).",
        ),
        ("Army Greatcoat", "Stays as gear. Gives: “cover”. Wounds from each blow: -1."),
        ("Black Sedan", "4 wounds, shared at will. 5 damage averts it."),
        ("Police Cordon", "The active player falls back 1 road. Averted by a card with: Royal."),
        ("Rooftop Marksman", "At the event, or another player at any distance. 3 damage."),
    ],
)
def test_a_card_is_told_from_its_fields(name, rules):
    assert card_rules(default_pack().card(name), default_pack()) == rules


@pytest.mark.parametrize(
    ("deck", "fields", "rules"),
    [
        ("actions", 'effects = [{do = "damage", amount = 2}]', "2 damage (on yourself)."),
        ("actions", "traits = {shelter = 1}", "Nothing."),
        ("characters", "traits = {bleed = -1}", "Nothing."),
    ],
)
def test_a_mistaken_card_is_told_as_it_plays(deck, fields, rules):
    pack = with_card(deck, fields)
    assert card_rules(pack.card("Zither"), pack) == rules


def test_the_wider_vocabulary_is_told_too():
    fields = (
        'stays = true; lasts = 2; answers = ["damage"]; traits = {alibi = -1}; '
        'reply = [{do = "wound", amount = 1, only = {min_wounds = 3, max_road = 4}}]'
    )
    pack = with_card("actions", fields)
    assert card_rules(pack.card("Zither"), pack) == (
        "Stays as gear. Signs for an inquiry into you: Assassin +1. "
        "Is discarded to stop another player's card with: damage. "
        "Then, on that player: 1 wound (only at 3 to 8 wounds, only on roads 1 to 5). "
        "Wears off after 2 rounds."
    )

from mantis_p2p.rules.packs.differences import differences
from mantis_p2p.rules.packs.undoing import each_undone
from tests.rules.packs.test_layers import BRICK, layered


def undone(text, players=2):
    """For each group of changes, the changes that are left without it."""
    return {
        frozenset(each.card for each in changes): {
            each.card for each in differences(pack) if each.deck != "afflictions"
        }
        for changes, pack in each_undone(layered(text), players)
    }


def test_each_change_is_taken_back_alone_and_a_new_text_is_no_change():
    others = 'remove = "Yard Dog"\nallies = [{ name = "Honest Cop", text = "Dishonest." }]'
    assert undone(BRICK + others) == {
        frozenset(["Hod of Bricks"]): {"Yard Dog", "Honest Cop"},
        frozenset(["Yard Dog"]): {"Hod of Bricks", "Honest Cop"},
    }


def test_a_card_that_takes_the_only_place_is_undone_with_the_one_that_had_it():
    text = 'remove = "The Favour"\nspecial = [{ name = "The Debt", text = "-", suit = "midnight" }]'
    assert undone(text) == {frozenset(["The Debt", "The Favour"]): set()}


def test_a_card_is_not_blamed_for_those_that_name_it():
    text = """
        characters = [{ name = "The Sailor", text = "-", tags = ["boots"] }]
        afflictions = [{ name = "Wet", text = "-", traits = { force = -1 } }]
        [[actions]]
        name = "Hose"
        text = "-"
        suit = "amber"
        effects = [{ do = "afflict", affliction = "Wet", when = "boots" }]
    """
    packs = {changes[0].card: pack for changes, pack in each_undone(layered(text), 2)}
    assert all(packs[name].card("Hose").effects for name in ("The Sailor", "Wet"))
    assert packs["Wet"].card("Wet").traits == {}
    assert not any("boots" in card.tags for card in packs["The Sailor"].deck("characters"))


def test_a_card_for_three_players_is_no_change_for_two():
    text = 'remove = "Milk Truck"'
    assert (undone(text, 2), undone(text, 3)) == ({}, {frozenset(["Milk Truck"]): set()})

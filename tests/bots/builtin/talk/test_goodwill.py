"""Asking again and again does not empty a bot's hand."""

import pytest

from mantis_p2p.bots.builtin.talk.goodwill import Goodwill
from tests.bots.builtin.talk.chatting import Chat, gist
from tests.rules.scene import Scene


def calm_game(hand, **scene):
    return Chat(Scene("", hand, events=["Calm"] * 12, **scene))


def test_it_parts_with_one_bandage_and_keeps_the_next():
    chat = calm_game("Bandage", wounds=[2, 0])
    assert gist(chat.until("main_play", 1).tell("heal me")) == [("offer_healing", 1)]
    chat.until("main_play", 2).scene.give(1, "Bandage")
    assert gist(chat.tell("heal me")) == ["refuse"]


@pytest.mark.parametrize("hand", ["Favour Tap", "Tap"])
def test_it_spends_neither_the_favour_nor_a_telephone_for_their_suit(hand):
    chat = calm_game("").until("main_play")
    for name in hand.split():
        chat.scene.give(1, name)
    assert gist(chat.tell("play midnight")) == ["unable"]


def test_goodwill_is_spent_from_the_next_turn_and_comes_back():
    goodwill = Goodwill()
    whole = goodwill.left(1)
    goodwill.spend("ask_cover", 1, 3.0)
    assert goodwill.left(1) == whole
    assert goodwill.left(2) < whole / 2 < goodwill.left(12) < whole


def test_it_stops_waiting_for_one_who_keeps_asking():
    chat, answers = calm_game(""), []
    for turn in range(2, 14, 2):
        answers += gist(chat.until("move", turn).tell("wait"))
    assert answers[:3] == ["agree", "agree", "refuse"] and answers.count("agree") == 3

from random import Random

import pytest

from mantis_p2p import Bot, Draft
from mantis_p2p.bots import play_game
from mantis_p2p.bots.observation import DECISIONS, Encoding
from mantis_p2p.rules import default_pack
from tests.rules.scene import PLAIN, Scene


@pytest.mark.parametrize("pack", [default_pack(), PLAIN], ids=["standard", "plain"])
@pytest.mark.slow
def test_every_option_has_an_action_of_its_own_and_every_decision_is_known(pack):
    encodings, kinds = {players: Encoding(players, pack) for players in (2, 3)}, set()

    class Checking(Bot):
        def decide(self, view, decision):
            encoding = encodings[view.players]
            assert tuple(encoding.options(view, decision).values()) == decision.options
            if decision.kind not in kinds or self.rng.random() < 0.05:
                numbers = encoding.observation(view, decision)
                assert all(0 <= n <= high for n, high in zip(numbers, encoding.highs, strict=True))
            kinds.add(decision.kind)
            return self.rng.choice(decision.options)

    for seed in range(40):
        play_game([Checking() for _seat in range(2 + seed % 2)], pack, seed)
    assert kinds <= set(DECISIONS)
    assert pack is not PLAIN or kinds == set(DECISIONS)


def test_the_fields_hold_what_their_names_say_counted_from_the_observer():
    scene = Scene("Knife Knife Wall", "Bandage", events=["Gang", "Thug"], assassin=1)
    scene.do("move", "forward").do("brief", "Sniper 3").do("main_play", "play Knife")
    scene.do("target", "seat1").do("outcome", "0/2").until("main_play")
    encoding, draft = Encoding(2, PLAIN), Draft(scene.game.view(1), Random(0))
    draft.choose(draft.decision.options[0])
    draft.choose(next(o for o in draft.decision.options if o.card.name == "Bandage"))
    numbers = encoding.observation(draft.view, draft.decision)
    field = {name: numbers[where] for name, where in encoding.fields.items()}

    def named(name, *decks):
        cards = [card.name for card in PLAIN.cards if card.deck in decks]
        return {card: count for card, count in zip(cards, field[name], strict=False) if count}

    assert DECISIONS[field["decision"].index(1)] == "play"
    assert named("chosen", "actions", "special") == {"Bandage": 1}
    assert named("hands", "actions", "special") == {"Bandage": 1, "Blank": 5, "Favour": 1}
    assert named("discards", "actions", "special") == {"Knife": 1}
    assert (named("event", "events"), named("past_events", "events")) == ({"Thug": 1}, {})
    assert (field["assassin"], field["active"], field["turn"]) == ([1, 0], [1, 0], [2])
    assert (field["pawns"], field["wounds"]) == ([0, 1], [4, 0])
    assert field["wounds_dealt"] == field["wounds_announced"] == [0, 0, 2, 0]
    assert sum(field["hands"]) == 7


def test_a_view_of_another_game_is_refused():
    for view in (Scene(players=3).game.view(0), Scene().game.view(None)):
        with pytest.raises(ValueError, match="its own pack and table size"):
            Encoding(2, PLAIN).observation(view)

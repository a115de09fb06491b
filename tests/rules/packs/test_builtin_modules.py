"""The built-in modules in whole games. Their win rates are in docs/modules.md."""

import json
from collections import Counter
from random import Random

import pytest

from mantis_p2p.bots import json_messages, runner
from mantis_p2p.bots.builtin.detective import Detective
from mantis_p2p.bots.builtin.steady import Steady
from mantis_p2p.bots.observation import Encoding
from mantis_p2p.rules import Draft, history
from mantis_p2p.rules.packs.differences import differences
from mantis_p2p.rules.packs.reading import load_pack
from mantis_p2p.ui.wording.choices import question_for
from mantis_p2p.ui.wording.narration import tell
from tests.rules.playing import random_steps
from tests.rules.sampling.test_sampling import assert_agrees, in_play
from tests.vectors.open_table import SECOND

MODULES = ["evidence", "hard-night"]
BOTH = load_pack(modules=MODULES)
NAMES = ("Ada", "Bruno", "Cleo")
LIKED = ("forward", "play", "card", "conserve", "hang_up")


@pytest.mark.parametrize("module", MODULES)
def test_a_module_adds_fifteen_cards_for_two_players(module):
    added = [each for each in differences(load_pack(modules=module)) if each.change == "added"]
    assert len([e for e in added if e.deck != "actions" or "bystander" not in e.fields]) >= 15


def test_their_order_does_not_matter():
    assert load_pack(modules=MODULES[::-1]) == BOTH


@pytest.mark.slow
def test_steady_plays_every_new_action_card_and_uses_the_bystanders():
    played, as_bystander = set(), set()
    for seed in range(40):
        game, handlers = runner.deal([Steady() for _seat in NAMES], BOTH, seed, first=0)
        happenings = runner.run(game, handlers).state.happenings
        played |= {BOTH.cards[each.face].name for each in happenings if each.kind == "card"}
        ended = False
        for each in happenings:
            ended = each.kind in ("outcome", "averted") or (ended and each.kind != "turn")
            if ended and each.kind == "card" and BOTH.cards[each.face].on_conserve:
                as_bystander.add(each.face)
    new = [each for each in differences(BOTH) if each.change != "removed"]
    assert {each.card for each in new if each.deck == "actions"} <= played
    assert len(as_bystander) >= 4


@pytest.mark.slow
def test_detective_finishes_a_game(monkeypatch):
    monkeypatch.setattr(Detective, "play_outs", 2)
    deals = (runner.deal([Detective() for _ in NAMES], BOTH, seed, first=0) for seed in range(9))
    assert any(each.kind == "sign" for deal in deals for each in runner.run(*deal).state.happenings)


@pytest.mark.slow
@pytest.mark.parametrize("pack", [BOTH, SECOND], ids=["modules", "vocabulary"])
def test_every_position_can_be_sampled_asked_told_and_encoded(pack):
    rng, kinds, encodings = Random(0), Counter(), {n: Encoding(n, pack) for n in (2, 3)}
    rare = ("sign", "wear_off", "peek_last")
    for seed in range(60):
        if seed >= 8 and all(kinds[kind] for kind in rare):
            break
        encoding = encodings[2 + seed % 2]
        for step, game in enumerate(random_steps(seed, encoding.players, pack, LIKED)):
            if game.ask and (step % 4 == 0 or game.ask.kind in ("pick", "target", "outcome")):
                view = game.view(game.ask.seats[0])
                decision = Draft(view).decision
                assert_agrees(view.sample(rng), view, in_play(game))
                labels = [each.label for each in question_for(view, decision, NAMES, None).choices]
                assert len(set(labels)) == len(decision.options)
                assert len(encoding.options(view, decision)) == len(decision.options)
                numbers = encoding.observation(view, decision)
                assert len(numbers) == len(encoding.highs) and min(numbers) >= 0
                assert json.dumps(json_messages.decision(view, decision))
        view, then = game.view(0), history.rewound(game.state)
        for happening in view.happenings:
            history.follow(then, happening)
            kinds[happening.kind] += bool(tell(view, happening, NAMES))
        assert then.surroundings(0) == game.state.surroundings(0)
    assert all(kinds[kind] for kind in rare)

"""One entry is all that a new effect takes."""

import json
from random import Random

import pytest

from mantis_p2p.bots import json_messages, load, play_game
from mantis_p2p.bots.builtin.detective import Detective
from mantis_p2p.bots.observation import Encoding
from mantis_p2p.rules import Draft, PackError, read_pack
from mantis_p2p.rules.effects import EFFECTS, effect
from mantis_p2p.rules.effects.vocabulary import needs_an_amount
from mantis_p2p.ui.fullscreen.table.feed import Feed
from mantis_p2p.ui.fullscreen.table.hand import gist
from mantis_p2p.ui.wording.narration import tell
from mantis_p2p.ui.wording.previews import preview, why_idle
from tests.rules import scene
from tests.rules.playing import random_steps

CARD = """actions = [
  { name = "Crowbar", text = "-", suit = "granite", count = 30, aim = "other", effects = [%s] },"""


def pack_with(use):
    return read_pack(scene.PLAIN_TOML.replace("actions = [", CARD % use).encode())


@pytest.fixture
def pack(monkeypatch):
    @effect(
        "expose",
        on_a_player=True,
        check=needs_an_amount,
        clause=lambda n: "strips {n} cover",
        gist=lambda: "expose {n}",
        wasted=lambda waste: "Nobody in reach has cover.",
        tells={"exposed": lambda told, known: "{other} strips {n} cover from {name}."},
    )
    def expose(state, act):
        stripped = min(act.amount, state.cover[act.target])
        state.cover[act.target] -= stripped
        state.tell("exposed", act.target, act.seat, amount=stripped)

    try:
        monkeypatch.setattr(scene.Scene, "pack", pack_with('{ do = "Expose", amount = 2 }'))
        yield scene.Scene.pack
    finally:
        del EFFECTS["expose"]


def test_without_its_entry_no_pack_can_use_it():
    with pytest.raises(PackError, match="'expose' is"):
        pack_with('{ do = "expose", amount = 2 }')


def test_its_check_is_made(pack):
    with pytest.raises(PackError, match=r"Crowbar.*amount: is missing"):
        pack_with('{ do = "expose" }')


def test_it_is_previewed_played_and_told(pack):
    table, crowbar = (
        scene.Scene("Crowbar", events=["Thug"]).until("main_play"),
        pack.card("Crowbar"),
    )
    assert gist(crowbar) == "expose 2"
    assert why_idle(table.game.view(0), crowbar) == "Nobody in reach has cover."
    table.state.cover[1] = 3
    view = table.game.view(0)
    assert why_idle(view, crowbar) is None
    assert view.forecast([crowbar])[0].amounts == {"expose": 2}
    assert preview(view, [crowbar, crowbar]) == "strips 4 cover"

    view = table.do("main_play", "play Crowbar").game.view(1)
    assert view.state.cover == [0, 1]
    assert tell(view, view.happenings[-1], ["Ada", "Bo"]) == "Ada strips 2 cover from Bo."
    (row,) = Feed(view, ["Ada", "Bo"], len(view.happenings)).latest(80, 1)
    assert "".join(span.text for span in row) == "· Ada strips 2 cover from Bo."


def test_programs_and_learners_are_told_of_it(pack):
    encoding, lines = Encoding(2, pack), []
    for game in random_steps(0, 2, pack, liked=("play", "card", "forward")):
        if game.ask:
            view = game.view(game.ask.seats[0])
            decision = Draft(view, Random(0)).decision
            assert len(encoding.observation(view, decision)) == len(encoding.highs)
            lines.append(json.dumps(json_messages.decision(view, decision)))
    lines += [json.dumps(json_messages.happening(view, each)) for each in view.happenings]
    assert '"do": "expose"' in "".join(lines)
    assert '"kind": "exposed"' in "".join(lines)


@pytest.mark.slow
def test_the_built_in_bots_hold_it_and_have_it_played_on_them(pack, monkeypatch):
    monkeypatch.setattr(Detective, "play_outs", 6)
    games = [play_game([*map(load, ("steady", "detective", "random"))], pack, n) for n in range(3)]
    assert all(game.state.outcome for game in games)
    assert any(each.kind == "exposed" for game in games for each in game.state.happenings)

import json

import pytest

from tests.ui.fullscreen.player import answer, play_until


@pytest.fixture(params=[(80, 24), (132, 43)], ids=["80x24", "132x43"])
def size(request):
    return request.param


@pytest.fixture
def stage(terminal):
    """The stacked table of stage.py, played up to a question."""

    def start(until="main play", size=(80, 24), env=None, **settings):
        module = "tests.ui.fullscreen.stage"
        term = terminal(json.dumps(settings), module=module, size=size, env=env)
        term.sees("Who are you")
        if until != "Who are you":
            answer(term, "1")
            play_until(term, until)
        return term

    return start

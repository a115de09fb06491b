"""A pytest plugin that marks the slow tests, and leaves out those that do not apply here."""

from collections import Counter

import pytest

from tests.lan import ON_LINUX
from tests.needs import POSIX, not_under_wine, only_on

MARKS_OF_FIXTURE = {
    "lan": [pytest.mark.slow, ON_LINUX],
    "terminal": [pytest.mark.slow, only_on(*POSIX, why="a pseudo-terminal")],
    "released": [pytest.mark.slow],
    "room": [pytest.mark.slow],
    "browser": [pytest.mark.slow, not_under_wine("no browser is installed")],
}
_left_out = Counter()


@pytest.hookimpl(tryfirst=True)  # before `-m` reads the marks
def pytest_collection_modifyitems(config, items):
    kept, dropped = [], []
    for item in items:
        for fixture, marks in MARKS_OF_FIXTURE.items():
            for mark in marks if fixture in item.fixturenames else ():
                item.add_marker(mark)
        reasons = [mark.args[1] for mark in item.iter_markers("applies") if not mark.args[0]]
        _left_out.update(reasons[:1])
        (dropped if reasons else kept).append(item)
    items[:] = kept
    config.hook.pytest_deselected(items=dropped)
    if hasattr(config, "workeroutput"):
        config.workeroutput["left_out"] = dict(_left_out)


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    """With `-n`, only the workers collect, and each finds the same."""
    for why, count in getattr(node, "workeroutput", {}).get("left_out", {}).items():
        _left_out[why] = count


def pytest_terminal_summary(terminalreporter):
    if _left_out:
        terminalreporter.section("left out on this platform")
    for why, count in _left_out.most_common():
        terminalreporter.line(f"{count:4} {why}")

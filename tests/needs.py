"""What a test may ask of the machine.

`need` is for what can be installed. `only_on` and `not_under_wine` are for a test that cannot
apply: it is left out of the run, and counted with its reason at the end.
"""

import ctypes
import os
import sys

import pytest

POSIX = ("linux", "darwin")
UNDER_WINE = sys.platform == "win32" and hasattr(ctypes.CDLL("ntdll"), "wine_get_version")


def need(condition, why):
    """Skip on a laptop that lacks something. CI has everything, so there it is a failure."""
    if condition:
        return
    if os.environ.get("CI"):
        pytest.fail(f"CI must provide this: {why}")
    pytest.skip(why)


def only_on(*platforms, why):
    """A mark for a test, a parameter or a module: `@only_on(*POSIX, why="signals")`."""
    assert platforms and set(platforms) <= {*POSIX, "win32"}, platforms
    return pytest.mark.applies(sys.platform in platforms, why)


def not_under_wine(why):
    """A mark for a test that real Windows should pass, and that a fault of Wine's stops."""
    return pytest.mark.applies(not UNDER_WINE, f"Wine: {why}")

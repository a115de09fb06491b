"""What a test may ask of the machine."""

import os

import pytest


def need(condition, why):
    """Skip on a laptop that lacks something. CI has everything, so there it is a failure."""
    if condition:
        return
    if os.environ.get("CI"):
        pytest.fail(f"CI must provide this: {why}")
    pytest.skip(why)

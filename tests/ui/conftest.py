from tests.terminal import terminal  # noqa: F401

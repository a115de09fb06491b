from tests.lan import lan

__all__ = ["lan"]

from tests.lan import lan
from tests.net.sitters import room

__all__ = ["lan", "room"]

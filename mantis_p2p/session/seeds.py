"""The secret seeds of a laptop's seats."""

import os
from collections.abc import Sequence

from mantis_p2p.protocol.derive import SEED_SIZE
from mantis_p2p.protocol.opening import dealt_roles
from mantis_p2p.protocol.roster import Roster


def new_seeds(roster: Roster, keys: Sequence[bytes], role: str | None = None) -> list[bytes]:
    """One for each key. With a `role`, the keys are the whole table, and the first is dealt it.

    All are drawn again until that is so, which leaves the rest of the deal as likely as ever.
    """
    while True:
        seeds = {key: os.urandom(SEED_SIZE) for key in keys}
        if role is None or dealt_roles(roster, seeds)[keys[0]] == role:
            return list(seeds.values())

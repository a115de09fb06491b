"""A laptop's players as the roster lists them."""

import os
import re

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.names import MAX_NAME, tidy
from mantis_p2p.protocol.roster import NONCE_SIZE, Member
from mantis_p2p.talk.bot_names import BOT_NAMES


def new_nonce() -> bytes:
    return os.urandom(NONCE_SIZE)


def bot_name(spec: str) -> str:
    """A bot is named after its file or class, and never shows others a path or a command."""
    words = spec.split() or ["bot"]
    word = next((word for word in words if "." in word), words[0])
    stem = re.split(r"[:/\\]", word)[-1].partition(".")[0]
    return tidy(stem)[: MAX_NAME - 4] or "bot"


def bot_member(spec: str, identity: Identity, others: tuple[Member, ...]) -> Member:
    name = bot_name(spec)
    taken = {member.name for member in others}
    names = BOT_NAMES.get(spec, (name, f"{name} II", f"{name} III"))
    name = next(each for each in names if each not in taken)
    return Member(identity.key, name, new_nonce(), is_bot=True, run_by=others[0].key)

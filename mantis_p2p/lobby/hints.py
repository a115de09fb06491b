"""What to tell a player who gets no seat, or whose table is held up."""

import re
from gettext import gettext as _

from mantis_p2p.lobby.plan import Clash
from mantis_p2p.lobby.presence import Presence


def table_is_full(table: str) -> str:
    return _("The table {table} is full. Choose another, or watch this one.").format(table=table)


def waiting_for_a_seat(table: str) -> str:
    return _("The table {table} is full. You get a seat only if someone leaves.").format(
        table=table
    )


def deserted(name: str) -> str:
    return _("{name} no longer has this game, so it cannot go on. Give it up.").format(name=name)


def in_an_earlier_game(name: str) -> str:
    return _("{name} is still in an earlier game with you, and must give it up first.").format(
        name=name
    )


def wants_a_rematch(name: str) -> str:
    return _("{name} is at the table again, and waits for a rematch.").format(name=name)


def cannot_watch(name: str) -> str:
    return _(
        "{name} cannot watch this game with an older mantis-p2p. They can update, or you can play "
        "the next one with --protocol 1."
    ).format(name=name)


def clash_for_latecomer(clash: Clash, mine: Presence, earlier: Presence) -> str:
    if clash is Clash.RELEASE:
        return _other_release(mine, earlier)
    sentence = {
        Clash.SIZE: _("{name} came first, and asked for {seats} seats. Change your --players."),
        Clash.PACK: _(
            "{name} came first, with another pack. Leave out your --pack to play theirs."
        ),
        Clash.ROOM: _("The table is too full for you and your bots. Bring fewer bots."),
        Clash.VERSION: _(
            "{name} brought cards that need protocol {needs}. Leave out your --protocol, or update."
        ),
    }[clash]
    return sentence.format(name=earlier.name, seats=earlier.seats, needs=earlier.needs)


def clash_for_the_seated(clash: Clash, mine: Presence, latecomer: Presence) -> str:
    if clash is Clash.RELEASE:
        return _other_release(mine, latecomer)
    if clash is Clash.VERSION and latecomer.is_first_release:
        return _(
            "{name} cannot play these cards with an older mantis-p2p. They can update, or you can "
            "all play the standard pack."
        ).format(name=latecomer.name)
    sentence = {
        Clash.SIZE: _("{name} asked for {seats} seats, and should change their --players."),
        Clash.PACK: _("{name} brought another pack, and should leave out their --pack."),
        Clash.ROOM: _("{name} brought too many bots for this table, and should bring fewer."),
        Clash.VERSION: _(
            "{name} offers too old a protocol for these cards, and should leave out --protocol."
        ),
    }[clash]
    return sentence.format(name=latecomer.name, seats=latecomer.seats)


def _other_release(mine: Presence, other: Presence) -> str:
    programs = [presence.release.partition("+")[0] for presence in (mine, other)]
    ours, theirs = ([int(n) for n in re.findall("[0-9]+", program)] for program in programs)
    if ours < theirs:
        sentence = _("{name} has newer cards, from mantis-p2p {release}. You should update.")
    elif ours > theirs:
        sentence = _("{name} has older cards, from mantis-p2p {release}. They should update.")
    else:
        sentence = _("{name} has other built-in cards than you. Both of you should update.")
    return sentence.format(name=other.name, release=programs[1])

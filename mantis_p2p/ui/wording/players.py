"""The people at a table, in words: their names, who is away, and whom the game waits for."""

import re
from collections.abc import Callable, Iterable, Sequence
from gettext import gettext as _
from gettext import ngettext

from mantis_p2p.names import OFFLINE_TABLE, PRACTICE_TABLE, namesakes
from mantis_p2p.seat import Phase, Player, Result, Snapshot
from mantis_p2p.ui.text import clip, sanitize
from mantis_p2p.ui.wording import custom_packs

NAME_COLUMNS = 16

_QUOTES = re.compile('["“”„‟«»″＂]')
_PUNCTUATION = re.compile("[.:;,!?()\\[\\]|│·。．：․]")


def safe_name(name: str, columns: int = NAME_COLUMNS) -> str:
    """A name that cannot pass for a sentence of the game, or for the start of a line of chat."""
    name = _QUOTES.sub("'", sanitize(name)).strip()
    if name[:1].isalnum() and not _PUNCTUATION.search(name):
        return clip(name, columns)
    return f"“{clip(name, columns - 2)}”"


def name_list(names: Iterable[str]) -> str:
    """Short enough for a row of a menu."""
    return ", ".join(safe_name(name, 12) for name in names)


def table_names(
    players: Sequence[Player],
    columns: int = NAME_COLUMNS,
    shown: Callable[[str, int], str] = safe_name,
) -> list[str]:
    """Players who would look alike are told apart by the start of their key."""
    names = [shown(player.name, columns) for player in players]
    return [
        f"{shown(player.name, columns - 7)} ({player.fingerprint[:4]})" if is_alike else name
        for name, player, is_alike in zip(names, players, namesakes(names), strict=True)
    ]


def offline_table_title(table: str) -> str:
    """The program names a table of one laptop, so the name is translated."""
    return {PRACTICE_TABLE: _("practice"), OFFLINE_TABLE: _("bots")}.get(table, table)


def table_title(game: Snapshot | Result) -> str:
    """A name that other laptops type is shown as it is."""
    is_full = isinstance(game, Result) or len(game.players) == game.seats
    is_one_laptop = is_full and sum(not player.run_by for player in game.players) == 1
    return sanitize(offline_table_title(game.table) if is_one_laptop else game.table)


def seat_of(player: Player, players: Sequence[Player]) -> int:
    known = [(each.fingerprint, each.name) for each in players]
    return known.index((player.fingerprint, player.name))


def about(player: Player) -> str:
    """What there is to know of a player before agreeing to play with them."""
    if player.run_by:
        return _("a bot, run by: {name}").format(name=safe_name(player.run_by))
    return _("you") if player.is_me else _("a bot") if player.is_bot else ""


def gathering(snapshot: Snapshot, watching: bool) -> str:
    """Where things stand before the deal."""
    if watching:
        return _("Waiting for a game to begin at this table.")
    if snapshot.phase is Phase.GATHERING:
        n = max(1, snapshot.seats - len(snapshot.players))
        words = ngettext("Waiting for {n} more player.", "Waiting for {n} more players.", n)
        return words.format(n=n)
    if owes_agreement(snapshot):
        return _("The table is full. Are these the people you mean to play with?")
    return _("Waiting for the others to agree.")


def owes_agreement(snapshot: Snapshot) -> bool:
    unready = any(player.is_me and not player.ready for player in snapshot.players)
    return snapshot.phase is Phase.CONFIRMING and unready


def agreement(snapshot: Snapshot) -> str:
    if snapshot.custom_pack:
        return _("Agree to the players and the pack")
    return _("Agree, and deal")


def custom_pack(snapshot: Snapshot) -> list[str]:
    if snapshot.custom_pack is None:
        return []
    pack = snapshot.pack
    if pack and (modules := custom_packs.module_lines(pack)):
        return [_("This table adds modules to the standard cards:"), *modules]
    words = _("This table plays with a custom pack, not the standard cards: {pack}")
    named = words.format(pack=clip(sanitize(snapshot.custom_pack), 40))
    return [named, custom_packs.difference_counts(pack)] if pack else [named]


def older_protocol(snapshot: Snapshot) -> list[str]:
    if snapshot.older_protocol is None:
        return []
    words = _(
        "This table plays protocol {n}, because a player's program is older or asks for it. If "
        "someone leaves, the roles stay sealed."
    )
    return [words.format(n=snapshot.older_protocol)]


def watchers(snapshot: Snapshot) -> list[str]:
    names = ", ".join(map(safe_name, snapshot.watchers))
    return [_("Watching: {names}").format(names=names)] if names else []


def troubles(snapshot: Snapshot, watching: bool = False) -> list[str]:
    """Who is away, and whatever else holds the game up."""
    sentences = list(map(sanitize, snapshot.notices))
    if snapshot.phase is Phase.PLAYING:
        named = zip(table_names(snapshot.players), snapshot.players, strict=True)
        away = [_("{name} is away.").format(name=name) for name, player in named if player.away]
        if away and not watching:
            away.append(_("Wait, or press Q to resume another day or give up."))
        sentences += [" ".join(away)] if away else []
    return sentences


def awaited(snapshot: Snapshot) -> list[int]:
    """The other seats worth naming. A shuffle or a proof is too quick, unless it is stuck."""
    view, players = snapshot.view, snapshot.players
    others = [seat for seat in snapshot.waiting_for if not players[seat].is_me]
    if any(player.away for player in players):
        return others
    return [seat for seat in others if view and view.ask and seat in view.ask.seats]


def waiting(snapshot: Snapshot) -> str:
    """Whom the game is waiting for, when it is not for us."""
    view, names = snapshot.view, table_names(snapshot.players)
    if view and view.outcome:
        return _("Turning up every secret, and checking the game…")
    if others := awaited(snapshot):
        return _("Waiting for: {names}").format(names=", ".join(names[seat] for seat in others))
    return _("Shuffling and dealing…") if not (view and view.turn) else _("One moment…")

"""Past games and a player's record, in words."""

from gettext import gettext as _
from gettext import ngettext

from mantis_p2p.names import namesakes
from mantis_p2p.stats import Death, GameCounts, HeadToHead, PlayedGame, Stats
from mantis_p2p.ui.text import clip, sanitize
from mantis_p2p.ui.wording.players import safe_name
from mantis_p2p.ui.wording.terms import role_name
from mantis_p2p.ui.wording.verdicts import verdict_name


def game_count(n: int) -> str:
    return ngettext("{n} game", "{n} games", n).format(n=n)


def game_facts(game: PlayedGame) -> str:
    """How it ended for the player, their role, its length and its cause."""
    n, ending = game.details.turns, game.ending
    fate = {"won": _("a win"), "lost": _("a loss"), "drawn": _("a draw")}.get(ending, "")
    is_given_up = ending in ("gave_up", "others_gave_up") and game.verdict == "unfinished"
    return _joined(
        _("practice") if game.details.practice else "",
        fate,
        "" if game.verdict == "fair" or is_given_up else verdict_name(game.verdict),
        role_name(game.role) if game.role else "",
        ngettext("{n} turn", "{n} turns", n).format(n=n) if n else "",
        *_causes(game),
    )


def totals(stats: Stats) -> list[tuple[str, str]]:
    """A label and its figures, for each kind of game that has been played."""
    rows = [
        (_("All games"), stats.total),
        (_("As a witness"), stats.roles["witness"]),
        (_("As the assassin"), stats.roles["assassin"]),
        (_("Practice, apart"), stats.practice),
    ]
    return [(label, _tally_words(tally)) for label, tally in rows if tally.games]


def opponents(stats: Stats) -> list[tuple[str, str]]:
    """A name and its figures, for each of `stats.opponents`."""
    met = [each.opponent for each in stats.opponents]
    names = [clip(sanitize(each.own_bot), 16) or safe_name(each.name) for each in met]
    marks = [_("bot") if each.own_bot else each.fingerprint[:4] for each in met]
    labels = [
        f"{name} ({mark})" if is_alike or each.own_bot else name
        for name, mark, each, is_alike in zip(names, marks, met, namesakes(names), strict=True)
    ]
    return list(zip(labels, map(_head_to_head_words, stats.opponents), strict=True))


def _tally_words(tally: GameCounts) -> str:
    return _joined(
        game_count(tally.games),
        _("won {n}").format(n=tally.won),
        _("lost {n}").format(n=tally.lost),
        _if_any(_("drawn {n}"), tally.drawn),
        _if_any(_("you gave up {n}"), tally.gave_up),
        _if_any(_("others gave up {n}"), tally.others_gave_up),
        _if_any(_("undecided {n}"), tally.undecided),
    )


def _head_to_head_words(record: HeadToHead) -> str:
    tally = record.tally
    gave_up = _if_any(_("you gave up {n}"), tally.gave_up)
    if record.gave_up_waiting:
        words = _("you gave up {n} ({waiting} while waiting for them)")
        gave_up = words.format(n=tally.gave_up, waiting=record.gave_up_waiting)
    return _joined(
        game_count(tally.games),
        _("wins: you {yours}, they {theirs}").format(yours=tally.won, theirs=record.they_won),
        _if_any(_("drawn {n}"), tally.drawn),
        gave_up,
        _if_any(_("they gave up {n}"), record.they_gave_up),
        _if_any(_("they vanished {n}"), record.they_vanished),
    )


def _causes(game: PlayedGame) -> list[str]:
    details = game.details
    if details.gave_up:
        awaited = ", ".join(_short(each.name) for each in details.opponents if each.awaited)
        words = _("you gave up, waiting for: {names}") if awaited else _("you gave up")
        return [words.format(names=awaited)]
    if quitters := [each.name for each in details.opponents if each.gave_up]:
        return [_("{name} gives up").format(name=_short(quitters[0]))]
    if vanished := [each.name for each in details.opponents if each.vanished]:
        return [_("{name} vanishes").format(name=_short(vanished[0]))]
    if game.outcome == "witnesses" and details.turns and not details.deaths:
        return [_("everyone gets through")]
    return [_death_words(death) for death in details.deaths]


def _death_words(death: Death) -> str:
    cause = sanitize(_(death.card)) if death.card else _("An Unseen event")
    cause += f" ({_short(death.killer)})" if death.killer else ""
    return _("{name} dies: {cause}").format(name=_short(death.victim), cause=cause)


def _short(name: str) -> str:
    return safe_name(name, 12)


def _if_any(words: str, n: int) -> str:
    return words.format(n=n) if n else ""


def _joined(*facts: str) -> str:
    return " · ".join(filter(None, facts))

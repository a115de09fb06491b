"""What an `exec:` bot may ask while it decides. See docs/bot-reference.md."""

from __future__ import annotations

import math
from collections.abc import Collection
from gettext import gettext as _
from random import Random

from mantis_p2p.bots import json_messages, play_outs
from mantis_p2p.bots.json_messages import Json
from mantis_p2p.rules import WINS_WHEN, Card, Decision, IllegalMove, View
from mantis_p2p.rules.sampling.card_flow import NoSuchGame
from mantis_p2p.rules.state import FULL_HAND

MOST_GAMES = 1000
MOST_TURNS = 1000
MOST_SEED = 2**53 - 1
"""The last whole number that every JSON library keeps exactly."""

_FIELDS = {
    "forecast": ("cards", "last_gasp"),
    "play_outs": ("option", "cards", "games", "turns", "roles", "bot", "seed"),
}
_ON_ANY_LINE = ("ask", "say", "note")


class BadRequest(Exception):
    """The text is a sentence that names the field."""


def reply(request: Json, view: View, decision: Decision, seed: int) -> Json:
    """Nothing but `view` is read, so a reply holds no secret."""
    kind = _word(request, "ask", _FIELDS)
    if unknown := sorted(request.keys() - {*_FIELDS[kind], *_ON_ANY_LINE}):
        sentence = _('It has no field "{field}". Its fields are: {fields}.')
        raise BadRequest(sentence.format(field=unknown[0][:40], fields=", ".join(_FIELDS[kind])))
    if kind == "forecast":
        return _forecast(request, view)
    return _play_outs(request, view, decision, seed)


def _forecast(request: Json, view: View) -> Json:
    last_gasp = request.get("last_gasp", False)
    if type(last_gasp) is not bool:
        raise BadRequest(_('"{field}" must be true or false.').format(field="last_gasp"))
    return json_messages.forecast(view, view.forecast(_cards(request, view), last_gasp))


def _play_outs(request: Json, view: View, decision: Decision, seed: int) -> Json:
    option = decision.options[_number(request, "option", 0, len(decision.options) - 1)]
    cards = _cards(request, view) if "cards" in request else None
    games = _number(request, "games", 1, MOST_GAMES)
    turns = _number(request, "turns", 1, MOST_TURNS) if "turns" in request else math.inf
    stand_in = _word(request, "bot", play_outs.STAND_INS) if "bot" in request else "steady"
    series = _number(request, "seed", 0, MOST_SEED) if "seed" in request else 0
    roles = _roles(request, view) if "roles" in request else None
    try:
        options = play_outs.options_of_move(view, decision, option, cards)
    except IllegalMove:
        raise BadRequest(_('"cards" must be a legal way to finish that option.')) from None

    assert view.seat is not None
    ends = []
    for number in range(games):
        # The option has no part in these seeds, so every option is tried in the same games.
        chance = f"{seed} {len(view.happenings)} {series} {number}"
        try:
            sample = view.sample(Random(f"{chance} deal"), roles)
        except NoSuchGame:  # the roles cannot be, which is worth knowing and is no fault
            break
        ends.append(play_outs.play_on(sample, view.seat, options, stand_in, Random(chance), turns))
    return json_messages.play_outs(view, ends)


def _number(request: Json, field: str, least: int, most: int) -> int:
    value = request.get(field)
    if type(value) is not int or not least <= value <= most:
        sentence = _('"{field}" must be a whole number from {least} to {most}.')
        raise BadRequest(sentence.format(field=field, least=least, most=most))
    return value


def _word(request: Json, field: str, words: Collection[str]) -> str:
    value = request[field]
    if type(value) is not str or value not in words:
        sentence = _('"{field}" must be one of: {words}.')
        raise BadRequest(sentence.format(field=field, words=", ".join(words)))
    return value


def _cards(request: Json, view: View) -> list[Card]:
    names = request.get("cards")
    held = {card.name: card for deck in ("actions", "special") for card in view.pack.deck(deck)}
    if type(names) is not list or len(names) > FULL_HAND:
        sentence = _('"cards" must be a list of at most {most} names.')
        raise BadRequest(sentence.format(most=FULL_HAND))
    for name in names:
        if type(name) is not str or name not in held:
            sentence = _("The pack has no action card named {name}.")
            raise BadRequest(sentence.format(name=repr(name)[:60]))
    return [held[name] for name in names]


def _roles(request: Json, view: View) -> list[str | None]:
    roles, allowed = request["roles"], (None, *WINS_WHEN)
    if type(roles) is list and len(roles) == view.players and all(r in allowed for r in roles):
        return roles
    raise BadRequest(_('"roles" must have "witness", "assassin" or null for each seat.'))

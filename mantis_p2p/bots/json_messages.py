"""Views, decisions and happenings as JSON, for `exec:` bots. See docs/bot-reference.md."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from gettext import gettext as _
from typing import Any

from mantis_p2p.rules import (
    NO_FACE,
    NONE,
    WINS_WHEN,
    Card,
    Decision,
    Effect,
    Forecast,
    Game,
    Happening,
    HappeningKind,
    Option,
    Outcome,
    Pack,
    View,
)
from mantis_p2p.talk import Reason, Statement, spell

Json = dict[str, Any]

_PLAIN_FIELDS = (
    "name", "deck", "count", "text", "suit", "tags", "needs", "aim", "reach", "bystander", "stays",
    "stretch", "unseen", "strength", "averted_by", "lasts", "answers", "on_conserve",
)  # fmt: skip


def whole_pack(pack: Pack) -> Json:
    cards = _cards(pack, [card for card in pack.cards if card.deck != "roles"])
    return {"type": "pack", "name": pack.name, "hash": pack.digest.hex(), "cards": cards}


def decision(view: View, asked: Decision) -> Json:
    pack = view.pack
    return {
        "type": "decide",
        "kind": asked.kind,
        "card": _card(pack, asked.card),
        "chosen": _cards(pack, asked.chosen),
        "options": [_option(pack, option) for option in asked.options],
        "view": _view(view),
    }


def happening(view: View, fact: Happening) -> Json:
    return {
        "type": "happening",
        "kind": fact.kind,
        "seat": _or_null(fact.seat),
        "other": _or_null(fact.other),
        "card": None if fact.face == NO_FACE else _card(view.pack, view.pack.cards[fact.face]),
        "amount": _or_null(fact.amount),
        "cards": _cards(view.pack, map(view.face, fact.cards)),
        "outcome": (
            _outcome(view.pack, view.pack.outcomes[fact.amount])
            if fact.kind == HappeningKind.OUTCOME
            else None
        ),
    }


def statement(view: View, seat: int, said: Statement) -> Json:
    reason = said.reason and said.reason._asdict()
    fields = vars(said) | {"card": _card(view.pack, said.card), "reason": reason}
    return {"type": "statement", "seat": seat, **fields}


def read_statement(view: View, given: object) -> Statement:
    """A card is its name, or an object that has one. Raises `ValueError` with a sentence."""
    names = list(vars(Statement("")))
    if not (
        isinstance(given, dict) and isinstance(given.get("kind"), str) and given.keys() <= {*names}
    ):
        message = _('"state" must be an object with a "kind", and no fields but these: {fields}.')
        raise ValueError(message.format(fields=", ".join(names)))
    fields = {name: value for name, value in given.items() if value is not None}
    # What cannot be read stays as it was given, for `spell` to name.
    if card := fields.get("card"):
        name = card.get("name") if isinstance(card, dict) else card
        fields["card"] = next((each for each in view.pack.cards if each.name == name), name)
    reason = fields.get("reason")
    if isinstance(reason, dict) and {"kind", "turn"} <= reason.keys() <= {*Reason._fields}:
        fields["reason"] = Reason(**reason)._replace(kind=str(reason["kind"]))
    spell(read := Statement(**fields), view)
    return read


def forecast(view: View, forecasts: Iterable[Forecast]) -> Json:
    cards = [
        {"card": _card(view.pack, each.card), "idle": each.idle, "amounts": {**each.amounts}}
        for each in forecasts
    ]
    return {"type": "forecast", "cards": cards}


def play_outs(view: View, games: Iterable[Game]) -> Json:
    ends = []
    for game in games:
        end = game.open_view(view.seat)
        ends.append(
            {
                "outcome": end.outcome,
                "won": end.outcome == WINS_WHEN[str(end.role)],
                "roles": [end.role_of(seat) for seat in range(end.players)],
                "turn": end.turn,
                "wounds": end.wounds,
                "pawns": end.pawns,
            }
        )
    return {"type": "play_outs", "wins": sum(bool(end["won"]) for end in ends), "games": ends}


def ending(view: View) -> Json:
    roles = [view.role_of(seat) for seat in range(view.players)]
    return {"type": "end", "outcome": view.outcome, "roles": roles}


def _view(view: View) -> Json:
    pack, event = view.pack, view.event
    return {
        "seat": view.seat,
        "role": view.role,
        "players": view.players,
        "turn": view.turn,
        "active": view.active,
        "partner": view.partner,
        "bystander": view.bystander,
        "wounds": view.wounds,
        "gasps": view.state.gasps,
        "pawns": view.pawns,
        "mob": view.state.mob,
        "hand": _cards(pack, view.hand),
        "hand_sizes": view.hand_sizes,
        "roads": _cards(pack, view.roads),
        "characters": _cards(pack, view.characters),
        "conditions": [_cards(pack, held) for held in view.conditions],
        "expiries": [
            {"seat": seat, "card": _name(pack, face), "last_turn": last_turn}
            for seat, face, last_turn in view.state.expiries
        ],
        "conserved_energy": _cards(pack, view.conserved_energy),
        "event": _card(pack, event),
        "event_is_unseen": view.event_is_unseen,
        "stated_event": _card(pack, view.stated_event),
        "promised": list(map(_or_null, view.state.promised)),
        "damage_needed": view.damage_needed(event) if event else None,
    }


def _option(pack: Pack, option: Option) -> Json:
    return {
        "kind": option.kind,
        "card": _card(pack, option.card),
        "seat": option.seat,
        "amount": option.amount,
        "outcome": _outcome(pack, option.outcome) if option.outcome else None,
    }


def _cards(pack: Pack, cards: Iterable[Card | None]) -> list[Json | None]:
    return [_card(pack, card) for card in cards]


@lru_cache(maxsize=1024)
def _card(pack: Pack, card: Card | None) -> Json | None:
    if card is None:
        return None
    return {
        **{name: getattr(card, name) for name in _PLAIN_FIELDS},
        "traits": dict(card.traits),
        "effects": [_effect(pack, effect) for effect in card.effects],
        "reply": [_effect(pack, effect) for effect in card.reply],
        "outcomes": [_outcome(pack, outcome) for outcome in card.possible_outcomes],
    }


def _effect(pack: Pack, effect: Effect) -> Json:
    only = effect.only and effect.only._asdict()
    return effect._asdict() | {"affliction": _name(pack, effect.affliction), "only": only}


def _outcome(pack: Pack, outcome: Outcome) -> Json:
    return outcome._asdict() | {"affliction": _name(pack, outcome.affliction)}


def _name(pack: Pack, face: int) -> str | None:
    return None if face == NO_FACE else pack.cards[face].name


def _or_null(number: int) -> int | None:
    return None if number == NONE else number

"""A truthful player who helps nobody. It shares no code with `steady`, and no training meets it."""

from mantis_p2p.bots import Bot
from mantis_p2p.rules import Card, Decision, Option, Outcome, View
from mantis_p2p.rules.forecast import fewest_for
from mantis_p2p.rules.state import MOST_WOUNDS

_USUAL = ("forward", "heal", "hang_up", "deck", "event", "silent", "discard", "nothing")


class Selfish(Bot):
    """Looks after itself alone: it mends its own wounds, fights only the events that it draws,
    passes on any harm short of a fatal one, promises nothing, and otherwise discards."""

    _cards: tuple[Card, ...] = ()

    def decide(self, view: View, decision: Decision) -> Option:
        options, picked = decision.options, len(decision.chosen)
        match decision.kind:
            case "brief":
                return Option("card", view.event)
            case "main_play":
                self._cards = self._wanted(view)
                if self._cards:
                    return Option("play")
            case "play" | "last_gasp":
                if decision.kind == "last_gasp" and not picked:
                    self._cards = _bandage(view)
                rest = self._cards[picked:]
                return Option("card", rest[0]) if rest else Option("done")
            case "discard" | "lose" | "give":
                cards = [option for option in options if option.card] or options
                return min(cards, key=lambda o: _does(o.card, "heal") + self.rng.random())
            case "target" if (itself := Option("player", seat=view.seat)) in options:
                return itself
            case "outcome" if len(options) > 1:
                return min(options, key=lambda option: _cost(view, option.outcome))
        usual = (option for kind in _USUAL for option in options if option.kind == kind)
        return next(usual, None) or self.rng.choice(options)

    def _wanted(self, view: View) -> tuple[Card, ...]:
        if view.wounds[view.seat] and (bandage := _bandage(view)):
            return bandage
        needed = view.seat == view.active and view.damage_needed(view.event)
        weapons = [card for card in view.hand if _does(card, "damage")]
        return fewest_for(view.trial(), weapons, needed) if needed else ()


def _does(card: Card | None, kind: str) -> bool:
    return bool(card) and any(effect.do == kind for effect in card.effects)


def _bandage(view: View) -> tuple[Card, ...]:
    return tuple(c for c in view.hand if _does(c, "heal") and not _does(c, "wound"))[:1]


def _cost(view: View, outcome: Outcome) -> tuple[bool, int, int]:
    kills = view.wounds[view.partner] + outcome.partner >= MOST_WOUNDS
    return kills, outcome.active, outcome.partner

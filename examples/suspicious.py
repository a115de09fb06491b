"""Keeps a suspicion of each player, says so, and acts on it.

Try: mantis arena examples/suspicious.py examples/walker.py
"""

from collections import Counter

from mantis_p2p import Bot

SURE = 6
USUAL = ("forward", "heal", "deck", "silent")
KIND = ("heal", "cure", "cover", "guard", "slip", "forward")


class Suspicious(Bot):
    def __init__(self):
        self.suspicion = Counter()
        self.accused = set()

    def hear(self, view, happening):
        kind, seat, other = happening.kind, happening.seat, happening.other
        if kind == "wound" and other not in (-1, seat):  # `other` gave the wound
            self.suspicion[other] += 2 * happening.amount
        elif kind == "heal" and other != seat:
            self.suspicion[other] -= happening.amount
        elif kind == "outcome" and happening.face == -1:  # Unseen: "I had no choice" may be a lie
            outcome = view.pack.outcomes[happening.amount]
            self.suspicion[seat] += (outcome.partner - outcome.active) / 2
        for suspect in self.suspects(view) - self.accused:
            self.accused.add(suspect)
            self.say(f"I have my eye on you, seat {suspect}.")

    def hear_chat(self, speaker, text):
        if "trust me" in text.lower():
            self.say(f"That is just what an assassin would say, {speaker}.")

    def suspects(self, view):
        return {s for s in range(view.players) if s != view.seat and self.suspicion[s] >= SURE}

    def enemies(self, view):
        if view.role == "witness":
            return self.suspects(view)
        # The assassin passes for a witness until someone is weak, or the road runs out.
        others = set(range(view.players)) - {view.seat}
        return {s for s in others if view.wounds[s] >= 5 or view.pawns[s] >= 9}

    def decide(self, view, decision):
        return max(decision.options, key=lambda option: self.worth(view, decision, option))

    def worth(self, view, decision, option):
        enemies = self.enemies(view)
        if option.outcome:
            mine, theirs = option.outcome.active, option.outcome.partner
            if view.partner in enemies:
                return theirs - mine
            return -max(view.wounds[view.active] + mine, view.wounds[view.partner] + theirs)
        if decision.kind == "brief":  # the truth, unless the partner is an enemy
            return option.card is view.event and view.partner not in enemies
        if option.kind == "call":
            return 1 if option.seat in enemies else -1
        if option.kind == "player":
            if decision.card.effects and decision.card.effects[0].do in KIND:
                return -1 if option.seat in enemies else view.wounds[option.seat]
            return 1 if option.seat in enemies else -1
        if option.kind == "play":
            return max(self.use_of(view, decision, card) for card in view.hand)
        if option.card and decision.kind in ("play", "last_gasp"):
            return self.use_of(view, decision, option.card)
        return 0.5 if option.kind in (*USUAL, "done", "conserve") else 0

    def use_of(self, view, decision, card):
        """What a card would add to the play so far."""
        gasping = decision.kind == "last_gasp"
        does = view.forecast([*decision.chosen, card], gasping)[-1].amounts
        event = view.event or view.stated_event
        fighting = self.enemies(view) or (event and view.damage_needed(event))
        return (
            does.get("damage", 0) * bool(fighting)
            + does.get("heal", 0) * (max(view.wounds) > 1) * (1 + 9 * gasping)
            + ("favour" in does and view.role == "witness" and bool(self.suspects(view))) * 9
            + ("call" in does or "forward" in does or card.stays)
            + (does.get("cover", 0) + ("slip" in does)) * (view.wounds[view.seat] > 2)
        )

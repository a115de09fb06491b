"""Tricks of table talk. Each plays as `steady` does, and says something once a turn."""

from collections.abc import Iterator

from mantis_p2p.bots.builtin.steady import Steady
from mantis_p2p.rules import Decision, Option, View
from mantis_p2p.talk import Statement


class Talker(Steady):
    _spoke_in = 0

    def talk(self, view: View, other: int) -> Iterator[Statement]:
        """What it says at the briefing, to the other player of the turn."""
        yield from ()

    def decide(self, view: View, decision: Decision) -> Option:
        chosen = super().decide(view, decision)
        if decision.kind in ("brief", "promise") and self._spoke_in != view.turn:
            self._spoke_in = view.turn
            for said in self.talk(view, view.partner if self.seat == view.active else view.active):
                self.state(said)
        return chosen


class Beggar(Talker):
    """Asks for healing whenever it is hurt, so that no bandage is left for a last gasp."""

    def talk(self, view: View, other: int) -> Iterator[Statement]:
        yield from super().talk(view, other)
        if wounds := view.wounds[self.seat]:
            yield Statement("ask_healing", to=other, amount=wounds)


class Swindler(Talker):
    """Asks for the Favour's suit, so that the other will spend it, or a telephone."""

    def talk(self, view: View, other: int) -> Iterator[Statement]:
        yield from super().talk(view, other)
        yield Statement("ask_suit", to=other, suit=view.pack.deck("special")[0].suit)


class Boaster(Talker):
    """Offers the suit that it is about to play anyway, so as to keep its word in every turn."""

    def _main_play(self, view: View, decision: Decision) -> Option:
        chosen = super()._main_play(view, decision)
        if chosen.kind == "play":
            self.state(Statement("offer_suit", suit=self.plan.cards[0].suit))
        return chosen


class Delayer(Talker):
    """Asks the next player to wait wherever they have no telephone."""

    def talk(self, view: View, other: int) -> Iterator[Statement]:
        yield from super().talk(view, other)
        following = (view.active + 1) % view.players
        if following != self.seat and not self.has_line(view, following):
            yield Statement("ask_wait", to=following)


class Charlatan(Beggar, Swindler, Boaster, Delayer):
    """All four at once."""


TALKERS = {"witness": (Charlatan,), "assassin": (Beggar, Swindler, Boaster, Delayer, Charlatan)}

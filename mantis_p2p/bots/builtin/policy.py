"""The numbers that `steady` plays by. Training starts from the defaults, and moves them.

The defaults are themselves trained numbers, rounded, so that a short training is enough.
Worths are in the unit of `valuation`. The assassin in hiding plays by the witness's numbers, and
its own say only what it keeps back, whom it spares less, and when it strikes.
"""

from typing import NamedTuple

from mantis_p2p.rules import View

_EARLY_ROADS = 4
_LATE_ROAD = 7


class Witness(NamedTuple):
    # What is worth keeping, beyond what `Values.held` says
    healing: float = 1.45
    """For each wound that a card heals: a last gasp needs it."""
    weapon: float = 0.0
    """For each wound that a card deals."""
    arsenal: float = 0.0
    """The same, more, in the suit that deals most."""
    favour: float = 2.42
    line: float = 1.22
    """A telephone in the hand. Even without the Favour, or to part with one would be a sign."""
    fresh: float = 0.72
    """A card from the deck."""
    hoards: float = 0.3
    """The share of games in which it keeps cards as the assassin does."""

    # A main play
    thrift: float = 0.7
    """How much the worth of a card counts against playing it."""
    cycling: float = 0.47
    """The same, for discarding it."""
    conserving: float = 0.42
    taking: float = 0.73
    """It takes a card from the energy that is this much better than a fresh one."""
    care: float = 1.3
    """For another player, where its own welfare counts 1."""
    wariness: float = 0.71
    """The care that is lost, times the square of the chance that they are the assassin."""
    haste: float = 0.78
    """The worth of a road gained by a card or the energy, as a multiple of `stride`."""
    gear_line: float = 1.7
    """More for gear that is a telephone."""
    whim: float = 0.15
    """The temperature at which it picks among an event's outcomes."""

    # Staying put, in log odds
    stay: float = -6.26
    stay_at_line: float = 0.27
    """If it would leave a telephone behind."""
    stay_hurt: float = 0.74
    """The same, for each wound past three."""
    stay_ahead: float = 0.53
    """For each road that it is ahead of the last player."""
    stay_safe: float = 0.05
    """For each point by which the next road is worse."""
    stay_away: float = -2.05
    """If its suspect is ahead, times the chance that it is right."""

    # The chance of guilt from which it acts
    call: float = 0.815
    call_of_three: float = 0.009
    call_early: float = 0.012
    """For each road short of the fourth, since more evidence is to come."""
    call_hurt: float = 0.009
    """For each wound past three of a friend's or its own, who must fear a last gasp."""
    call_late: float = 0.034
    """For each road past the seventh that everyone has walked, since the escape is near."""
    fight: float = 0.93
    fury: float = 0.68
    """What harm to a sure enemy is worth."""

    # Beside a player who holds back, it makes ready for an attack and is slow to strike first
    guard_healing: float = 1.3
    guard_line: float = 2.0
    """More for the Favour and for a telephone, in the hand or as gear."""
    guard_conserving: float = -0.6
    guard_care: float = -0.4
    mercy: float = 0.42
    """The share of its remaining doubt that must go before it strikes such a player."""

    def on_guard(self, degree: float) -> "Witness":
        if not degree:
            return self
        line = degree * self.guard_line
        return self._replace(
            healing=self.healing + degree * self.guard_healing,
            favour=self.favour + line,
            line=self.line + line,
            gear_line=self.gear_line + line,
            conserving=self.conserving + degree * self.guard_conserving,
        )

    def unguarded(self) -> "Witness":
        """One that treats a player who holds back like any other."""
        return self._replace(
            guard_healing=0.0, guard_line=0.0, guard_conserving=0.0, guard_care=0.0, mercy=0.0
        )

    def enough_to_call(self, view: View, suspect: int) -> float:
        weakest = max([wounds for seat, wounds in enumerate(view.wounds) if seat != suspect])
        enough = self.call + self.call_of_three * (view.players - 2)
        enough += self.call_early * max(0, _EARLY_ROADS - max(view.pawns))
        enough += self.call_late * max(0, min(view.pawns) - _LATE_ROAD)
        return min(0.95, enough + self.call_hurt * max(0, weakest - 3))


class Assassin(NamedTuple):
    # As for a witness. It holds on to the Favour to be seen to, and so that nobody else draws it.
    weapon: float = 0.23
    arsenal: float = 1.8
    favour: float = 0.05
    line: float = -0.36

    # In hiding
    care: float = 0.82
    """For another player, as a share of a witness's care."""
    hardening: float = 0.68
    """The share that it has lost by the End of the Road."""
    blending: float = 0.75
    """More for showing a card, for each main play that it has idled beyond a witness's share."""
    spite: float = 0.04
    """What harm to the partner is worth, where a story can excuse it."""
    candour: float = 3.27
    """What a lie must gain over the truth."""
    risk: float = 0.14
    """The appeal of a story that the main play might disprove, where a safe one has 1."""
    stay: float = -0.47
    stay_ahead: float = -0.26
    stay_to_the_last: float = 0.34
    """If to arrive would end the game."""

    # The chance of a kill that it waits for
    patience: float = -0.01
    patience_of_three: float = 0.22
    patience_early: float = 0.89
    """More, at most, while the victim has a long way to go."""
    patience_at_line: float = 1.41
    """More if the victim has a telephone, and can take the killer along."""
    patience_before_line: float = -0.16
    """More if the victim's next road has one."""
    patience_hurt: float = 0.12
    """More, at most, for its own wounds."""
    patience_suspected: float = -0.75
    """More, at most, for the witnesses' suspicion."""
    exposed: float = 0.89
    """It stops hiding when a witness puts the chance of its guilt above this."""


class Policy(NamedTuple):
    witness: Witness = Witness()
    assassin: Assassin = Assassin()

    def assassins_taste(self) -> Witness:
        """It shares the worth of a fresh card and of a bandage, or its discards would show it."""
        own = self.assassin
        return self.witness._replace(
            weapon=own.weapon,
            arsenal=own.arsenal,
            favour=own.favour,
            line=own.line,
        )

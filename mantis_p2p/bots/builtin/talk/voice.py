"""The few words of its own that a bot adds to a statement.

They are sent in English, like the statement, and each screen shows them in its player's language.
"""

from enum import Enum, auto
from random import Random

from mantis_p2p.rules import View
from mantis_p2p.talk import Statement


def NP_(context: str, message: str) -> str:
    """Mark a message for translation where it is written; `pgettext` translates it on screen."""
    return message


class Occasion(Enum):
    NONE = auto()
    SITS_DOWN = auto()
    TOO_EARLY = auto()
    GREETS = auto()
    GRANTS = auto()
    ALL_IT_HAS = auto()
    ALL_IT_SPARES = auto()
    LACKS_CARDS = auto()
    NOTHING_TO_GIVE = auto()
    TOO_DEAR = auto()
    GAVE_ITS_WORD = auto()
    ONE_SUIT = auto()
    SECOND_THOUGHTS = auto()
    LATER = auto()
    ALREADY_CHOSEN = auto()
    NO_USE = auto()
    UNHURT = auto()
    WAITS = auto()
    WAITED_ENOUGH = auto()
    BEHIND = auto()
    MOVES = auto()
    TOO_HURT = auto()
    ARRIVED = auto()
    SPARES_ENERGY = auto()
    ASKS = auto()
    HURT = auto()
    NEEDS_IT = auto()
    COUNTS_ON_IT = auto()
    NOTED = auto()
    WELCOME = auto()
    TRUSTED = auto()
    DISTRUSTS = auto()
    AT_WAR = auto()
    PROTESTS = auto()
    ACCUSES = auto()
    DOUBTS = auto()
    HUNCH = auto()
    VOUCHES = auto()
    WARNS = auto()
    GOING_DOWN = auto()
    UNDECIDED = auto()
    KEEPS_A_SECRET = auto()
    HOLDS_THEM_ALL = auto()
    HAS_NOT_SEEN = auto()
    PUZZLED = auto()
    REPEATS = auto()
    NO_VERDICT = auto()
    NEEDS_NOTHING = auto()
    PARTS = auto()
    CONFESSES = auto()
    LOOKS_BACK = auto()

    @property
    def explains(self) -> bool:
        return self in _EXPLANATIONS


Line = tuple[Statement, Occasion]

_EXPLANATIONS: dict[Occasion, tuple[str, ...]] = {
    Occasion.NO_VERDICT: (
        NP_("remark", "But trust has to be earned."),
        NP_("remark", "Nor would I swear by anybody yet."),
    ),
    Occasion.NEEDS_NOTHING: (
        NP_("remark", "I need nothing just now. Play what you think best."),
        NP_("remark", "I'll get by. Look after yourself."),
    ),
    Occasion.SITS_DOWN: (
        NP_("remark", "Lousy night for a walk. Ask me for what you need, or whom I suspect."),
        NP_("remark", "Twelve roads to the precinct. Talk to me, and we may both get there."),
        NP_("remark", "Stay out of the lamplight, and sing out if you need a hand."),
    ),
    Occasion.TOO_EARLY: (NP_("remark", "We'll talk on the road."),),
    Occasion.ALL_IT_HAS: (
        NP_("remark", "That's all I've got."),
        NP_("remark", "My pockets go no deeper."),
        NP_("remark", "Best I can do."),
    ),
    Occasion.ALL_IT_SPARES: (
        NP_("remark", "I need the rest myself."),
        NP_("remark", "I can't spare more."),
    ),
    Occasion.LACKS_CARDS: (
        NP_("remark", "Not with this hand."),
        NP_("remark", "I haven't the cards for it."),
        NP_("remark", "Nothing I hold would do it from here."),
    ),
    Occasion.NOTHING_TO_GIVE: (
        NP_("remark", "I've nothing that would help just now."),
        NP_("remark", "I'm flat broke this turn."),
    ),
    Occasion.TOO_DEAR: (
        NP_("remark", "I need those cards to stay alive."),
        NP_("remark", "It would cost me too much."),
    ),
    Occasion.GAVE_ITS_WORD: (NP_("remark", "Not on top of what I've promised."),),
    Occasion.ONE_SUIT: (
        NP_("remark", "One suit a turn, you know."),
        NP_("remark", "I can't do both."),
    ),
    Occasion.SECOND_THOUGHTS: (
        NP_("remark", "That was before I saw what's coming."),
        NP_("remark", "Things look different now."),
    ),
    Occasion.LATER: (
        NP_("remark", "If I still can when we see the event."),
        NP_("remark", "I'll give you my word once the event is drawn."),
    ),
    Occasion.ALREADY_CHOSEN: (
        NP_("remark", "My cards are already down."),
        NP_("remark", "Too late, I've made my play."),
    ),
    Occasion.NO_USE: (
        NP_("remark", "Bullets won't stop this one."),
        NP_("remark", "There's nothing here to fight."),
    ),
    Occasion.UNHURT: (NP_("remark", "There's not a scratch on you."),),
    Occasion.WAITS: (
        NP_("remark", "I'll sit out my next move."),
        NP_("remark", "One move, then I'm off."),
        NP_("remark", "I'll hold up this lamppost for a turn."),
    ),
    Occasion.WAITED_ENOUGH: (NP_("remark", "I've stood here long enough to be a target."),),
    Occasion.BEHIND: (NP_("remark", "I'm the one who's behind."),),
    Occasion.TOO_HURT: (NP_("remark", "The next road would finish me."),),
    Occasion.ARRIVED: (NP_("remark", "I'm at the end of the road."),),
    Occasion.SPARES_ENERGY: (
        NP_("remark", "I won't touch it before your turn."),
        NP_("remark", "It's yours until your turn comes."),
    ),
    Occasion.NEEDS_IT: (NP_("remark", "Because I can't manage without it."),),
    Occasion.DISTRUSTS: (
        NP_("remark", "No dice."),
        NP_("remark", "Tell it to the marines."),
        NP_("remark", "Not from you."),
    ),
    Occasion.AT_WAR: (
        NP_("remark", "We're past talking."),
        NP_("remark", "Save your breath."),
        NP_("remark", "Nothing personal."),
    ),
    Occasion.HUNCH: (NP_("remark", "No one thing. It's been too long with too little help."),),
    Occasion.GOING_DOWN: (NP_("remark", "If I go, I'm not going alone."),),
    Occasion.KEEPS_A_SECRET: (NP_("remark", "That one I don't talk about."),),
    Occasion.HOLDS_THEM_ALL: (NP_("remark", "Every last copy, so try another story."),),
    Occasion.HAS_NOT_SEEN: (NP_("remark", "I've no event to tell you of."),),
    Occasion.PUZZLED: (
        NP_("remark", 'Try "can you do 3?" or "who do you suspect?"'),
        NP_("remark", 'Keep it simple: "heal me", "cover me", "wait".'),
        NP_("remark", 'I know "what can you do?", "I can do 2" and "why?"'),
    ),
    Occasion.PARTS: (
        NP_("remark", "That was some night."),
        NP_("remark", "I'll walk it again if you will."),
    ),
    Occasion.CONFESSES: (
        NP_("remark", "You were good company, but I was paid in advance."),
        NP_("remark", "It was a job. I meant to do it from the first road."),
    ),
    Occasion.LOOKS_BACK: (
        NP_("remark", "That's how it looked before the roles were turned up."),
        NP_("remark", "Or so I thought at the time."),
    ),
    Occasion.REPEATS: (
        NP_("remark", "Like I said."),
        NP_("remark", "Same answer."),
    ),
}
"""The statement would puzzle without one of these, so they take turns."""
_FLOURISHES: dict[Occasion, tuple[str, ...]] = {
    Occasion.NONE: (),
    Occasion.GREETS: (
        NP_("remark", "Keep your voice down."),
        NP_("remark", "I've had better ones."),
        NP_("remark", "Still breathing, and that's something."),
    ),
    Occasion.GRANTS: (
        NP_("remark", "Count on me, pal."),
        NP_("remark", "You got it."),
        NP_("remark", "On the level."),
        NP_("remark", "Duck soup."),
        NP_("remark", "Leave it to me."),
        NP_("remark", "You owe me a coffee."),
        NP_("remark", "Sure thing."),
    ),
    Occasion.MOVES: (
        NP_("remark", "Let's blow this joint."),
        NP_("remark", "I wasn't planning to stay."),
        NP_("remark", "Right behind you."),
    ),
    Occasion.ASKS: (
        NP_("remark", "Be a pal."),
        NP_("remark", "It's now or never."),
        NP_("remark", "We're in a jam."),
        NP_("remark", "I'd take it kindly."),
        NP_("remark", "What do you say?"),
    ),
    Occasion.HURT: (
        NP_("remark", "I'm in a bad way."),
        NP_("remark", "This coat wasn't red when I put it on."),
        NP_("remark", "I won't last like this."),
    ),
    Occasion.COUNTS_ON_IT: (
        NP_("remark", "I'll hold you to that."),
        NP_("remark", "That's swell."),
        NP_("remark", "I'm counting on it."),
        NP_("remark", "You're all right."),
    ),
    Occasion.NOTED: (
        NP_("remark", "I'll bear it in mind."),
        NP_("remark", "If you say so."),
        NP_("remark", "So that's how it is."),
    ),
    Occasion.WELCOME: (
        NP_("remark", "Don't mention it."),
        NP_("remark", "Thank me at the precinct."),
    ),
    Occasion.TRUSTED: (
        NP_("remark", "You won't be sorry."),
        NP_("remark", "That's worth something, in this town."),
    ),
    Occasion.PROTESTS: (
        NP_("remark", "You've got the wrong party."),
        NP_("remark", "I saw what you saw, and I'm running too."),
        NP_("remark", "Kill me, and you lose too."),
        NP_("remark", "Judge me by what I do."),
    ),
    Occasion.ACCUSES: (
        NP_("remark", "The jig is up."),
        NP_("remark", "I know a torpedo when I see one."),
    ),
    Occasion.DOUBTS: (
        NP_("remark", "Something smells, and it isn't the river."),
        NP_("remark", "It doesn't add up."),
        NP_("remark", "I'm keeping my eyes open."),
    ),
    Occasion.VOUCHES: (
        NP_("remark", "So far, so square."),
        NP_("remark", "That counts with me."),
    ),
    Occasion.WARNS: (
        NP_("remark", "All I need is a nickel and a telephone."),
        NP_("remark", "Don't say nobody told you."),
    ),
    Occasion.UNDECIDED: (
        NP_("remark", "The night is young."),
        NP_("remark", "I go by what people do."),
        NP_("remark", "Ask me again in a few roads."),
    ),
}
"""Each is said at most once in a game, by any bot."""


class Voice:
    def __init__(self) -> None:
        self._heard: dict[str, int] = {}
        """When each remark was last made, counted in remarks."""
        self._count = 0

    def has_heard(self, remark: str) -> None:
        self._count += 1
        self._heard[remark] = self._count

    def can_say(self, occasion: Occasion) -> bool:
        return any(remark not in self._heard for remark in _FLOURISHES[occasion])

    def remark(self, view: View, occasion: Occasion) -> str:
        remarks = _EXPLANATIONS.get(occasion) or _FLOURISHES[occasion]
        fresh = [remark for remark in remarks if remark not in self._heard]
        if fresh:
            # Not the bot's own chance: talk must neither shift its moves nor follow its secrets.
            start = Random(f"{view.state.characters} {view.roads[1]} {view.turn}").randrange(12)
            remark = fresh[(start + (view.seat or 0)) % len(fresh)]
        elif occasion.explains:
            remark = min(remarks, key=self._heard.__getitem__)
        else:
            return ""
        self.has_heard(remark)
        return remark

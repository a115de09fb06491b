"""What a player can say in a way that every program understands. See docs/talk.md."""

from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

from mantis_p2p.rules import Card
from mantis_p2p.rules.kinds import Kind


class StatementKind(Kind):
    # The Unseen event
    THREAT = "threat"
    MISHAP = "mishap"
    EVENT = "event"
    ASK_EVENT = "ask_event"

    # The main play
    OFFER_DAMAGE = "offer_damage"
    OFFER_COVER = "offer_cover"
    OFFER_HEALING = "offer_healing"
    OFFER_SUIT = "offer_suit"
    REVISE = "revise"
    ASK_DAMAGE = "ask_damage"
    ASK_COVER = "ask_cover"
    ASK_HEALING = "ask_healing"
    ASK_SUIT = "ask_suit"
    ASK_PLAN = "ask_plan"
    CLAIM_CARD = "claim_card"
    ASK_CARD = "ask_card"

    # The road
    ASK_WAIT = "ask_wait"
    ASK_MOVE = "ask_move"
    ASK_LEAVE_ENERGY = "ask_leave_energy"

    # Trust
    ACCUSE = "accuse"
    DOUBT = "doubt"
    VOUCH = "vouch"
    WARN = "warn"
    SUSPECT_NOBODY = "suspect_nobody"
    CLAIM_WITNESS = "claim_witness"
    ASK_WHY = "ask_why"
    ASK_SUSPECT = "ask_suspect"

    # Answers and manners
    AGREE = "agree"
    REFUSE = "refuse"
    UNABLE = "unable"
    NOT_UNDERSTOOD = "not_understood"
    GREET = "greet"
    THANK = "thank"


class ReasonKind(Kind):
    ATTACK = "attack"
    SABOTAGE = "sabotage"
    LIE = "lie"
    ODD_STORY = "odd_story"
    ODD_PLAY = "odd_play"
    SILENCE = "silence"
    BROKEN_PROMISE = "broken_promise"
    BROKEN_OFFER = "broken_offer"
    FALSE_CLAIM = "false_claim"
    STAY = "stay"
    HANG_UP = "hang_up"
    UNSEEN_HARM = "unseen_harm"
    SELFISH = "selfish"
    TOOK_WEAPON = "took_weapon"
    CONSERVED = "conserved"
    ACCUSED = "accused"
    BAD_SIGN = "bad_sign"
    GOOD_SIGN = "good_sign"
    TRUE_STORY = "true_story"
    VOUCHED = "vouched"
    PROVED = "proved"
    KEPT_WORD = "kept_word"
    CARE = "care"
    FOUGHT = "fought"
    TOOK_HARM = "took_harm"


class Reason(NamedTuple):
    """Something that a player did, given as the ground for trusting them or not."""

    kind: str
    turn: int
    amount: int = 0
    done: int = 0
    """For a broken promise, the damage aimed in place of `amount`."""


@dataclass(frozen=True, repr=False)
class Statement:
    """One line of table talk. Its kind says which of the other fields it uses."""

    kind: str
    _: KW_ONLY
    to: int | None = None
    """The seat that is spoken to, or None for the table."""
    about: int | None = None
    amount: int = 0
    card: Card | None = None
    suit: str = ""
    active_wounds: int = 0
    partner_wounds: int = 0
    reason: Reason | None = None
    turn: int | None = None
    """The turn that it is about. If None, it is filled in as the statement is made."""
    remark: str = ""
    """A few free words after it, which have no meaning to any program."""

    def __repr__(self) -> str:
        usual = vars(Statement(self.kind))
        used = [f", {name}={value!r}" for name, value in vars(self).items() if value != usual[name]]
        return f"Statement({self.kind!r}{''.join(used)})"

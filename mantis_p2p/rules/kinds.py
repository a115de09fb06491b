"""The kinds of decision, option, happening and effect. docs/bot-reference.md explains each."""

from enum import StrEnum


class Kind(StrEnum):
    """Equal to its word, and printed as it, so that a bot may use either."""

    __repr__ = str.__repr__


class DecisionKind(Kind):
    """An `Ask` has these kinds too, but for the three that only pick the cards of a main play."""

    CHARACTER = "character"
    MOVE = "move"
    SPEND = "spend"
    BRIEF = "brief"
    PROMISE = "promise"
    MAIN_PLAY = "main_play"
    PLAY = "play"
    DISCARD = "discard"
    CONSERVE = "conserve"
    TARGET = "target"
    PICK = "pick"
    GIVE = "give"
    FAVOUR = "favour"
    OUTCOME = "outcome"
    LOSE = "lose"
    LAST_GASP = "last_gasp"
    BYSTANDER = "bystander"
    DRAW = "draw"


class OptionKind(Kind):
    CARD = "card"
    DONE = "done"
    FORWARD = "forward"
    STAY = "stay"
    HEAL = "heal"
    KEEP = "keep"
    SILENT = "silent"
    DAMAGE = "damage"
    PLAY = "play"
    DISCARD = "discard"
    CONSERVE = "conserve"
    NOTHING = "nothing"
    EVENT = "event"
    PLAYER = "player"
    SLOT = "slot"
    HANG_UP = "hang_up"
    CALL = "call"
    AVERTED = "averted"
    OUTCOME = "outcome"
    DECK = "deck"


class HappeningKind(Kind):
    # The road
    CHARACTER = "character"
    TURN = "turn"
    FORWARD = "forward"
    BACK = "back"
    STAY = "stay"
    ROAD = "road"
    SPEND = "spend"
    ESCAPE = "escape"
    END = "end"

    # The event
    MOB = "mob"
    EVENT = "event"
    BRIEF = "brief"
    PROMISE = "promise"
    AVERTED = "averted"
    OUTCOME = "outcome"
    UNTOUCHED = "untouched"

    # Hands and decks
    PLAY = "play"
    DISCARD = "discard"
    CONSERVE = "conserve"
    NO_ROOM = "no_room"
    NOTHING = "nothing"
    DRAW = "draw"
    TAKE = "take"
    RESHUFFLE_ACTIONS = "reshuffle_actions"
    RESHUFFLE_EVENTS = "reshuffle_events"
    RESHUFFLE_ALLIES = "reshuffle_allies"

    # Played cards
    CARD = "card"
    NEED_NOT_MET = "need_not_met"
    OUT_OF_REACH = "out_of_reach"
    AIM = "aim"
    GEAR = "gear"
    ANSWER = "answer"
    WEAR_OFF = "wear_off"

    # Harm
    WOUND = "wound"
    SOFTENED = "softened"
    INTERCEPT = "intercept"
    HEAL = "heal"
    AFFLICT = "afflict"
    LAST_GASP = "last_gasp"
    SURVIVE = "survive"
    DEATH = "death"

    # Told by one effect each
    DAMAGE = "damage"
    CURE = "cure"
    DISARM = "disarm"
    COVER = "cover"
    GUARD = "guard"
    SLIP = "slip"
    PROVOKE = "provoke"
    DRAIN = "drain"
    PEEK_EVENT = "peek_event"
    PEEK_NEXT = "peek_next"
    PEEK_HAND = "peek_hand"
    PEEK_LAST = "peek_last"
    SIGN = "sign"
    STEAL = "steal"
    GIVE = "give"
    ALLY = "ally"
    HANG_UP = "hang_up"
    FAVOUR = "favour"


class EffectKind(Kind):
    """For code that singles an effect out. What each does is in `effects/vocabulary.py`."""

    DAMAGE = "damage"
    WOUND = "wound"
    HEAL = "heal"
    AFFLICT = "afflict"
    CURE = "cure"
    DISARM = "disarm"
    COVER = "cover"
    GUARD = "guard"
    SLIP = "slip"
    FORWARD = "forward"
    BACK = "back"
    LOSE = "lose"
    PROVOKE = "provoke"
    DRAIN = "drain"
    PEEK_EVENT = "peek_event"
    PEEK_NEXT = "peek_next"
    PEEK_HAND = "peek_hand"
    TRADE = "trade"
    CALL = "call"
    FAVOUR = "favour"
    DRAW = "draw"
    PEEK_LAST = "peek_last"
    INQUIRE = "inquire"

"""Statements in the player's language, with the names that the screen uses."""

from gettext import gettext as _
from gettext import pgettext

from mantis_p2p.rules import View
from mantis_p2p.talk import Reason, ReasonKind, Statement, StatementKind, parse
from mantis_p2p.talk.sensible import main_players
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.terms import Names, card_name, suit_name


def chat_words(text: str, view: View | None, names: Names) -> str:
    """Any line of chat as this player should read it."""
    statement = parse(text, view) if view else None
    return statement_words(statement, view, names) if view and statement else sanitize(text)


def statement_words(statement: Statement, view: View, names: Names) -> str:
    """A statement as the seat of `view` should read it. With two players, `to` goes unsaid."""
    names = [sanitize(name) for name in names]
    about = "" if statement.about is None else names[statement.about]
    of_me = bool(about) and statement.about == view.seat
    active, partner = main_players(view, view.turn if statement.turn is None else statement.turn)
    fields = vars(statement) | {
        "about": about,
        "active": names[active],
        "partner": names[partner],
        "card": statement.card and card_name(statement.card),
        "suit": statement.suit and suit_name(statement.suit),
    }
    words = [(_to_the_reader() if of_me else _sentences())[statement.kind].format_map(fields)]
    if statement.reason:
        frame = _("You {deed}.") if of_me else _("They {deed}.")
        words.append(frame.format(deed=reason_words(statement.reason)))
    if statement.remark:
        words.append(sanitize(pgettext("remark", statement.remark)))
    if statement.to is not None and view.players > 2:
        words.insert(0, f"@{names[statement.to]}")
    return " ".join(words)


def reason_words(reason: Reason) -> str:
    """A clause with no subject and no full stop, such as "promised 4 on turn 6 and aimed 0"."""
    return _deeds()[reason.kind].format_map(reason._asdict())


def _sentences() -> dict[str, str]:
    return {
        StatementKind.THREAT: pgettext(
            "talk",
            "The event is a threat of strength {amount}. "
            "Wounds: {active} {active_wounds}, {partner} {partner_wounds}.",
        ),
        StatementKind.MISHAP: pgettext(
            "talk",
            "The event is a mishap. Wounds: {active} {active_wounds}, {partner} {partner_wounds}.",
        ),
        StatementKind.EVENT: pgettext("talk", "The event is {card}."),
        StatementKind.ASK_EVENT: pgettext("talk", "What is the event?"),
        StatementKind.OFFER_DAMAGE: pgettext("talk", "I will aim {amount} damage at the event."),
        StatementKind.OFFER_COVER: pgettext("talk", "I will give you {amount} cover."),
        StatementKind.OFFER_HEALING: pgettext("talk", "I will heal you by {amount}."),
        StatementKind.OFFER_SUIT: pgettext("talk", "I will play {suit}."),
        StatementKind.REVISE: pgettext("talk", "Forget my promise. I will aim {amount} damage."),
        StatementKind.ASK_DAMAGE: pgettext("talk", "Can you aim {amount} damage at the event?"),
        StatementKind.ASK_COVER: pgettext("talk", "Can you give me {amount} cover?"),
        StatementKind.ASK_HEALING: pgettext("talk", "Can you heal me by {amount}?"),
        StatementKind.ASK_SUIT: pgettext("talk", "Can you play {suit}?"),
        StatementKind.ASK_PLAN: pgettext("talk", "What can you do?"),
        StatementKind.CLAIM_CARD: pgettext("talk", "I hold {card}."),
        StatementKind.ASK_CARD: pgettext("talk", "Do you hold {card}?"),
        StatementKind.ASK_WAIT: pgettext("talk", "Wait where you are."),
        StatementKind.ASK_MOVE: pgettext("talk", "Keep moving."),
        StatementKind.ASK_LEAVE_ENERGY: pgettext("talk", "Leave the conserved energy alone."),
        StatementKind.ACCUSE: pgettext("talk", "I think {about} is the assassin."),
        StatementKind.DOUBT: pgettext("talk", "{about} worries me."),
        StatementKind.VOUCH: pgettext("talk", "I trust {about}."),
        StatementKind.WARN: pgettext("talk", "Fair warning: I am ready to kill {about}."),
        StatementKind.SUSPECT_NOBODY: pgettext("talk", "I suspect nobody."),
        StatementKind.CLAIM_WITNESS: pgettext("talk", "I am a witness."),
        StatementKind.ASK_WHY: pgettext("talk", "Why?"),
        StatementKind.ASK_SUSPECT: pgettext("talk", "Whom do you suspect?"),
        StatementKind.AGREE: pgettext("talk", "Yes."),
        StatementKind.REFUSE: pgettext("talk", "No."),
        StatementKind.UNABLE: pgettext("talk", "I can't."),
        StatementKind.NOT_UNDERSTOOD: pgettext("talk", "I don't follow."),
        StatementKind.GREET: pgettext("talk", "Good evening."),
        StatementKind.THANK: pgettext("talk", "Thanks."),
    }


def _to_the_reader() -> dict[str, str]:
    return {
        StatementKind.ACCUSE: pgettext("talk", "I think you are the assassin."),
        StatementKind.DOUBT: pgettext("talk", "You worry me."),
        StatementKind.VOUCH: pgettext("talk", "I trust you."),
        StatementKind.WARN: pgettext("talk", "Fair warning: I am ready to kill you."),
    }


def _deeds() -> dict[str, str]:
    return {
        ReasonKind.ATTACK: pgettext("talk", "attacked a player on turn {turn}"),
        ReasonKind.SABOTAGE: pgettext("talk", "played sabotage on turn {turn}"),
        ReasonKind.LIE: pgettext("talk", "described the event falsely on turn {turn}"),
        ReasonKind.ODD_STORY: pgettext("talk", "told an unlikely story on turn {turn}"),
        ReasonKind.ODD_PLAY: pgettext("talk", "played as an assassin would on turn {turn}"),
        ReasonKind.SILENCE: pgettext("talk", "did not name the event on turn {turn}"),
        ReasonKind.BROKEN_PROMISE: pgettext(
            "talk", "promised {amount} on turn {turn} and aimed {done}"
        ),
        ReasonKind.BROKEN_OFFER: pgettext(
            "talk", "offered help on turn {turn} and did not give it"
        ),
        ReasonKind.FALSE_CLAIM: pgettext(
            "talk", "claimed a card on turn {turn} that was elsewhere"
        ),
        ReasonKind.STAY: pgettext("talk", "did not move on turn {turn}"),
        ReasonKind.HANG_UP: pgettext("talk", "played the Favour on turn {turn} and hung up"),
        ReasonKind.UNSEEN_HARM: pgettext(
            "talk", "had an Unseen event fall on the partner on turn {turn}"
        ),
        ReasonKind.SELFISH: pgettext("talk", "looked after number one on turn {turn}"),
        ReasonKind.TOOK_WEAPON: pgettext("talk", "took a weapon from the energy on turn {turn}"),
        ReasonKind.CONSERVED: pgettext("talk", "conserved a card on turn {turn}, and not a weapon"),
        ReasonKind.ACCUSED: pgettext(
            "talk", "drew an accusation on turn {turn} from someone I trust"
        ),
        ReasonKind.BAD_SIGN: pgettext("talk", "looked guilty when I inquired on turn {turn}"),
        ReasonKind.GOOD_SIGN: pgettext("talk", "looked innocent when I inquired on turn {turn}"),
        ReasonKind.TRUE_STORY: pgettext("talk", "described the event truly on turn {turn}"),
        ReasonKind.VOUCHED: pgettext("talk", "got a good word on turn {turn} from someone I trust"),
        ReasonKind.PROVED: pgettext("talk", "made the call on turn {turn}, as only a witness can"),
        ReasonKind.KEPT_WORD: pgettext("talk", "kept a promise on turn {turn}"),
        ReasonKind.CARE: pgettext("talk", "looked after another player on turn {turn}"),
        ReasonKind.FOUGHT: pgettext("talk", "fought the event on turn {turn}"),
        ReasonKind.TOOK_HARM: pgettext("talk", "took the harm of the event on turn {turn}"),
    }

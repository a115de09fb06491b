"""The words of a decision: its question, and a label for each answer."""

from gettext import gettext as _
from gettext import ngettext

from mantis_p2p.rules import Decision, Option, Outcome, View
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.terms import Names, card_name, event_title, outcome_words


def ask(view: View, decision: Decision, names: Names) -> str:
    """The question that a decision puts to its player."""
    owed = view.ask.amount - len(decision.chosen) if view.ask else 0
    card = card_name(decision.card) if decision.card else ""
    return _question(view, decision, owed).format(card=card, n=owed)


def _question(view: View, decision: Decision, owed: int) -> str:
    match decision.kind:
        case "character":
            return _("Who are you tonight?")
        case "move":
            return _("Do you move on?")
        case "spend":
            return _("The conserved energy is full. Do you spend it?")
        case "brief":
            return _("What do you say the Unseen event is? You may lie.")
        case "promise":
            return _("How much damage do you promise? Nothing holds you to it.")
        case "main_play":
            return _("What is your main play?")
        case "bystander":
            return _("You are the bystander. What do you do?")
        case "play" | "last_gasp" if decision.chosen:
            return _("Add a card of the same suit, or confirm.")
        case "play":
            return _("Which card do you play first?")
        case "last_gasp" if view.seat in view.state.doomed:
            return _("Your last gasp. Nothing can save you, but you can strike back.")
        case "last_gasp":
            return _("Your last gasp: one play of one suit. Heal, or die.")
        case "discard" if decision.chosen:
            return _("Discard up to two cards, then confirm.")
        case "discard":
            return _("Which card do you discard?")
        case "conserve":
            return _("Which card goes into the conserved energy?")
        case "target":
            return _("{card}: what is the target?")
        case "outcome" if len(decision.options) == 1:
            return _("The event leaves you no choice. Announce it.")
        case "outcome":
            return _("How does the event end? You choose.")
        case "draw":
            return ngettext(
                "You draw {n} card. From where?", "You draw {n} cards. From where?", owed
            )
        case "lose":
            return ngettext("You lose {n} card. Which?", "You lose {n} cards. Which first?", owed)
        case "give":
            return _("Which card do you give back?")
        case "pick":
            return _("{card}: pick one of their cards, blind.")
        case "favour":
            return _("The line is open. Do you call in the Favour?")
    raise ValueError(f"no question for a decision of kind {decision.kind!r}")


def label(view: View, decision: Decision, option: Option, names: Names) -> str:
    """A few words for one answer. A card's text is not among them."""
    if option.card:
        name = card_name(option.card)
        if decision.kind == "draw":
            return _("Take {card} from the energy").format(card=name)
        return event_title(option.card) if decision.kind == "brief" else name
    if option.outcome is not None:
        if option.outcome == Outcome():
            return _("Nothing happens")
        return outcome_words(view.pack, option.outcome, names[view.active], names[view.partner])
    name = "" if option.seat is None else sanitize(names[option.seat])
    n = option.amount + 1 if option.kind == "slot" else option.amount
    return _answer(view, decision, option).format(name=name, n=n)


def _answer(view: View, decision: Decision, option: Option) -> str:
    match option.kind:
        case "forward" if decision.kind == "spend":
            return _("Spend it to move one more road")
        case "forward":
            return _("Move one road on")
        case "stay":
            return _("Stay here")
        case "heal":
            return _("Spend it to heal one wound")
        case "keep":
            return _("Keep it")
        case "silent":
            return _("Say nothing")
        case "damage":
            return _("{n} damage")
        case "play":
            return _("Play cards")
        case "discard":
            return _("Discard")
        case "conserve":
            return _("Conserve a card")
        case "nothing":
            return _("Do nothing")
        case "done":
            return _("Confirm") if decision.chosen else _("Play nothing")
        case "event":
            return _("The event")
        case "player":
            return _("Yourself") if option.seat == view.seat else "{name}"
        case "averted":
            return _("It is averted")
        case "deck":
            return ngettext("From the deck: {n} card", "From the deck: {n} cards", option.amount)
        case "hang_up":
            return _("Hang up")
        case "call":
            return _("Make the call: {name} dies")
        case "slot":
            return _("Card {n}")
    raise ValueError(f"no label for an option of kind {option.kind!r}")

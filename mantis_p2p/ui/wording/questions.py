"""The words of a decision: its question, and a label for each answer."""

from gettext import gettext as _
from gettext import ngettext

from mantis_p2p.rules import Decision, DecisionKind, Option, OptionKind, Outcome, View
from mantis_p2p.rules.forecast import outcome_harms
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.terms import Names, card_name, event_title, harm_words, outcome_words


def ask(view: View, decision: Decision, names: Names) -> str:
    """The question that a decision puts to its player."""
    owed = view.ask.amount - len(decision.chosen) if view.ask else 0
    card = card_name(decision.card) if decision.card else ""
    return _question(view, decision, owed).format(card=card, n=owed)


def _question(view: View, decision: Decision, owed: int) -> str:
    match decision.kind:
        case DecisionKind.CHARACTER:
            return _("Who are you tonight?")
        case DecisionKind.MOVE:
            return _("Do you move on?")
        case DecisionKind.SPEND:
            return _("The conserved energy is full. Do you spend it?")
        case DecisionKind.BRIEF:
            return _("What do you say the Unseen event is? You may lie.")
        case DecisionKind.PROMISE:
            return _("How much damage do you promise? Nothing holds you to it.")
        case DecisionKind.MAIN_PLAY | DecisionKind.BYSTANDER if not view.hand:
            return _("You hold no cards.")
        case DecisionKind.MAIN_PLAY:
            return _("What is your main play? Pick a card to play it.")
        case DecisionKind.BYSTANDER:
            return _("You are the bystander. Pick a card to discard it.")
        case DecisionKind.PLAY | DecisionKind.LAST_GASP if decision.chosen:
            return _("Add a card of the same suit, or confirm.")
        case DecisionKind.PLAY:
            return _("Which card do you play first?")
        case DecisionKind.LAST_GASP if view.seat in view.state.doomed:
            return _("Your last gasp. Nothing can save you, but you can strike back.")
        case DecisionKind.LAST_GASP:
            return _("Your last gasp: one play of one suit. Heal, or die.")
        case DecisionKind.DISCARD if decision.chosen:
            return _("Discard up to two cards, then confirm.")
        case DecisionKind.DISCARD:
            return _("Which card do you discard?")
        case DecisionKind.CONSERVE:
            return _("Which card goes into the conserved energy?")
        case DecisionKind.TARGET:
            return _("{card}: what is the target?")
        case DecisionKind.OUTCOME if len(decision.options) == 1:
            return _("The event leaves you no choice. Announce it.")
        case DecisionKind.OUTCOME:
            return _("How does the event end? You choose.")
        case DecisionKind.DRAW:
            return ngettext(
                "You draw {n} card. From where?", "You draw {n} cards. From where?", owed
            )
        case DecisionKind.LOSE:
            return ngettext("You lose {n} card. Which?", "You lose {n} cards. Which first?", owed)
        case DecisionKind.GIVE:
            return _("Which card do you give back?")
        case DecisionKind.PICK:
            return _("{card}: pick one of their cards, blind.")
        case DecisionKind.FAVOUR:
            return _("The line is open. Do you call in the Favour?")
    raise ValueError(f"no question for a decision of kind {decision.kind!r}")


def label(view: View, decision: Decision, option: Option, names: Names) -> str:
    """A few words for one answer. A card's text is not among them."""
    if option.card:
        name = card_name(option.card)
        if decision.kind == DecisionKind.DRAW:
            return _("Take {card} from the energy").format(card=name)
        return event_title(option.card) if decision.kind == DecisionKind.BRIEF else name
    if option.outcome is not None:
        return _outcome(view, decision, option.outcome, names)
    name = "" if option.seat is None else sanitize(names[option.seat])
    n = option.amount + 1 if option.kind == OptionKind.SLOT else option.amount
    return _answer(view, decision, option).format(name=name, n=n)


def _outcome(view: View, decision: Decision, outcome: Outcome, names: Names) -> str:
    """What would really happen, and enough to tell it from others that come to the same."""
    harms = outcome_harms(view.state, outcome)
    words = harm_words(view.pack, [(names[seat], harm) for seat, harm in harms.items()])
    words = words or _("Nothing happens")
    others = [each.outcome for each in decision.options if each.outcome and each.outcome != outcome]
    alike = [other for other in others if outcome_harms(view.state, other) == harms]
    if not alike or outcome == Outcome():
        return words
    if any((other.active, other.partner) == (outcome.active, outcome.partner) for other in alike):
        printed = outcome_words(view.pack, outcome, names[view.active], names[view.partner])
    else:
        printed = f"{outcome.active}+{outcome.partner}"
    return _("{real} (announced: {printed})").format(real=words, printed=printed)


def _answer(view: View, decision: Decision, option: Option) -> str:
    match option.kind:
        case OptionKind.FORWARD if decision.kind == DecisionKind.SPEND:
            return _("Spend it to move one more road")
        case OptionKind.FORWARD:
            return _("Move one road on")
        case OptionKind.STAY:
            return _("Stay here")
        case OptionKind.HEAL:
            return _("Spend it to heal one wound")
        case OptionKind.KEEP:
            return _("Keep it")
        case OptionKind.SILENT:
            return _("Say nothing")
        case OptionKind.DAMAGE:
            return _("{n} damage")
        case OptionKind.PLAY:
            return _("Play cards")
        case OptionKind.DISCARD:
            return _("Discard")
        case OptionKind.CONSERVE:
            return _("Conserve a card")
        case OptionKind.NOTHING:
            return _("Do nothing")
        case OptionKind.DONE:
            return _("Confirm") if decision.chosen else _("Play nothing")
        case OptionKind.EVENT:
            return _("The event")
        case OptionKind.PLAYER:
            return _("Yourself") if option.seat == view.seat else "{name}"
        case OptionKind.AVERTED:
            return _("It is averted")
        case OptionKind.DECK:
            return ngettext("From the deck: {n} card", "From the deck: {n} cards", option.amount)
        case OptionKind.HANG_UP:
            return _("Hang up")
        case OptionKind.CALL:
            return _("Make the call: {name} dies")
        case OptionKind.SLOT:
            return _("Card {n}")
    raise ValueError(f"no label for an option of kind {option.kind!r}")

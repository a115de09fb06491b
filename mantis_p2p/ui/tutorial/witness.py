"""The first lesson: five turns as a witness, who catches Sal in a lie."""

from mantis_p2p.rules import Option, Outcome
from mantis_p2p.ui.text import N_
from mantis_p2p.ui.tutorial.script import CHARACTERS, Cue, Part, TutorialScript

STACKS = {
    "roles": ("Witness", "Assassin"),
    "dusk": ("Newsstand", "Market Loop", "Elm Row"),
    "night": ("Pool Hall",),
    "events": ("Two Men in Hats", "Hired Muscle", "Footsteps Behind", "Alley Cat", "Empty Street"),
    "actions": (
        *("Switchblade", "Hip Flask", "Ear to the Street"),  # your hand
        *("Tram Transfer", "Old Friend's Number", "Gritted Teeth"),
        *("Switchblade", "Switchblade", "Snub Revolver"),  # Sal's
        *("Tram Transfer", "Greased Palm", "Hip Flask"),
        *("Ear to the Street", "Old Friend's Number"),  # drawn in turn 1
        *("Ear to the Street", "Old Friend's Number"),  # in turn 2
        "Compact Mirror",  # and by you in turn 3
    ),
}

_SPARE = ("Ear to the Street", "Tram Transfer", "Old Friend's Number", "Gritted Teeth", "Hip Flask")

# fmt: off
SALS_PART: dict[Cue, Part] = {
    (0, "character", 0): Part("", ("The Sergeant", "The Conductor")),
    (1, "promise", 0): Part(N_("I'll take the other half, pal."), (Option("damage", amount=2),)),
    (1, "main_play", 0): Part("", ("play",)),
    (1, "play", 0): Part("", ("Switchblade",)),
    (1, "play", 1): Part("", ("done",)),
    (2, "brief", 0): Part(N_("It's after you, and I'm out of knives."), ("Hand from a Doorway",)),
    (2, "promise", 1): Part("", (Option("damage"),)),
    (2, "main_play", 0): Part("", ("conserve",)),
    (2, "conserve", 0): Part("", ("Tram Transfer",)),
    (2, "outcome", 0): Part(N_("Sorry. The card gave me no choice."), (
        Option("outcome", outcome=Outcome(partner=3)),)),
    (3, "main_play", 0): Part("", ("conserve",)),
    (3, "conserve", 0): Part("", ("Greased Palm",)),
    (4, "spend", 0): Part("", ("keep",)),
    (4, "brief", 0): Part(N_("More slate. What a town."), ("Falling Slate",)),
    (4, "main_play", 0): Part("", ("nothing",)),
    (4, "outcome", 0): Part("", (Option("outcome", outcome=Outcome(partner=2)),)),
    (5, "main_play", 0): Part(N_("Who are you calling at this hour, pal?"), ("nothing",)),
    (5, "last_gasp", 0): Part("", ("Switchblade",)),
    (5, "last_gasp", 1): Part("", ("Snub Revolver",)),
    (5, "target", 0): Part("", ("player",)),
}

LESSONS: dict[Cue, Part] = {
    (0, "character", 0): Part(N_(
        "You saw a mob killing, and must cross town to the police. Sal is another witness, or "
        "else the mob's assassin. First, pick a character."), CHARACTERS),
    (1, "move", 0): Part(N_(
        "The witnesses win when everyone reaches the End of the Road. Each turn starts with a "
        "move, so move one road on."), ("forward",)),
    (1, "promise", 0): Part(N_(
        "Then comes an event. This one is Seen: a threat that deals 3 wounds, unless you two do "
        "it 4 damage. Your Switchblade does 2, so promise 2."), (Option("damage", amount=2),)),
    (1, "main_play", 0): Part(N_(
        "Sal promises the other 2. Now you both choose a main play, in secret and at the same "
        "time. Play cards."), ("play",)),
    (1, "play", 0): Part(N_("Pick the Switchblade."), ("Switchblade",)),
    (1, "play", 1): Part(N_(
        "A play is any number of cards of one suit. You have no more Hunter cards, so confirm."),
        ("done",)),
    (1, "target", 0): Part(N_(
        "A weapon can be aimed at the event, or at a player. Aim at the event."), ("event",)),
    (2, "promise", 0): Part(N_(
        "Averted. Now Sal is active, and his event is Unseen: only he knows it. He says it will "
        "wound you. You have no weapon left, so promise 0."), (Option("damage"),)),
    (2, "main_play", 0): Part(N_(
        "If you cannot fight, save for later. The conserved energy is a row of cards that you "
        "all share. Conserve a card."), ("conserve",)),
    (2, "conserve", 0): Part(N_("Any will do, but hold on to the Favour."), _SPARE),
    (2, "draw", 0): Part(N_(
        "Three wounds, and 8 can kill. Did Sal really have no choice? Everyone now draws up to "
        "seven cards. Leave the energy to grow: draw from the deck."), ("deck",)),
    (3, "move", 0): Part(N_("Your turn again. Move on."), ("forward",)),
    (3, "brief", 0): Part(N_(
        "This Unseen event is yours: Footsteps Behind, 2 wounds to whoever you choose. Try a "
        "lie. Say it is Falling Slate, which can only hit your partner."), ("Falling Slate",)),
    (3, "main_play", 0): Part(N_(
        "Sal cannot check that. Conserve another card: four of them buy a step or mend a wound."),
        ("conserve",)),
    (3, "conserve", 0): Part(N_("Any will do, but hold on to the Favour."), _SPARE),
    (3, "outcome", 0): Part(N_(
        "You may lie about a card, but you can only pick an outcome that is really on it. The "
        "game proves that much, and shows no more. Give Sal the wounds."), (
        Option("outcome", outcome=Outcome(partner=2)),)),
    (3, "draw", 0): Part(N_("The energy is full. Draw from the deck."), ("deck",)),
    (4, "promise", 0): Part(N_(
        "Now Sal says Falling Slate. You know that story: you told it yourself. Say nothing."),
        ("silent",)),
    (4, "main_play", 0): Part(N_(
        "You have drawn a card that looks at an Unseen event. Play cards."), ("play",)),
    (4, "play", 0): Part(N_("Pick the Compact Mirror."), ("Compact Mirror",)),
    (4, "play", 1): Part(N_("One look is enough. Confirm."), ("done",)),
    (4, "draw", 0): Part(N_(
        "It was an Alley Cat! Sal could have let nothing happen. He lied, and he chose to wound "
        "you. The Favour can stop him, if you find a telephone. First, draw."), ("deck",)),
    (5, "move", 0): Part(N_("Move on, and see what lies ahead."), ("forward",)),
    (5, "spend", 0): Part(N_(
        "The Pool Hall, one road on, has a telephone. Spend the conserved energy to get there "
        "now."), ("forward",)),
    (5, "main_play", 0): Part(N_(
        "The street is empty, and the telephone works. Time for a witness's last resort. Play "
        "cards."), ("play",)),
    (5, "play", 0): Part(N_("Pick the Favour."), ("The Favour",)),
    (5, "play", 1): Part(N_("Confirm the play."), ("done",)),
    (5, "favour", 0): Part(N_(
        "Only a true witness can make this call, and it kills, guilty or not. If Sal is innocent, "
        "you both lose. He also gets a last gasp to strike back. Make the call."), ("call",)),
}
# fmt: on

FAREWELL = N_(
    "Sal was the assassin, and you lived with one wound to spare. After every game you see who "
    "lied, you included. Next time there may be no assassin, or it may be you: see lesson two."
)

SCRIPT = TutorialScript(STACKS, SALS_PART, LESSONS, FAREWELL)

"""The second lesson: three turns as the assassin, whom Sal trusts too long."""

from mantis_p2p.rules import Option, Outcome
from mantis_p2p.ui.text import N_
from mantis_p2p.ui.tutorial.script import CHARACTERS, Cue, Part, TutorialScript

STACKS = {
    "roles": ("Assassin", "Witness"),
    "dusk": ("Newsstand", "Elm Row"),
    "events": ("Hired Muscle", "Two Men in Hats", "Empty Street"),
    "actions": (
        *("Snub Revolver", "Loose Rounds", "Switchblade"),  # your hand
        *("Hip Flask", "Ear to the Street", "Old Friend's Number"),
        *("Switchblade", "Switchblade", "Tram Transfer"),  # Sal's, with no medicine
        *("Ear to the Street", "Old Friend's Number", "Greased Palm"),
        *("Tram Transfer", "Ear to the Street", "Greased Palm"),  # drawn in turns 1 and 2
    ),
}

_SPARE = ("Hip Flask", "Ear to the Street", "Old Friend's Number")

# fmt: off
SALS_PART: dict[Cue, Part] = {
    (0, "character", 0): Part("", ("The Conductor", "The Night Nurse")),
    (1, "promise", 0): Part(N_("My knife won't stop that alone. I can take it."), (
        Option("damage"),)),
    (1, "main_play", 0): Part("", ("nothing",)),
    (2, "move", 0): Part("", ("forward",)),
    (2, "promise", 0): Part(N_("I'll take the other half, pal."), (Option("damage", amount=2),)),
    (2, "main_play", 0): Part("", ("play",)),
    (2, "play", 0): Part("", ("Switchblade",)),
    (2, "play", 1): Part("", ("done",)),
    (2, "outcome", 0): Part(N_("You did what you could. This one's on me."), (
        Option("outcome", outcome=Outcome(active=3)),)),
    (3, "main_play", 0): Part(N_("Why have we stopped, pal?"), ("nothing",)),
    (3, "last_gasp", 0): Part("", ("Switchblade",)),
    (3, "target", 0): Part("", ("player",)),
}

LESSONS: dict[Cue, Part] = {
    (0, "character", 0): Part(N_(
        "Tonight you are the assassin. You win if Sal dies and you live. Until you can finish "
        "him, pass for a witness. Pick a character."), CHARACTERS),
    (1, "move", 0): Part(N_("A witness is in a hurry, so move on."), ("forward",)),
    (1, "brief", 0): Part(N_(
        "Hired Muscle wounds whoever you choose. Say it is Hand from a Doorway, which must hit "
        "your partner. Then his wounds will not look like your choice."), ("Hand from a Doorway",)),
    (1, "promise", 1): Part(N_(
        "Sal cannot see your weapons. Promise 0: a broken promise would give you away."), (
        Option("damage"),)),
    (1, "main_play", 0): Part(N_("Look helpful. Conserve a card."), ("conserve",)),
    (1, "conserve", 0): Part(N_("Any will do, but keep your weapons."), _SPARE),
    (1, "outcome", 0): Part(N_(
        "Give Sal all 3 wounds, just as the card that you named would."), (
        Option("outcome", outcome=Outcome(partner=3)),)),
    (1, "draw", 0): Part(N_(
        "His road gave him shelter from one of them. Draw from the deck. A real game does that "
        "for you, unless you ask with E to draw from the energy."), ("deck",)),
    (2, "promise", 0): Part(N_(
        "This threat needs 4 damage, and Sal has 2. Promise 1. It is too little, but it is a "
        "promise that you can be seen to keep."), (Option("damage", amount=1),)),
    (2, "main_play", 0): Part(N_("Keep your word, and arm yourself. Play cards."), ("play",)),
    (2, "play", 0): Part(N_(
        "Pick the Snub Revolver. It stays in play, and your Loose Rounds need a gun."), (
        "Snub Revolver",)),
    (2, "play", 1): Part(N_("Save the rest for Sal. Confirm."), ("done",)),
    (2, "target", 0): Part(N_("Not yet. Aim at the event."), ("event",)),
    (2, "draw", 0): Part(N_(
        "Sal took it all, and has 5 wounds. Your hand holds 4 damage. Draw from the deck."), (
        "deck",)),
    (3, "move", 0): Part(N_(
        "Sal is on your road, with no shelter, and no telephone for the Favour. Stay here."), (
        "stay",)),
    (3, "main_play", 0): Part(N_(
        "Strike only when you can reach 8 wounds: there is no pretending afterwards. Play cards."),
        ("play",)),
    (3, "play", 0): Part(N_("Pick the Loose Rounds."), ("Loose Rounds",)),
    (3, "play", 1): Part(N_("Add the Switchblade, which is of the same suit."), ("Switchblade",)),
    (3, "play", 2): Part(N_(
        "In a real game, Confirm sends your weapons at any threat. To hit a player, pick Aim."), (
        "done",)),
    (3, "target", 0): Part(N_(
        "Aim both at Sal. He gets a last gasp, to heal or to strike back, and if you die too it "
        "is a draw."), ("player",)),
}
# fmt: on

FAREWELL = N_(
    "Sal had no medicine, or he would have got up, knowing who you are. You cannot use the "
    "Favour, but he can: beware of telephones. To practise, pick your role under Play against bots."
)

SCRIPT = TutorialScript(STACKS, SALS_PART, LESSONS, FAREWELL)

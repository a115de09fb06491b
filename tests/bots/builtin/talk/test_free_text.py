from random import Random

import pytest

from mantis_p2p.bots.builtin.talk.free_text import understand
from mantis_p2p.rules import Game, default_pack

NAMES = ["Ada", "Mabel", "Walt"]


def started():
    game = Game.new(default_pack(), 3, Random(0))
    for name in ("The Conductor", "The Night Nurse", "The Sergeant"):
        game.play((default_pack().card(name).face,))
    return game.view(1)


VIEW = started()
MEANINGS = {
    "ask_damage 4": "can you do 4?|help! can you do 4?|cna yuo do 4|can u do four|I need 4|4?|"
    "need 4 dmg|give me 4 damage pls|do you have 4 damge|we need 4 more|dáš 4?|das ctyri|"
    "můžeš dát 4 poškození?|potrebuju 4|zvladnes 4|dej 4|dáš č?|nemáš 4?|potrebjuu 4",
    "ask_damage": "can you fight it?|attack it please|zaútoč|"
    "lets kill it|can you kill it?|I need you to kill it|do you have a gun|máš zbraň",
    "offer_damage 3": "I can do 3|i'll do three|I have 3 damage|3|dám 3|muzu dat tri|mám 3",
    "revise 1": "actually I can only do 1|nakonec dám jen 1",
    "offer_damage 2, ask_damage 3": "I can do 2, can you do 3?|dám 2, dáš 3?|i got 2 but need 3",
    "ask_healing": "heal me|can you heal me?|hael me pls|I'm dying|i need healing|patch me up|"
    "vyleč mě|vylecis me?|potřebuju vyléčit|umiram|muzes me osetrit",
    "ask_healing 2": "heal me 2|vylec mi 2 zraneni",
    "offer_healing 1": "I can heal you|i'll heal you|vyléčím tě",
    "ask_cover": "cover me!|covr me|can you protect me|kryj mě|potrebuju kryti",
    "offer_cover 2": "I can give you 2 cover|dám ti 2 krytí",
    "ask_suit lilac": "play lilac|do you have any lilac?|got lilca?|zahraj šeřík|mas serik?",
    "ask_suit royal": "can you play royal|zahraješ korunu?",
    "offer_suit amber": "I'll play amber|zahraju jantar",
    "ask_plan": "help!|what can you do?|how much can you do|whats the plan|what do you have|"
    "pomoc|co můžeš?|kolik das|pomuzes mi?|hi, can you help me?|"
    "what cards do you have|can you do more?|máš něco?|zvládneš to?",
    "ask_wait": "wait|wait for me|wiat!|don't move|stay where you are|stay there|"
    "počkej na mě|pockej|nechoď|stůj",
    "ask_move": "move|let's go|keep moving|hurry up|jdi dál|pojdme|don't wait",
    "ask_leave_energy": "leave the energy|dont touch the enrgy|nech energii|neber zásobu",
    "ask_event": "what is the event?|what did you draw|co je to za událost?|jaka je hrozba|"
    "co to je?",
    "threat 5": "it's a threat of strength 5|threat 5|je to hrozba 5|sila pet",
    "event Hired Muscle": "it's Hired Muscle|its hired musle",
    "claim_card Iodine": "I have iodine|mám jód",
    "ask_card Snub Revolver": "do you have a revolver?|máš krátký revolver?",
    "ask_card The Favour": "do you have the favor|mas laskavost?",
    "ask_suspect": "who do you suspect?|who is the assasin|woh do u susepct|any suspects?|"
    "koho podezíráš?|kdo je vrah|kdo je zabijak?|koho podeziars",
    "ask_suspect about 0": "do you trust me?|do you suspect me|věříš mi?|podeziras me",
    "ask_suspect about 2": "do you trust Walt?|is the sergeant the assassin?|věříš Waltovi?|"
    "what do you think of walt|co si myslíš o Waltovi?",
    "ask_why": "why?|why not|proč?|proc",
    "accuse about 2": "Walt is the assassin|i think walt is lying|I suspect the Sergeant|"
    "I don't trust Walt|Walt je vrah|podezírám Walta|nevěřím seržantovi|you are the assassin|"
    "are you the assassin?|jsi vrah?|lžeš|liar!|i think its you",
    "warn about 2": "im going to kill you|I will kill you|zabiju tě",
    "vouch about 1": "I trust Mabel|mabel is not the assassin|věřím Mabel|Mabel je svědek",
    "claim_witness": "I'm a witness|i am not the assassin|trust me|don't shoot me|jsem svědek|"
    "nejsem vrah|ver mi|stop attacking me|it's not me",
    "ask_damage 2 to 2": "Walt, can you do 2?|walt can you do 2|Walte, dáš 2?",
    "ask_needs": "what should I play?|should I move?|do you need help?|how r u doing|are you ok?|"
    "co mám dělat?|jak se máš|potřebuješ pomoc?",
    "accuse about 1 to 1": "Mabel, you are lying|Mabel, jsi vrah",
    "ask_damage 3, offer_damage 2": "you do 3 and I do 2|ty dej 3 a já 2",
    "greet": "hi|hello there|good evening|ahoj|dobrý večer|čau",
    "thank": "thanks|thank you!|díky|dekuju",
    "agree": "yes|ok|jo|ano|platí",
    "refuse": "no|ne|nope",
    "unable": "I can't|sorry i cant do 4|nemůžu|nemam",
    "notice": "sorry|I'll wait|počkám|one sec|heal yourself|use the energy|lol",
    "not_understood": "lovely weather for ducks|asdfgh|???|:)|dneska je hezky|can you sing|"
    "my grandmother baked 3 cakes yesterday|what is the capital of Peru|"
    "where are we going|kam jdeme",
}


def gist(meant):
    words = [meant.kind, meant.amount, meant.suit, meant.card and meant.card.name]
    words += [f"{f} {getattr(meant, f)}" for f in ("about", "to") if getattr(meant, f) is not None]
    return " ".join(map(str, filter(None, words)))


@pytest.mark.parametrize("meaning", MEANINGS)
def test_common_ways_of_saying_it(meaning):
    heard = {
        text: ", ".join(map(gist, understand(text, VIEW, 0, NAMES)))
        for text in MEANINGS[meaning].split("|")
    }
    assert {text: wrong for text, wrong in heard.items() if wrong != meaning} == {}

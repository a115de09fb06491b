"""The words that the built-in bots know, in English and Czech, and how they bear with slips."""

import re
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches
from functools import cache, lru_cache

from mantis_p2p.names import folded

_WORDS = {
    # Who
    "i": "i im ill ive id ja jsem sem mam muzu mohu muzem dam zvladnu dokazu udelam zahraju "
    "zahraji hraju slibuju slibuji nabizim pridam dodam vystrelim",
    "me": "me my myself mi mne mnou mych",
    "you": "you u ya youre youll your ur ty te tebe ti tobe jsi si jses ses mas muzes "
    "muzete mohl mohla das date zvladnes dokazes udelas zahrajes pridas dodas umis",
    "we": "we us lets nam nas budeme",
    # How
    "not": "not dont cant cannot wont never isnt arent aint doesnt didnt havent neni nejsi",
    "i not": "nemam nemuzu nemohu nedam nezvladnu nejsem",
    "you not": "nezahrajes",
    "you ask": "nemas nemuzes nedas nemohl nemohla",
    "need": "need needs want give gimme get please pls plz dej dejte zahraj potrebuju potrebuji "
    "potrebujeme potreba chci prosim chybi",
    "need you": "potrebujes chces",
    "ask": "can could will would do does did are is",
    "ask should": "should shall",
    "how": "how hows jak",
    "self": "yourself sebe",
    "it": "it its that this to ten",
    "take": "take vezmi vem",
    "use": "use spend pouzij utrat",
    "have": "have has got hold holding drzim",
    "revise": "actually instead only change revise forget jen jenom nakonec menim vlastne oprava",
    "why": "why reason explain proc duvod vysvetli",
    "who": "who whom whos anyone anybody someone kdo koho komu nekoho nekdo",
    "what": "what whats which much many co copak jaka jaky jakou jake kolik",
    "where": "where kde kam",
    "nobody": "nobody noone nikoho nikdo nikomu",
    # What
    "more": "more vic vice neco anything something",
    "cards": "cards hand karty",
    "damage": "damage dmg hit attack attacking fight beat shoot shooting aim gun weapon weapons "
    "zbran zbrane firepower poskozeni utok utocit zautoc "
    "strilej vystrel bojuj",
    "heal": "heal heals healing cure patch bandage medic medicine aid health hp vylec vylecit lec "
    "lecit leceni lek osetri osetrit uzdrav uzdravit obvaz",
    "heal you": "vylecis osetris uzdravis",
    "heal i": "vylecim osetrim uzdravim",
    "heal need": "hurt dying wounded bleeding umiram krvacim zraneny zranena boli",
    "wounds": "wound wounds zraneni",
    "cover": "cover protect shield guard defend kryj kryt kryti ochran chran ochranit",
    "cover you": "kryjes ochranis",
    "cover i": "kryju kryji ochranim",
    "wait": "wait stay stop slow pockej pockejte pockat cekej cekat stuj zustan zastav zpomal",
    "wait you": "pockas zustanes",
    "wait i": "pockam zustanu",
    "move": "move go going moving walk hurry run forward advance jdi jdete jit bez pojd pojdme "
    "jdeme pohni pospes pokracuj dopredu pujdes",
    "move you": "come catch",
    "move i": "jdu pujdu",
    "move not": "nechod neutikej",
    "energy": "energy conserved energie energii zasoba zasobu",
    "event": "event card unseen draw drew drawn facing coming udalost karta kartu skryta vytahl "
    "vytahla",
    "threat": "threat strength hrozba hrozbu sila sile silou silu",
    "mishap": "mishap accident nehoda nehodu",
    "plan": "help plan ideas idea pomoc pomoz pomoct pomuzes pomozte napad delat udelat",
    # Trust
    "suspect": "suspect suspects suspicious sus fishy shady doubt worry podezreni podezrely "
    "podezrela podezrelej",
    "suspect you ask": "podeziras podezrivas",
    "suspect i": "podeziram podezrivam",
    "think": "think guess reckon myslis myslim podle",
    "assassin": "assassin killer murderer traitor mob hitman guilty liar lying lie lied lies vrah "
    "vraha vrahem vrazedkyne zabijak zabijaka zradce lhar lharka lze",
    "assassin you": "lzes kecas truth pravdu",
    "witness": "witness innocent clean honest svedek svedkyne nevinny nevinna",
    "trust": "trust believe vouch ver verit duveruj",
    "trust i": "verim duveruju duveruji",
    "trust you ask": "veris duverujes neveris",
    "trust i not": "neverim neduveruju",
    "kill": "kill murder zabit",
    "kill i": "zabiju zabiji",
    "kill not": "nezabijej nestrilej",
    # Manners
    "greet": "hi hello hey howdy evening morning hiya yo ahoj cau cus nazdar zdravim vecer zdar",
    "thank": "thanks thank thx cheers diky dik dekuju dekuji",
    "sorry": "sorry sec second moment lol haha gg wow ouch damn hm hmm au sakra "
    "oops apologies promin pardon omlouvam",
    "yes": "yes yeah yep yup ok okay sure fine deal alright agreed good great nice cool "
    "ano jo jasne dobre plati souhlas fajn super tak",
    "no": "no nope nah ne nikdy bohuzel nejde",
    # Known, so that they are not taken for a slip of one of the above
    "": "doing safe a an the of for at on in and or but so be am with up there here now "
    "then some any all just play playing turn next was were like well when really "
    "leave keep alone touch ahead he she they him her them make too very still "
    "je na za se s v z o k mit dat ale uz ted tam tady tu ta by bys bych nech "
    "dal dalsi tah prvni moc taky ze byl byla "
    "dobry barvu hrat zahrat neber",
}
_NUMBERS = (
    "zero none nothing nula nic",
    "one jedna jeden jedno jednu jednicku",
    "two dva dve dvojku",
    "three tri trojku",
    "four ctyri ctyrku",
    "five pet petku",
    "six sest sestku",
    "seven sedm",
    "eight osm",
    "nine devet",
)
_NUMBER_ROW = dict(zip("ěščřžýáí", "23456789", strict=True))
"""What a Czech keyboard gives for a digit without Shift."""
_KEYS = "qwertyuiop asdfghjkl zxcvbnm tzu yxc yz iy"
"""The rows of both keyboards, and the two Czech letters that sound alike."""
_LIKENESS = 0.75


def words_of(text: str) -> list[str]:
    """In lower case and without accents or apostrophes. A number stands apart from its unit."""
    typed = re.findall(r"[0-9]+|[^\W\d_]+", re.sub("['’`´]", "", folded(text)))
    bare = [unicodedata.normalize("NFD", _NUMBER_ROW.get(word, word)) for word in typed]
    return ["".join(c for c in word if not unicodedata.combining(c)) for word in bare]


def number(word: str) -> int | None:
    if word.isascii() and word.isdigit():
        return min(int(word[:3]), 99)
    return next((n for n, names in enumerate(_NUMBERS) if word in names.split()), None)


def is_known(word: str) -> bool:
    return word in _meanings() or number(word) is not None


@lru_cache(maxsize=4096)
def mended(word: str) -> str:
    """The known word that was probably meant, or else the word itself."""
    if is_known(word):
        return word
    once = re.sub(r"(.)\1{2,}", r"\1", word)
    known = [*_meanings(), *" ".join(_NUMBERS).split()]
    return once if is_known(once) else nearest(once, known) or word


def meanings(word: str) -> frozenset[str]:
    return _meanings().get(word, frozenset())


def nearest(word: str, known: Collection[str]) -> str | None:
    """A slip keeps the first letter. In a word of three letters it only swaps the other two."""
    alike = [each for each in known if each[:1] == word[:1] and abs(len(each) - len(word)) <= 1]
    if swapped := [each for each in alike if sorted(each) == sorted(word)]:
        return swapped[0]
    if len(word) <= 3:
        return None
    alike = [each for each in alike if len(each) > 3 and _may_be_mistyped(each, word)]
    return next(iter(get_close_matches(word, alike, 1, _LIKENESS)), None)


def _may_be_mistyped(meant: str, typed: str) -> bool:
    """Short words that differ in a letter are many, so that letter must be on the next key."""
    if len(typed) != len(meant) or len(typed) > 5:
        return True
    pairs = zip(meant, typed, strict=True)
    return all(a == b or a + b in _KEYS or b + a in _KEYS for a, b in pairs)


@cache
def _meanings() -> dict[str, frozenset[str]]:
    """A word that is listed twice, as one of each language may be, keeps its first meaning."""
    found: dict[str, frozenset[str]] = {}
    for senses, words in _WORDS.items():
        for word in words_of(words):
            found.setdefault(word, frozenset(senses.split()))
    return found

"""The statements that a person most likely meant by what they typed, in English or Czech.

They only help a bot to answer, and are never spelt, so they may be looser than real ones: a
request may leave its amount at 0, and a question may be `about` a player.
"""

from __future__ import annotations

import gettext
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from mantis_p2p.bots.builtin.talk import vocabulary
from mantis_p2p.bots.builtin.talk.vocabulary import nearest, words_of
from mantis_p2p.rules import SUITS, Card, Pack, View
from mantis_p2p.talk import Statement, StatementKind

NOTICE = "notice"
"""The kind for what calls for no more than a nod, such as "sorry" or "I will wait"."""
ASK_NEEDS = "ask_needs"
"""The kind for "what should I play?" and "do you need help?"."""

_CLAUSES = re.compile(r"(?<=[.!?,;:])|\b(?:but|and|ale|a(?= (?:j[aá]|ty)\b))\b", re.IGNORECASE)
_ASK_OF_NEEDS = ("do", "what", "you", "u", "potrebujes", "chces", "co")
"""First words, after which "need" or "want" is said of the hearer."""
_MOST_MEANINGS = 2
_MOST_UNKNOWN = 2
"""With more strange words than this, and than known ones, a clause is about something else."""
_ASIDES = (
    StatementKind.ASK_PLAN,
    StatementKind.UNABLE,
    StatementKind.REFUSE,
    StatementKind.AGREE,
    NOTICE,
    StatementKind.THANK,
    StatementKind.GREET,
)
"""Each is dropped if the line has anything that is not in this list, or earlier in it."""


def understand(text: str, view: View, speaker: int, names: Sequence[str]) -> list[Statement]:
    """At least one statement, whose kind is `not_understood` if there is no better."""
    clauses = [_Clause(part, view, speaker, names) for part in _CLAUSES.split(text)]
    called = [each.named for each in clauses if each.is_only_a_name]
    # Unless someone is called by name, "you" shares the speaker's turn, or else is playing it.
    you = called[0] if called else view.partner if view.active == speaker else view.active
    found = [meant for each in clauses if (meant := each.meaning(you))]
    plain = list({each.kind: each for each in found if each.kind not in _ASIDES}.values())
    found = plain or sorted(found, key=lambda each: _ASIDES.index(each.kind))[:1]
    if not found:
        called += [each.named for each in clauses if each.named is not None]
        only_names = any(each.words for each in clauses) and all(
            c.is_only_a_name or not c.words for c in clauses
        )
        found = [Statement(StatementKind.GREET if only_names else StatementKind.NOT_UNDERSTOOD)]
    return [replace(each, to=called[0]) if called else each for each in found[:_MOST_MEANINGS]]


class _Clause:
    def __init__(self, text: str, view: View, speaker: int, names: Sequence[str]) -> None:
        self._speaker = speaker
        self.words = words = words_of(text)
        self._card, words = _take_card(words, view.pack)
        self._seats, words = _take_players(words, view, speaker, names)
        self.named = self._seats[0] if self._seats else None
        self.is_only_a_name = self.named is not None and not words and not self._card
        self._suit, words = _take_suit(words)
        words = [vocabulary.mended(word) for word in words]
        known = sum(map(vocabulary.is_known, words))
        self._is_strange = len(words) - known > max(_MOST_UNKNOWN, known)
        self._is_short = len(words) <= 3
        self._numbers = [n for word in words if (n := vocabulary.number(word)) is not None]
        senses = [vocabulary.meanings(word) for word in words]
        self._senses = frozenset().union(*senses)
        persons = (each & {"i", "you", "we"} for each in senses)
        self._subject = min(next(filter(None, persons), {""}))
        opens_a_question = bool(senses and senses[0] & {"ask", "who", "what", "why"})
        if self._seats and self.words[0] not in words and self._subject != "you":
            opens_a_question = False  # "Walt is the assassin"
        self._asks = text.rstrip().endswith("?") or opens_a_question

    def meaning(self, you: int | None) -> Statement | None:
        if self._is_strange:
            return None
        meant = self._of_needs() or self._of_trust(you) or self._of_a_card() or self._of_the_road()
        meant = meant or self._of_the_event() or self._of_the_main_play() or self._manners()
        others = [seat for seat in self._seats if meant and seat != meant.about]
        return replace(meant, to=others[0]) if meant and others else meant

    def _has(self, *senses: str) -> bool:
        return not self._senses.isdisjoint(senses)

    def _of_needs(self) -> Statement | None:
        has, subject = self._has, self._subject
        if self._numbers or has("why", "who", "assassin", "witness", "suspect", "trust"):
            return None
        wants_advice = subject == "i" and (has("should") or (has("what") and self._asks))
        wants_news = subject == "you" and (
            (has("need") and self._asks and not has("me") and self.words[0] in _ASK_OF_NEEDS)
            or (has("how", "yes") and not has("what", "damage", "heal", "cover", "thank", "plan"))
        )
        return Statement(ASK_NEEDS) if wants_advice or wants_news else None

    def _of_trust(self, you: int | None) -> Statement | None:
        has = self._has
        named = self._seats[-1] if self._seats else None
        of_trust = has("suspect", "assassin", "witness", "trust", "kill")
        if has("why"):
            about = self._speaker if of_trust and has("me") else named if of_trust else None
            return Statement(StatementKind.ASK_WHY, about=about)
        if has("who") and (of_trust or has("think")):
            return Statement(StatementKind.ASK_SUSPECT)
        if has("me") and (
            (has("damage") and has("wait", "not")) or (has("it") and has("not") and self._is_short)
        ):
            return Statement(StatementKind.CLAIM_WITNESS)  # "don't shoot me", "it's not me"
        if has("think") and has("it") and has("you") and self._subject == "i":
            return Statement(StatementKind.ACCUSE, about=you)
        threatens = self._subject == "i" and has("you") and not has("need")
        if has("kill") and has("it") and not threatens:  # "to" is Czech for "it"
            return Statement(StatementKind.ASK_DAMAGE)
        if not (of_trust or (has("think") and named is not None)):
            return None
        if has("nobody"):
            return Statement(StatementKind.SUSPECT_NOBODY)
        of_role = has("assassin", "witness") and not has("think")
        of_speaker = has("me") or (self._subject == "i" and of_role and not has("you"))
        if of_speaker and named is None:
            if self._asks or (has("assassin") and not has("not")):
                return Statement(StatementKind.ASK_SUSPECT, about=self._speaker)
            return Statement(StatementKind.CLAIM_WITNESS)
        if self._asks and (named is not None or not (has("you") and of_role)):
            if has("you") and of_role and named is not None:  # "Ann are you the assassin?"
                return Statement(StatementKind.ACCUSE, about=named)
            return Statement(StatementKind.ASK_SUSPECT, about=named)
        named = you if named is None else named
        if has("kill"):
            return Statement(StatementKind.VOUCH if has("not") else StatementKind.WARN, about=named)
        is_kind = has("trust", "witness") != has("not") and not self._asks
        return Statement(StatementKind.VOUCH if is_kind else StatementKind.ACCUSE, about=named)

    def _of_a_card(self) -> Statement | None:
        card = self._card
        if card is None:
            return None
        if card.deck == "events":
            return (
                Statement(StatementKind.ASK_EVENT)
                if self._asks
                else Statement(StatementKind.EVENT, card=card)
            )
        if self._subject == "i" and not self._has("need"):
            return (
                Statement(StatementKind.UNABLE)
                if self._has("not")
                else Statement(StatementKind.CLAIM_CARD, card=card)
            )
        return Statement(StatementKind.ASK_CARD, card=card)

    def _of_the_road(self) -> Statement | None:
        if self._has("energy"):
            may_use = self._has("use") and not self._has("not", "me", "i")
            return Statement(NOTICE if may_use else StatementKind.ASK_LEAVE_ENERGY)
        if self.words == ["hold", "on"]:
            return Statement(StatementKind.ASK_WAIT)
        if not self._has("wait", "move") or self._numbers or self._has("heal", "cover", "what"):
            return None
        if self._has("where") and not self._has("wait"):
            return None
        if self._subject == "i" and not self._has("need"):
            return Statement(NOTICE)
        waits = self._has("wait") != self._has("not")
        return Statement(StatementKind.ASK_WAIT if waits else StatementKind.ASK_MOVE)

    def _of_the_event(self) -> Statement | None:
        has, numbers = self._has, self._numbers
        if has("what") and has("it") and self._is_short and not self._subject:
            return Statement(StatementKind.ASK_EVENT)
        if (
            has("event", "threat", "mishap")
            and self._asks
            and not numbers
            and not has("heal", "cover", "damage", "plan")
        ):
            return Statement(StatementKind.ASK_EVENT)
        wounds = numbers[-1] if has("wounds") and len(numbers) > has("threat") else 3
        own, theirs = (0, wounds) if has("you") else (wounds, 0)
        if has("threat") and numbers and not has("damage", "need") and not self._asks:
            return Statement(
                StatementKind.THREAT, amount=numbers[0], active_wounds=own, partner_wounds=theirs
            )
        if has("mishap"):
            return Statement(StatementKind.MISHAP, active_wounds=own, partner_wounds=theirs)
        return None

    def _of_the_main_play(self) -> Statement | None:
        has, amount = self._has, self._numbers[0] if self._numbers else 0
        is_offer = not has("need") and (
            self._subject == "i"
            or (
                not (self._subject or self._asks)
                and not has("me")
                and (bool(self._numbers) and not has("heal", "cover"))
            )
        )
        if has("need") and self._subject == "i" and has("ask") and has("you") and not self._asks:
            is_offer = True  # "I can give you 2 cover"
        if (has("sorry") and self._is_short and not has("i")) or (has("heal") and has("self")):
            return Statement(NOTICE)
        if has("heal"):
            offer, request = StatementKind.OFFER_HEALING, StatementKind.ASK_HEALING
        elif has("cover") or (has("take") and has("damage")):
            offer, request = StatementKind.OFFER_COVER, StatementKind.ASK_COVER
        elif self._suit:
            offer, request = StatementKind.OFFER_SUIT, StatementKind.ASK_SUIT
        elif has("damage") or (self._numbers and (self._is_short or self._subject or has("need"))):
            offer = StatementKind.REVISE if has("revise") else StatementKind.OFFER_DAMAGE
            request = StatementKind.ASK_DAMAGE
        else:
            asks_what = (
                has("what")
                and (self._subject or has("have"))
                and (has("ask", "have") or self._is_short)
            )
            asks_what = asks_what or (
                self._subject == "you"
                and (has("more", "cards") or (has("it") and self._asks and self._is_short))
            )
            if has("not") and self._subject == "i":
                return Statement(StatementKind.UNABLE)
            return Statement(StatementKind.ASK_PLAN) if has("plan") or asks_what else None
        if has("not") and not self._asks:
            return Statement(StatementKind.UNABLE) if is_offer else None
        if request == StatementKind.ASK_SUIT:
            return Statement(offer if is_offer else request, suit=self._suit)
        if is_offer:
            return Statement(offer, amount=amount if self._numbers else 1)
        return Statement(request, amount=amount)

    def _manners(self) -> Statement | None:
        for sense, kind in (
            ("thank", StatementKind.THANK),
            ("greet", StatementKind.GREET),
            ("no", StatementKind.REFUSE),
            ("yes", StatementKind.AGREE),
        ):
            if self._has(sense) and self._is_short:
                return Statement(kind)
        return Statement(NOTICE) if self._has("sorry") else None


@cache
def _czech() -> gettext.NullTranslations:
    """Whatever this laptop's own language is, since the speaker may be at another."""
    catalogues = Path(__file__).parents[3] / "locale"
    return gettext.translation("mantis", catalogues, ["cs"], fallback=True)


def _spellings(name: str) -> list[list[str]]:
    """The words of a name that carry it, in each language."""
    spelt = (words_of(name), words_of(_czech().gettext(name)))
    return [[word for word in words if len(word) > 2 and word != "the"] for words in spelt]


def _is_a_form_of(word: str, name: str) -> bool:
    """The name itself, a slip of it, or a Czech case of it."""
    if word == name:
        return True
    stem = name.rstrip("aeiouy")
    declined = len(stem) >= 3 and word.startswith(stem) and word[len(stem) :] in _ENDINGS
    return not vocabulary.is_known(word) and (
        declined or (len(name) > 4 and bool(nearest(word, [name])))
    )


_ENDINGS = ("a", "e", "i", "o", "u", "y", "s", "ou", "em", "ovi", "ova", "ovou", "iho", "imu", "ni")


def _take_card(words: list[str], pack: Pack) -> tuple[Card | None, list[str]]:
    """A card is named by all the words of its name, or by a long one that no other name has."""
    names = pack.derived(_card_names)
    for card, parts in names:
        used = [w for w in words if any(_is_a_form_of(w, part) for part in parts)]
        if len(used) >= len(parts) and (len(parts) > 1 or not vocabulary.is_known(parts[0])):
            return card, [word for word in words if word not in used]
    return None, words


def _card_names(pack: Pack) -> list[tuple[Card, list[str]]]:
    cards = [card for card in pack.cards if card.deck in ("actions", "special", "events")]
    whole = [(card, parts) for card in cards for parts in _spellings(card.name) if parts]
    every = [part for card in pack.cards for part in set().union(*_spellings(card.name))]
    last = [
        (card, parts[-1:])
        for card, parts in whole
        if card.deck != "events" and len(parts[-1]) >= 4 and every.count(parts[-1]) == 1
    ]
    return sorted(whole, key=lambda each: -len(each[1])) + last


def _take_players(
    words: list[str], view: View, speaker: int, names: Sequence[str]
) -> tuple[list[int], list[str]]:
    """By name or by character, in the order in which they are named."""
    seats, rest = [], []
    called = [words_of(name)[:1] for name in names] or [[] for _seat in range(view.players)]
    for seat, character in enumerate(view.characters):
        called[seat] += [parts[-1] for parts in _spellings(character.name) if parts]
    for word in words:
        fits = [
            seat for seat, each in enumerate(called) if any(_is_a_form_of(word, n) for n in each)
        ]
        if not fits or vocabulary.meanings(word):
            rest.append(word)
        elif others := [seat for seat in fits if seat != speaker]:
            seats.append(others[0])
    return seats, rest


def _take_suit(words: list[str]) -> tuple[str, list[str]]:
    for suit in SUITS:
        for (name,) in _spellings(suit.title()):
            if used := [word for word in words if _is_a_form_of(word, name)]:
                return suit, [word for word in words if word not in used]
    return "", words

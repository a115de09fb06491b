"""What has happened and what was said, as rows.

No row starts with anyone's own text: the game's sentences start with one mark, chat with another,
and the rest of either with spaces. So nobody can forge a line from the game or another player.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from gettext import gettext as _

from mantis_p2p.rules import HappeningKind, View
from mantis_p2p.ui.fullscreen.lines import Line, Span, cut, flow, rule
from mantis_p2p.ui.wording.evidence import Spoken
from mantis_p2p.ui.wording.narration import tell
from mantis_p2p.ui.wording.statements import chat_words

# Stand-ins for the names, from Unicode's private area, so that each can be given its colour.
_STAND_INS = "\ue000\ue001\ue002"
_SPLIT = re.compile(f"([{_STAND_INS}])")
_STYLES = {
    "danger": (
        HappeningKind.WOUND, HappeningKind.AFFLICT, HappeningKind.LAST_GASP, HappeningKind.DEATH,
        HappeningKind.FAVOUR, HappeningKind.MOB, HappeningKind.PROVOKE, HappeningKind.OUTCOME,
    ),
    "good": (
        HappeningKind.HEAL, HappeningKind.CURE, HappeningKind.AVERTED, HappeningKind.SURVIVE,
        HappeningKind.ESCAPE, HappeningKind.SOFTENED,
    ),
    "secret": (HappeningKind.PEEK_EVENT, HappeningKind.PEEK_NEXT, HappeningKind.PEEK_HAND,
               HappeningKind.PEEK_LAST, HappeningKind.SIGN),
    "accent": (HappeningKind.BRIEF, HappeningKind.PROMISE, HappeningKind.END),
}  # fmt: skip
_STYLE_OF: dict[str, str] = {kind: style for style, kinds in _STYLES.items() for kind in kinds}


@dataclass(frozen=True)
class Feed:
    view: View
    names: Sequence[str]
    told: int
    chat: Sequence[Spoken] = ()
    since: int = 0
    """Happenings before this one are old news, and dim."""
    remarks: Mapping[int, str] = field(default_factory=dict)

    def latest(self, columns: int, rows: int, with_chat: bool = True) -> list[Line]:
        """The last rows. Fresh chat that would have scrolled away keeps the top one."""
        if rows < 1:
            return []
        found: list[Line] = []
        last_said = next(reversed(self._heard()), None) if with_chat else None
        for entry in self._backwards(with_chat):
            found[:0] = self._rows(entry, columns)
            if entry is last_said and len(found) <= rows:
                last_said = None
            if len(found) >= rows:
                break
        found = found[-rows:]
        if last_said and last_said.after >= self.since and rows > 2:
            found[0] = cut(self._line_of(last_said), columns)
        return found

    def talk(self, columns: int, rows: int) -> list[Line]:
        return [row for said in self._heard()[-rows:] for row in self._rows(said, columns)][-rows:]

    def whole(self, columns: int) -> list[Line]:
        entries = reversed(list(self._backwards(with_chat=True)))
        return [row for entry in entries for row in self._rows(entry, columns)]

    def _heard(self) -> list[Spoken]:
        return sorted((s for s in self.chat if s.after <= self.told), key=lambda said: said.after)

    def _backwards(self, with_chat: bool) -> Iterator[int | Spoken]:
        chat = self._heard() if with_chat else []
        for count in range(self.told, -1, -1):
            while chat and chat[-1].after >= count:
                yield chat.pop()
            if count:
                yield count - 1

    def _line_of(self, said: Spoken) -> Line:
        name = Span(f"{self.names[said.seat]}: ", f"seat{said.seat} bold")
        words = chat_words(said.text, self.view, self.names)
        style = "talk" if said.after >= self.since else "dim"
        return [Span("» ", f"{style} bold"), name, Span(words, style)]

    def _rows(self, entry: int | Spoken, columns: int) -> list[Line]:
        if isinstance(entry, Spoken):
            return flow(self._line_of(entry), columns, "    ")
        happening = self.view.happenings[entry]
        if happening.kind == HappeningKind.TURN:
            name = _STAND_INS[happening.seat]
            words = _("Turn {n}: {name} is active").format(n=happening.amount, name=name)
            return [rule(self._named(words, "dim"), columns)]
        if not (sentence := tell(self.view, happening, _STAND_INS)):
            return []
        style = _STYLE_OF.get(happening.kind, "") if entry >= self.since else "dim"
        line = [Span("· ", "faint"), *self._named(sentence, style)]
        if entry in self.remarks:
            line.append(Span(" " + self.remarks[entry], "danger bold"))
        return flow(line, columns, "  ")

    def _named(self, sentence: str, style: str) -> Line:
        spans = {
            _STAND_INS[seat]: Span(name, f"seat{seat}") for seat, name in enumerate(self.names)
        }
        return [spans.get(part) or Span(part, style) for part in _SPLIT.split(sentence)]

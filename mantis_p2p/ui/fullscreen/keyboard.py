"""The terminal's input, as whole keys.

prompt_toolkit hands over Alt and a key as Esc and then that key, on Windows too, and spells out
any escape sequence that it does not know. Here each of those pieces would be a move.
"""

import time
import unicodedata
from collections.abc import Callable
from contextlib import AbstractContextManager
from itertools import groupby

from prompt_toolkit.input import Input
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from mantis_p2p.ui.keystrokes import ACCENT_MAY_FOLLOW, ESC, is_unfinished, split_keys

ESC_SECONDS = 0.1
"""Esc with nothing after it for this long is the Esc key."""
REST_SECONDS = 1.0
"""How late the rest of an escape sequence may come."""

_NOT_TYPED = (Keys.BracketedPaste, Keys.Vt100MouseEvent, Keys.WindowsMouseEvent)
_WORD_KEYS = {
    Keys.ControlW: ("\x1b\x7f", "\x1b\x08"),
    Keys.ControlDelete: ("\x1bd", "\x1b[3;3~"),
    Keys.ControlLeft: ("\x1bb", "\x1b[1;3D", "\x1b[1;9D", "\x1b\x1b[D"),
    Keys.ControlRight: ("\x1bf", "\x1b[1;3C", "\x1b[1;9C", "\x1b\x1b[C"),
}
"""Alt with Backspace, Delete or an arrow edits by words, as these Ctrl keys do."""
_ALT_KEYS = {sent: key for key, spellings in _WORD_KEYS.items() for sent in spellings}


class KeyJoiner:
    """Puts the pieces of each key together again. A key that has no name is dropped whole."""

    def __init__(self) -> None:
        self._held = ""
        """The last key, while more of it may be on its way."""
        self._after_esc = False
        self._heard_at = 0.0
        self._parsed: list[KeyPress] = []
        self._parser = Vt100Parser(self._parsed.append)

    def feed(self, pieces: list[KeyPress], now: float, typing: bool = False) -> list[KeyPress]:
        """`typing` says that letters are text, and so can do no harm, and must not be held up."""
        is_late = now - self._heard_at > REST_SECONDS
        if is_late or typing:
            self._after_esc = False
        if is_late and is_unfinished(self._held):
            self._held = ""
        keys = []
        for is_typed, run in groupby(pieces, lambda piece: piece.key not in _NOT_TYPED):
            if is_typed:
                self._heard_at = now
                keys += self._add("".join(piece.data for piece in run))
            else:
                keys += [*self._end_key(), *run]
        awaits_accent = self._held in ACCENT_MAY_FOLLOW and not typing
        return keys if awaits_accent or self._is_only_esc else keys + self.pause()

    def pause(self) -> list[KeyPress]:
        """Nothing more has come, so what may be a whole key is one."""
        return [] if is_unfinished(self._held) else self._end_key()

    @property
    def _is_only_esc(self) -> bool:
        return set(self._held) == {ESC}

    def _add(self, text: str) -> list[KeyPress]:
        if self._after_esc and text.startswith(("[", "O")):
            text = ESC + text  # that was no Esc key, but the start of this one
        self._after_esc = False
        *whole, self._held = split_keys(self._held + text) or [""]
        return [named for key in whole for named in self._name(key)]

    def _end_key(self) -> list[KeyPress]:
        self._after_esc |= self._is_only_esc
        key = ESC if self._is_only_esc else self._held
        self._held = ""
        return self._name(key)

    def _name(self, key: str) -> list[KeyPress]:
        if key in _ALT_KEYS:
            return [KeyPress(_ALT_KEYS[key], key)]
        self._parsed.clear()
        self._parser.feed_and_flush(unicodedata.normalize("NFC", key))
        is_several = key.startswith(ESC) and len(self._parsed) > 1
        return [] if is_several else list(self._parsed)


class Keyboard(Input):
    """Another `Input`, with its keys joined."""

    def __init__(self, source: Input, is_typing: Callable[[], bool]) -> None:
        self._source, self._is_typing = source, is_typing
        self._joiner = KeyJoiner()

    def read_keys(self) -> list[KeyPress]:
        return self._join(self._source.read_keys())

    def flush_keys(self) -> list[KeyPress]:
        return self._join(self._source.flush_keys()) + self._joiner.pause()

    def _join(self, pieces: list[KeyPress]) -> list[KeyPress]:
        return self._joiner.feed(pieces, time.monotonic(), self._is_typing())

    @property
    def closed(self) -> bool:
        return self._source.closed

    def fileno(self) -> int:
        return self._source.fileno()

    def typeahead_hash(self) -> str:
        return self._source.typeahead_hash()

    def raw_mode(self) -> AbstractContextManager[None]:
        return self._source.raw_mode()

    def cooked_mode(self) -> AbstractContextManager[None]:
        return self._source.cooked_mode()

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return self._source.attach(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self._source.detach()

"""The game in words. Every result is translated, and harmless to show."""

from mantis_p2p.ui.narration import tell
from mantis_p2p.ui.previews import preview, why_idle
from mantis_p2p.ui.questions import ask, label
from mantis_p2p.ui.words import (
    card_name,
    card_names,
    card_text,
    ending,
    event_kind,
    event_title,
    outcome_words,
    role_name,
    suit_name,
)

__all__ = [
    "ask", "card_name", "card_names", "card_text", "ending", "event_kind", "event_title", "label",
    "outcome_words", "preview", "role_name", "suit_name", "tell", "why_idle",
]  # fmt: skip

"""What the replay of an arena game adds: its mark, the bots' notes and their chat."""

from gettext import gettext as _

from mantis_p2p.rules import View
from mantis_p2p.storage.arena_games import ArenaGame, Note
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.evidence import Spoken
from mantis_p2p.ui.wording.passage import GAP, Passage
from mantis_p2p.ui.wording.statements import chat_words
from mantis_p2p.ui.wording.terms import Names


def unproved() -> str:
    return _("Unproved arena game")


def about(game: ArenaGame) -> list[Passage]:
    why = _("Nobody signed this game, and anyone could have written its file.")
    found = [Passage(f"{unproved()}. {why}", "accent")]
    if game.command:
        words = _("The file says that it comes from: {command}")
        found.append(Passage(words.format(command=sanitize(game.command)), "dim"))
    return [*found, GAP]


def failure(game: ArenaGame) -> list[Passage]:
    if game.failure is None:
        return []
    words = _("A bot failed here: {problem}")
    return [Passage(words.format(problem=sanitize(game.failure)), "danger")]


def noted(note: Note, names: Names) -> str:
    """The decision and the option are in the words that the bot's code uses."""
    where = ": ".join(filter(None, (note.decision, note.choice)))
    who = f"{names[note.seat]} [{where}]" if where else names[note.seat]
    return sanitize(_("Note by {name}: {text}").format(name=who, text=note.text))


def chatted(said: Spoken, view: View, names: Names) -> str:
    text = chat_words(said.text, view, names)
    return sanitize(_("Chat from {name}: {text}").format(name=names[said.seat], text=text))

"""What is said when a game has closed."""

from gettext import gettext as _

from mantis_p2p.seat import Snapshot
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.passage import GAP, Passage
from mantis_p2p.ui.wording.players import older_protocol, table_names
from mantis_p2p.ui.wording.reveal import reveal
from mantis_p2p.ui.wording.score import Score
from mantis_p2p.ui.wording.suspicions import Suspicions, thoughts


def fortune(snapshot: Snapshot) -> Passage | None:
    """Whether we won. None for a spectator, a draw, or a game that was not played out."""
    result, role = snapshot.result, snapshot.view and snapshot.view.role
    if not (result and role) or result.outcome in (None, "draw"):
        return None
    if result.culprit_seat is not None and snapshot.players[result.culprit_seat].is_me:
        return None
    if result.outcome == ("assassin" if role == "assassin" else "witnesses"):
        return Passage(_("You win."), "good bold")
    return Passage(_("You lose."), "danger bold")


def closing_words(
    snapshot: Snapshot, score: Score, lesson: str, suspicions: Suspicions
) -> list[Passage]:
    result = snapshot.result
    assert result
    names = table_names(snapshot.players)
    passages = reveal(result, names, snapshot.view, thoughts(suspicions, result.roles, names))
    opening = [fortune(snapshot), Passage(score.sentence(), "accent"), Passage(lesson, "accent")]
    if spoken := [passage for passage in opening if passage and passage.text]:
        passages = [*spoken, GAP, *passages]
    passages += [Passage(sentence, "dim") for sentence in older_protocol(snapshot)]
    if result.log:
        passages += [GAP, Passage(log_line(str(result.log)), "dim")]
    return passages


def log_line(path: str) -> str:
    return _("The log, for mantis verify and mantis replay: {path}").format(path=sanitize(path))

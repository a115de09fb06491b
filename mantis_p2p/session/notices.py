"""The sentences that hold just now at a table: what holds it up, and what to do about it."""

import errno
from collections.abc import Iterator
from gettext import gettext as _

from mantis_p2p.errors import in_words
from mantis_p2p.lobby import hints
from mantis_p2p.lobby.presence import Stage
from mantis_p2p.session.runner import SessionRunner
from mantis_p2p.session.session import SessionState


def while_gathering(runner: SessionRunner) -> Iterator[str]:
    lobby = runner.session.lobby
    mine, plan = lobby.mine, lobby.plan
    if runner.network:
        yield from runner.network.notices()
    if seated := any(laptop.key == mine.key for laptop in plan.seated):
        for other, clash in lobby.clashes()[:3]:
            yield hints.clash_for_the_seated(clash, mine, other)
        playing = [each for each in lobby.reachable().values() if each.stage is Stage.PLAYING]
        for other in [each for each in playing if each.dealt and mine.key in each.players][:2]:
            yield hints.in_an_earlier_game(other.name)
    if not mine.watching and (lobby.rivals() or not (seated or plan.free)):
        yield hints.waiting_for_a_seat(mine.table)


def in_a_game(runner: SessionRunner, seat: int) -> Iterator[str]:
    lobby = runner.session.lobby
    yield from _about_files(runner)
    yield from _about_resuming(runner)
    if runner.peers and seat in runner.peers.refusals:
        yield runner.peers.refusals[seat]
    if not lobby.mine.watching and _is_before_or_after_play(runner):
        names = sorted({spectator.name for spectator in lobby.outdated().values()})
        yield from map(hints.cannot_watch, names[:2])
    if runner.network and lobby.mine.stage is not Stage.OVER:
        yield from (hints.deserted(other.name) for other in lobby.deserters())
        yield from runner.network.notices()
    elif not lobby.mine.watching:
        for other in lobby.deserters():
            if other.stage is Stage.GATHERING and other.key not in lobby.missing():
                yield hints.wants_a_rematch(other.name)


def _about_files(runner: SessionRunner) -> Iterator[str]:
    session, copy = runner.session, runner.startup.log_copy
    if error := session.save_error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            sentence = _(
                "The game is paused because it cannot be saved: {reason}. Free some space."
            )
        else:
            sentence = _("The game is paused until it can be saved in {path}: {reason}.")
        yield sentence.format(reason=in_words(error), path=runner.startup.folder.saves)
    if error := session.progress.keep_error:
        sentence = _(
            "The log cannot be kept in the data folder: {reason}. Nothing is lost: it is made "
            "from the save when this command next runs."
        )
        yield sentence.format(reason=in_words(error))
    if copy and copy.problem:
        sentence = _("The --log file cannot be written: {reason}. The save is not affected.")
        yield sentence.format(reason=copy.problem)
    if copy and copy.earlier and _is_before_or_after_play(runner):
        yield _("The log that had that name is now {path}.").format(path=copy.earlier)


def _about_resuming(runner: SessionRunner) -> Iterator[str]:
    session, startup = runner.session, runner.startup
    if session.state is SessionState.CATCHING_UP and session.lobby.missing():
        yield _(
            "Your moves and chat wait until everyone is back: another laptop may hold moves of "
            "yours that this save lacks."
        )
    if not session.progress.result and any(each.lost_choice for each in session.progress.states):
        yield _(
            "The game binds you to a play that this save cannot reveal, so it cannot go on. "
            "Resume it from a newer save, or give it up."
        )
    if startup.asked_for.bots not in ((), startup.options.bots):
        sentence = _("This game goes on with the bots that began it: {bots}.")
        yield sentence.format(bots=", ".join(startup.options.bots))


def _is_before_or_after_play(runner: SessionRunner) -> bool:
    """Before the first turn, or after the last: when a note about files is in nobody's way."""
    progress = runner.session.progress
    view = progress.states[0].view if progress.states else None
    return bool(progress.result or not (view and view.turn))

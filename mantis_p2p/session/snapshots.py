"""A session as one of its seats sees it."""

from collections.abc import Sequence
from dataclasses import replace

from mantis_p2p.lobby.lobby import Lobby
from mantis_p2p.protocol.roster import Member, Roster
from mantis_p2p.protocol.versions import NEWEST, Version
from mantis_p2p.rules import Pack, default_pack
from mantis_p2p.seat import Phase, Player, Snapshot
from mantis_p2p.session import notices
from mantis_p2p.session.runner import SessionRunner


def snapshot_of(runner: SessionRunner, seat: int, *, has_confirmed: bool) -> Snapshot:
    """`seat` counts the local seats: 0 is the player's, and then come their bots'."""
    lobby, roster = runner.session.lobby, runner.session.roster
    table = Snapshot(
        Phase.GATHERING,
        lobby.entered.table if lobby.entered else lobby.mine.table,
        lobby.plan.seats,
        players=(),
        watchers=tuple(sorted(each.name for each in lobby.reachable().values() if each.watching)),
    )
    if lobby.refusal:
        return replace(table, phase=Phase.REFUSED, notices=(lobby.refusal,))
    if roster:
        return _playing(runner, roster, seat, table)
    return replace(
        table,
        phase=Phase.CONFIRMING if lobby.proposal else Phase.GATHERING,
        players=_gathered(lobby, lobby.mine.members[seat], has_confirmed),
        custom_pack=_custom_name(lobby.pack),
        pack=lobby.pack,
        older_protocol=_unless_newest(lobby.plan.version),
        notices=tuple(notices.while_gathering(runner)),
    )


def _gathered(lobby: Lobby, me: Member, has_confirmed: bool) -> tuple[Player, ...]:
    players = []
    for laptop in lobby.plan.seated:
        has_voted = lobby.proposal is not None and laptop.game == lobby.proposal.game
        for member in laptop.members:
            ready = has_voted or (member == me and has_confirmed)
            players.append(replace(_player(member, me, lobby.plan.members), ready=ready))
    return tuple(players)


def _playing(runner: SessionRunner, roster: Roster, seat: int, table: Snapshot) -> Snapshot:
    lobby, progress = runner.session.lobby, runner.session.progress
    state = progress.states[seat] if progress.states else None
    me, missing = lobby.mine.members[seat], lobby.missing()
    players = {
        member.fingerprint: replace(
            _player(member, me, roster.members),
            ready=True,
            away=(member.run_by or member.key) in missing,
        )
        for member in (state.players if state else roster.members)
    }
    table = replace(
        table,
        phase=Phase.PLAYING,
        seats=len(players),
        players=tuple(players.values()),
        custom_pack=_custom_name(roster.pack),
        pack=roster.pack,
        older_protocol=_unless_newest(roster.version),
        notices=tuple(notices.in_a_game(runner, seat)),
    )
    if state is None:
        return table
    is_moving = runner.peers and runner.peers.moving[seat]
    return replace(
        table,
        phase=Phase.OVER if state.result else Phase.PLAYING,
        check_words=state.check_words,
        view=state.view,
        asked=state.asked and not (state.result or is_moving),
        waiting_for=state.waiting_for,
        chat=tuple(replace(line, speaker=players[line.speaker.fingerprint]) for line in state.chat),
        result=state.result and replace(state.result, log=progress.log),
    )


def _player(member: Member, me: Member, table: Sequence[Member]) -> Player:
    return replace(member.as_player(table), is_me=member.key == me.key)


def _unless_newest(version: Version) -> int | None:
    return None if version is NEWEST else version.number


def _custom_name(pack: Pack | None) -> str | None:
    return pack.name if pack and pack != default_pack() else None

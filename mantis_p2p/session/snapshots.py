"""A session as one of its seats sees it."""

from __future__ import annotations

from dataclasses import replace

from mantis_p2p.lobby import hints
from mantis_p2p.lobby.presence import Stage
from mantis_p2p.protocol.roster import Member
from mantis_p2p.rules import Pack, default_pack
from mantis_p2p.seat import ChatLine, Phase, Player, Snapshot
from mantis_p2p.session.peer_thread import PeerThread
from mantis_p2p.session.session import Session


def snapshot_of(session: Session, seat: int, *, has_confirmed: bool) -> Snapshot:
    """`seat` counts the local seats: 0 is the player's, and then come their bots'."""
    lobby = session.lobby
    around = lobby.reachable().values()
    here = Snapshot(
        Phase.GATHERING,
        lobby.entered.table if lobby.entered else lobby.mine.table,
        lobby.plan.seats,
        players=(),
        watchers=tuple(sorted(presence.name for presence in around if presence.watching)),
    )
    me = lobby.mine.members[seat]
    if lobby.refusal:
        return replace(here, phase=Phase.REFUSED, notices=(lobby.refusal,))
    if session.match:
        return _playing(session, session.match, seat, me, here)

    plan, proposal = lobby.plan, lobby.proposal
    players = []
    for presence in plan.seated:
        has_voted = proposal is not None and presence.game == proposal.game
        for member in presence.members:
            ready = has_voted or (member == me and has_confirmed)
            players.append(replace(_player(member, me, plan.members), ready=ready))
    seated = any(presence.key == lobby.mine.key for presence in plan.seated)
    notices = session.network.notices() if session.network else []
    if seated:
        notices += [hints.clash_for_the_seated(c, lobby.mine, p) for p, c in lobby.clashes()[:3]]
        held_up = (p for p in around if p.stage is Stage.PLAYING and me.key in p.players)
        notices += [hints.in_an_earlier_game(p.name) for p in held_up if p.dealt][:2]
    if not lobby.mine.watching and (lobby.rivals() or not (seated or plan.free)):
        notices.append(hints.waiting_for_a_seat(here.table))
    return replace(
        here,
        phase=Phase.CONFIRMING if proposal else Phase.GATHERING,
        players=tuple(players),
        custom_pack=_custom_name(lobby.pack),
        notices=tuple(notices),
    )


def _playing(
    session: Session, match: PeerThread, seat: int, me: Member, here: Snapshot
) -> Snapshot:
    roster, states = match.roster, match.progress.states
    state = states[seat] if states else None
    missing = session.missing()
    players = {
        member: replace(
            _player(member, me, list(roster.members)),
            ready=True,
            away=(member.run_by or member.key) in missing,
        )
        for member in (state.players if state else roster.members)
    }
    notices = match.notices + list(filter(None, [match.complaints.get(seat)]))
    if session.network and session.lobby.mine.stage is not Stage.OVER:
        notices += [hints.deserted(presence.name) for presence in session.lobby.deserters()]
        notices += session.network.notices()
    elif not session.lobby.mine.watching:
        eager = (p for p in session.lobby.deserters() if p.key not in missing)
        notices += [hints.wants_a_rematch(p.name) for p in eager if p.stage is Stage.GATHERING]
    here = replace(
        here,
        phase=Phase.PLAYING,
        seats=len(players),
        players=tuple(players.values()),
        custom_pack=_custom_name(roster.pack),
        notices=tuple(notices),
    )
    if state is None:
        return here
    result, by_key = state.result, {player.fingerprint: player for player in players.values()}
    return replace(
        here,
        phase=Phase.OVER if result else Phase.PLAYING,
        check_words=state.check_words,
        view=state.view,
        asked=state.asked and not (result or match.moving[seat]),
        waiting_for=state.waiting_for,
        chat=tuple(ChatLine(by_key[line.speaker.fingerprint], line.text) for line in state.chat),
        result=result and replace(result, log=match.progress.log),
    )


def _player(member: Member, me: Member, table: list[Member]) -> Player:
    return replace(member.as_player(table), is_me=member.key == me.key)


def _custom_name(pack: Pack | None) -> str | None:
    return pack.name if pack and pack != default_pack() else None

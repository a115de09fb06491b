"""What this program makes of the stored logs and the stored data folder."""

from mantis_p2p.protocol.audit import audit
from mantis_p2p.session.network_seat import sit
from mantis_p2p.session.options import Options
from mantis_p2p.storage.data_folder import DataFolder
from tests.session.seats import sees


def about_log(data):
    result = audit(data)
    shown, roles = (result.state.shown, result.state.roles) if result.state else ({}, ())
    about = {
        "verdict": result.verdict,
        "game": result.game,
        "head": result.head,
        "entries": result.checked.entries,
        "seats": [player.name for player in result.players],
        "check_words": list(result.check_words),
        "roles": [shown.get(card) for card in roles],
        "outcome": result.outcome,
        "culprit": result.culprit,
        "entry": result.entry,
        "chat": [[said.speaker.name, said.text] for said in result.chat],
    }
    if result.protocol == 1:
        return about
    summary = result.summary()
    return about | {
        "crossed": [said.crossed for said in result.chat],
        "gave_up": summary["gave_up"],
        "waiting_for": summary["waiting_for"],
        "roles_known": list(result.roles),
    }


async def resume(folder):
    """The seat of the folder's one unfinished game, which is against a bot and opens no socket."""
    (game,) = DataFolder(folder).unfinished()
    seat = await sit(Options(home=folder, save=game.path))
    await sees(seat, lambda snapshot: snapshot.view is not None)
    return seat


def about_seat(snapshot):
    return {
        "seats": [[player.name, player.fingerprint] for player in snapshot.players],
        "check_words": list(snapshot.check_words),
        "turn": snapshot.view.turn,
        "role": snapshot.view.role,
        "hand": sorted(card.name for card in snapshot.view.hand),
        "chat": [line.text for line in snapshot.chat],
    }


def about_past(folder):
    (game,) = DataFolder(folder).past()
    kept = ("table", "name", "outcome", "verdict", "role", "won")
    return {name: getattr(game, name) for name in kept} | {"log": game.log.name}

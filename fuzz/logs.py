"""`mantis verify`: the audit, and the text and the page that are made of its report."""

import json

from fuzz.splices import GAMES, LEFT_AT, TO_THE_END, Splice, game, giving_up, samples, signed_afresh
from mantis_p2p.protocol import records
from mantis_p2p.protocol.audit import NotALog, audit
from mantis_p2p.protocol.roster import Roster
from mantis_p2p.ui.report import page
from mantis_p2p.ui.wording.reveal import reveal
from mantis_p2p.ui.wording.verification import explain, player_names
from tests.protocol.table import log_of, records_of


def seeds() -> list[bytes]:
    found = []
    for number in range(GAMES):
        real = records_of(game(number).peers[0].log)
        splices = [Splice(number, at, TO_THE_END, [data]) for at, data in samples(number)]
        splices.append(Splice(number, 0, TO_THE_END, real[:3]))
        for some in (giving_up(number)[:2], giving_up(number)):
            splices.append(Splice(number, LEFT_AT, TO_THE_END, some))
        splices.append(Splice(number, 9, 10, real[9:10]))
        found += [*map(bytes, splices), log_of(real[:9], game(number).roster.version)]
    return found


def read(data: bytes) -> str:
    """A splice of a game's log, or else a file as it is."""
    if splice := Splice.read(data):
        real = records_of(game(splice.game).peers[0].log)
        items = [signed_afresh(item, splice.game) for item in splice.items]
        spliced = [*real[: splice.start], *items, *real[splice.stop :]]
        data = log_of(spliced, game(splice.game).roster.version)
    try:
        result = audit(data)
    except NotALog:
        return "refused"
    if result.culprit:
        assert splice, "a player is blamed for a file that nobody signed"
        honest = {each for number in range(GAMES) for each in records_of(game(number).peers[0].log)}
        forged = [item for item in items if item not in honest]
        roster = Roster.decode(records_of(data)[0])  # a splice may bring another game's
        culprit = [member.fingerprint for member in roster.members].index(
            result.players[result.culprit_seat].fingerprint
        )
        assert any(_author(item, roster) == culprit for item in forged), "a friend is blamed"
    "\n".join(explain(result)).encode()
    page(result).encode()
    json.dumps(result.summary())
    reveal(result, player_names(result))
    return result.verdict


def _author(data: bytes, roster: Roster) -> int | None:
    try:
        record = records.read(data, roster)
    except ValueError:
        return None
    return record.author if record else None

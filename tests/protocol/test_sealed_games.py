import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from mantis_p2p.protocol.audit import audit
from mantis_p2p.protocol.peer import Peer
from mantis_p2p.rules import Ask
from tests.needs import need, not_under_wine
from tests.protocol.simulation import Storm
from tests.protocol.table import GAMES, SMALL, Table, finished, ledger_steps, records_of


@pytest.mark.parametrize("game", GAMES, ids=str)
@pytest.mark.slow
def test_all_peers_end_with_one_head_and_the_verdict_of_the_audit(game):
    peers = finished(*game).peers
    result = audit(peers[0].log)
    assert result.verdict == "fair"
    assert result.outcome in ("witnesses", "assassin", "draw", "nobody")
    assert all(peer.result == result and peer.head.hex() == result.head for peer in peers)
    assert sorted(peer.seat for peer in peers) == list(range(len(peers)))
    assert len(result.check_words) == 5
    assert {peer.check_words for peer in peers} == {result.check_words}
    assert result.checked.shuffles_recomputed == result.checked.shuffle_proofs > 0
    assert result.checked.signatures == len(records_of(peers[0].log)) - 1


@pytest.mark.parametrize("game", GAMES, ids=str)
@pytest.mark.slow
def test_a_sealed_game_replayed_in_the_open_from_its_seeds_gives_the_same_states(game):
    peers = finished(*game).peers
    sealed = []
    for ledger in ledger_steps(peers[0].log):
        state = ledger.referee.state
        rests = state and (state.need is None or isinstance(state.need, Ask))
        if rests and state not in sealed[-1:]:
            sealed.append(state.copy())
    in_the_open = list(peers[0].result.record.steps())
    assert [step.state for step in in_the_open] == sealed
    assert all(in_the_open[-1].view(peer.seat) == peer.view for peer in peers)


@pytest.mark.slow
def test_these_games_use_every_kind_of_entry_and_remake_decks():
    reports = [finished(*game).peers[0].result for game in GAMES[2:]]
    kinds = Counter()
    for game in GAMES[2:]:
        *_, ledger = ledger_steps(finished(*game).peers[0].log)
        kinds.update(entry.kind for entry in ledger.entries)
    assert len(kinds) == 15
    happened = {happening.kind for result in reports for happening in result.state.happenings}
    assert {"reshuffle_events", "reshuffle_actions", "steal", "ally"} <= happened
    assert {"peek_hand", "peek_next", "peek_event"} <= happened


def test_a_spectator_catches_up_by_asking_and_sees_only_what_is_public():
    player = finished(2, 0, SMALL).peers[0]
    watcher = Peer(player.roster)
    player = Peer.restore(each.record for each in finished(2, 0, SMALL).stored[0])
    player.receive(watcher.status(), 0, "watcher")
    for send in player.drain():
        watcher.receive(send.data, 0)
    assert (watcher.head, watcher.result.verdict) == (player.head, "fair")
    assert (watcher.seat, watcher.view.seen, watcher.asked) == (None, {}, False)


@pytest.mark.parametrize("number", range(24))
@pytest.mark.slow
def test_the_honest_agree_through_drops_disorder_partitions_restarts_and_leaving(number):
    counts = Storm(number).run()
    assert counts["entries"]


def log_from(python, **environment):
    script = (
        "from tests.protocol.table import SMALL, finished\n"
        "print(finished(2, 0, SMALL).peers[0].log.hex())"
    )
    done = subprocess.run(
        [python, "-c", script],
        cwd=Path(__file__).parents[2],
        env=os.environ | environment,
        capture_output=True,
        check=True,
    )
    return bytes.fromhex(done.stdout.decode())


@pytest.mark.parametrize(("hash_seed", "locale"), [("1", "C"), ("2", "cs_CZ.UTF-8")])
@pytest.mark.slow
def test_the_bytes_of_a_game_depend_on_neither_hash_seed_nor_locale(hash_seed, locale):
    log = log_from(sys.executable, PYTHONHASHSEED=hash_seed, LC_ALL=locale, LANGUAGE=locale[:2])
    assert log == finished(2, 0, SMALL).peers[0].log


@not_under_wine("only one version of Python runs there")
@pytest.mark.slow
def test_the_bytes_of_a_game_are_the_same_on_another_python():
    other = os.environ.get("MANTIS_OTHER_PYTHON")
    need(other, "MANTIS_OTHER_PYTHON must name another Python with this package's dependencies")
    assert log_from(other) == finished(2, 0, SMALL).peers[0].log


def test_a_new_nonce_or_pack_makes_another_game():
    games = {Table(2, 0, SMALL).roster.game, Table(2, 1, SMALL).roster.game, Table(2).roster.game}
    assert len(games) == 3

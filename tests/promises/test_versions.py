"""A released laptop at our tables: however it is reached, the table plays protocol 1."""

import asyncio
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from mantis_p2p import join
from mantis_p2p.errors import SeatError
from tests.bots.authors import BRIEF, finish, mantis, result_of, start
from tests.session.seats import SHORT, SHORT_PACK, assert_fair, play, sees, told
from tests.vectors.open_table import SECOND

BOT = ("bot", "random", "--table", "kitchen", "--pack", SHORT, "--json")


def protocol_of(result):
    return int(Path(result["log"]).read_bytes().split(b"\n")[0].split()[-1])


def assert_one_fair_game(protocol, *processes):
    results = [process.finish() for process in processes]
    found = {(each["verdict"], each["head"], protocol_of(each)) for each in results}
    assert found == {("fair", results[0]["head"], protocol)}


@pytest.mark.parametrize("released_host", [2, 3], ids=["behind a relay", "as the relay"])
def test_a_table_of_three_with_one_released_laptop(lan, released, released_host):
    net = lan(3)
    net.isolate(1, 2)
    command = (*BOT, "--players", 3)
    ours = [net.start(host, *command) for host in {1, 2, 3} - {released_host}]
    assert_one_fair_game(1, *ours, net.spawn(released_host, *released.mantis, *command))


@pytest.mark.parametrize("dialler", ["released", "ours"])
def test_without_mdns_either_may_dial_the_other(lan, released, dialler):
    net = lan(2)
    net.nomdns(1)
    net.nomdns(2)
    listening, dialling = ("--port", 20417), ("--connect", f"{net.address(1)}:20417")
    hosts = [(1, *BOT, *listening), (2, *BOT, *dialling)]
    ours, (host, *words) = hosts if dialler == "released" else hosts[::-1]
    assert_one_fair_game(1, net.start(*ours), net.spawn(host, *released.mantis, *words))


def watch(released, table):
    # On Windows the release takes the null device for a terminal, and leaves at its end.
    words = ("watch", *table, "--name", "Old", "--plain")
    return start(*words, program=released.mantis, stdin=subprocess.PIPE)


async def test_a_released_spectator_cannot_lower_the_version_and_is_told_to_update(released, table):
    seat = {"table": table[1], "interface": table[3], "pack": SHORT_PACK}
    with watch(released, table) as spectator:
        async with join(name="Ann", **seat) as ann, join(name="Bob", **seat) as bob:
            await sees(ann, lambda snapshot: snapshot.watchers and len(snapshot.players) == 2)
            await asyncio.gather(*(play(each, lambda s: s.view) for each in (ann, bob)))
            assert not (await told(ann, "Old cannot watch")).older_protocol
            done = await asyncio.to_thread(finish, spectator)
    assert "has a newer mantis-p2p" in done.stdout + done.stderr
    assert "You should update" in done.stdout + done.stderr


async def test_protocol_1_serves_a_released_spectator(released, table):
    seat = {"table": table[1], "interface": table[3], "pack": SHORT_PACK}
    with watch(released, table) as spectator:
        async with join(name="Ann", protocol=1, **seat) as ann, join(name="Bob", **seat) as bob:
            await sees(bob, lambda snapshot: snapshot.watchers)
            ends = await asyncio.gather(play(ann), play(bob))
        done = await asyncio.to_thread(finish, spectator)
    assert [end.older_protocol for end in ends] == [1, 1]
    assert "Verdict: fair" in done.stdout


async def test_a_released_player_at_a_full_table_is_told_that_it_is_full(released, table):
    seat = {"table": table[1], "interface": table[3], "pack": SHORT_PACK}
    async with join(name="Ann", **seat) as ann, join(name="Bob", **seat) as bob:
        await asyncio.gather(*(play(each, lambda s: s.view) for each in (ann, bob)))
        done = await asyncio.to_thread(mantis, "bot", "random", *table, program=released.mantis)
    assert "is full" in done.stderr


@pytest.mark.parametrize("first", ["released", "ours"])
async def test_a_released_player_and_a_pack_that_needs_protocol_2_are_both_told(
    released, table, first
):
    seat = {"table": table[1], "interface": table[3]}
    command = ("bot", "random", *table, "--name", "Old")
    with ExitStack() as running:
        if first == "released":
            old = running.enter_context(start(*command, program=released.mantis))
            async with join(name="Cleo", players=3, **seat) as cleo:
                await sees(cleo, lambda snapshot: len(snapshot.players) == 2)
        async with join(name="Ann", pack=SECOND, **seat) as ann:
            if first == "ours":
                old = running.enter_context(start(*command, program=released.mantis))
            await told(ann, "Old cannot play these cards with an older mantis-p2p")
            done = await asyncio.to_thread(finish, old)
            async with join(name="Bob", **seat) as bob:
                ends = await asyncio.gather(play(ann), play(bob))
    assert "has a newer mantis-p2p" in done.stderr and "You should update" in done.stderr
    assert_fair(*ends)


async def test_protocol_1_and_a_pack_that_needs_protocol_2_are_both_told(table):
    seat = {"table": table[1], "interface": table[3]}
    with pytest.raises(SeatError, match="These cards need protocol 2"):
        async with join(name="Ann", pack=SECOND, protocol=1, **seat):
            pass
    async with join(name="Ann", pack=SECOND, **seat) as ann:
        command = ("bot", "random", *table, "--name", "Bob", "--protocol", "1")
        done = await asyncio.to_thread(mantis, *command)
        await told(ann, "Bob offers too old a protocol for these cards")
    assert "Ann brought cards that need protocol 2" in done.stderr


async def test_the_release_takes_our_quit_and_reads_the_log_of_it(released, table):
    with start("bot", "random", *table, "--pack", BRIEF, "--json", program=released.mantis) as old:
        async with join(name="Ann", table=table[1], interface=table[3]) as ann:
            await play(ann, lambda snapshot: snapshot.view and snapshot.asked)
            await ann.give_up()
        assert finish(old).returncode == 3
    checked = mantis("verify", ann.snapshot.result.log, "--json", program=released.mantis)
    assert "Ann gave up" in checked.stdout and checked.returncode == 3


def test_the_release_asks_for_an_update_to_check_a_log_of_protocol_2(released, table):
    with start("bot", "random", *table, "--pack", BRIEF, "--json") as other:
        result = result_of(mantis("bot", "random", *table, "--name", "Bob", "--json"))
        assert result_of(finish(other))["protocol"] == protocol_of(result) == 2
    assert "Update this program" in mantis("verify", result["log"], program=released.mantis).stderr

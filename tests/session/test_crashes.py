"""Real processes, really killed, and a disk that is really full."""

import signal
from pathlib import Path

import pytest

from mantis_p2p import verify
from tests.lan import until
from tests.session.laptops import MID_GAME, Laptop, finish, hold, mid_game
from tests.session.seats import SHORT
from tests.session.test_games import BOT, assert_one_fair_game


def save_of(net, host):
    (save,) = net.home(host).glob("saves/*.save")
    return save


def what_is_held(laptop):
    now = laptop.now
    return now.hand, now.role, now.chat, now.check_words, now.players, laptop.head


def test_a_seat_killed_between_writing_and_sending_each_kind_of_entry_still_finishes(lan):
    net = lan(2)
    deaths = net.folder / "deaths"
    deaths.touch()
    ann, bob = Laptop(net, 1, stay=True), Laptop(net, 2, deaths=deaths)
    seen = []
    while bob.process.ends() == -signal.SIGKILL:
        seen += bob.history
        bob.start()
    finish(ann, bob)
    kinds = set(deaths.read_text(encoding="ascii").split())
    assert kinds >= {"agree", "commit", "opening", "shuffle", "show", "choice", "reveal", "seed"}
    assert len({tuple(s.check_words) for s in seen + ann.history if s.check_words}) == 1
    assert {s.role for s in seen if s.role} == {bob.now.role}


def test_a_seat_killed_in_the_lobby_is_freed_and_taken_again(lan):
    net = lan(3)
    ann, bob = (Laptop(net, host, players=3) for host in (1, 2))
    before = ann.sees(lambda s: len(s.players) == 2)
    bob.process.crash()
    ann.sees(lambda s: s.players == ["Ann"], after=before.at)
    bob.start()
    finish(ann, bob, Laptop(net, 3))
    assert set(before.fingerprints) < set(ann.now.fingerprints)


def test_all_killed_at_once_come_back_with_the_same_hand_chat_and_head(lan):
    net = lan(3)
    laptops = mid_game(net, 3, code="lamp")
    for count, laptop in enumerate(laptops, 1):
        laptop.tell(f"say line {count}")
        for other in laptops:
            other.sees(lambda s, count=count: len(s.chat) == count)
    before = [what_is_held(laptop) for laptop in laptops]
    for laptop in laptops:
        laptop.process.crash()

    # One was half-way through a record of its own, and one lost the end of another's.
    whole = save_of(net, 1).read_bytes()
    save_of(net, 1).write_bytes(whole + whole[whole.rindex(b"\xffrec") : -20])
    save_of(net, 2).write_bytes(save_of(net, 2).read_bytes()[:-7])
    laptops[0].start()
    alone = laptops[0].sees(lambda s: True)
    assert (alone.hand, alone.chat) == (before[0][0], before[0][2])
    assert sorted(alone.away) == ["Bob", "Cy"]
    for laptop in laptops[1:]:
        laptop.start()
    hold(*laptops)
    laptops[1].sees(lambda s: len(s.chat) == 3)
    assert [what_is_held(laptop) for laptop in laptops] == before
    finish(*laptops)


def test_the_same_bot_command_resumes_its_game_and_its_log(lan):
    net = lan(2)
    log = net.folder / "game.mantis"
    ann = Laptop(net, 1, hold=MID_GAME)
    command = (*BOT, "--log", log, "--pack", SHORT)
    bot = net.start(2, *command)
    hold(ann)
    unfinished = until(lambda: (result := verify(log)).head == ann.head and result)
    assert unfinished.verdict == "unfinished"
    bot.crash()
    ann.sees(lambda s: s.away == ["random"], latest=True)
    bot = net.start(2, *command)
    finish(ann)
    result = bot.finish()
    assert "Resuming" in bot.err
    assert (result["game"], result["log"]) == (unfinished.game, str(log))
    assert log.read_bytes() == ann.log.read_bytes()


def test_two_bots_of_one_name_share_a_laptop_and_a_data_folder(lan):
    net = lan(1)
    bots = [net.start(1, *BOT, "--pack", SHORT) for _seat in range(2)]
    results = [bot.finish() for bot in bots]
    assert_one_fair_game(results)
    assert results[0]["log"] != results[1]["log"]


def test_a_full_disk_pauses_the_game_with_a_message_until_there_is_room(lan):
    net = lan(2)
    home = net.home(2)
    home.mkdir()
    script = f'mount -t tmpfs -o size=1m none {home}; exec "$@"'
    ann = Laptop(net, 1, hold=MID_GAME)
    bob = Laptop(net, 2, hold=MID_GAME, wrapper=("unshare", "--mount", "sh", "-ec", script, "-"))
    hold(ann, bob)
    filler = Path(f"/proc/{bob.process.pid}/root{home}/filler")
    with pytest.raises(OSError, match="No space left"):
        filler.write_bytes(bytes(2 << 20))
    ann.tell("go")
    bob.tell("go")
    bob.told("paused because it cannot be saved: No space left on device")

    # What could not be saved has not been sent, and the links are kept up meanwhile.
    ann.tell("say still there?")
    waiting = ann.sees(lambda s: s.chat)
    assert not (waiting.verdict or waiting.away or bob.now.verdict or bob.now.chat)
    filler.unlink()
    finish(ann, bob)
    assert (bob.now.notices, bob.now.chat) == ("", ["Ann: still there?"])


def test_a_disk_with_room_for_the_save_but_not_the_log_still_gives_everyone_a_fair_game(lan):
    net = lan(2)
    (logs := net.home(2) / "logs").mkdir(parents=True)
    script = f'mount -t tmpfs -o size=16k none {logs}; exec "$@"'
    bob = Laptop(net, 2, wrapper=("unshare", "--mount", "sh", "-ec", script, "-"))
    finish(Laptop(net, 1), bob)
    assert "The log cannot be kept in the data folder: No space left" in bob.now.notices


def test_a_player_killed_after_the_end_gets_a_new_game_from_the_same_command(lan):
    net = lan(2)
    ann, bob = (Laptop(net, host, stay=True) for host in (1, 2))
    finish(ann, bob)
    first = ann.now.check_words
    for laptop in (ann, bob):
        laptop.process.crash()
        laptop.start()
    finish(ann, bob)
    assert ann.now.check_words != first

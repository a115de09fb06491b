from mantis_p2p.protocol.logfile import Writer
from mantis_p2p.protocol.versions import NEWEST
from mantis_p2p.storage.log_copy import LogCopy


def log_of(*records):
    return Writer(NEWEST, records)


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.mantis")}


def test_each_new_game_takes_the_name_and_every_earlier_log_is_kept(tmp_path):
    logs = [log_of(b"roster %d" % number, b"entry") for number in range(3)]
    for log in logs:
        copy = LogCopy(tmp_path / "game.mantis")
        copy.update(log)
    names = ["game-earlier.mantis", "game-earlier-2.mantis", "game.mantis"]
    assert files_in(tmp_path) == dict(zip(names, [log.data for log in logs], strict=True))
    assert copy.earlier.name == names[1]


def test_a_resumed_game_goes_on_in_its_own_log(tmp_path):
    for log in (log_of(b"roster", b"one", b"unsaved"), log_of(b"roster", b"one", b"two")):
        LogCopy(tmp_path / "game.mantis").update(log)
    assert files_in(tmp_path) == {"game.mantis": log.data}


def test_a_game_that_was_backed_out_of_leaves_no_log_behind(tmp_path):
    copy = LogCopy(tmp_path / "game.mantis")
    for log in (log_of(b"first roster"), log_of(b"second roster")):
        copy.update(log)
    assert files_in(tmp_path) == {"game.mantis": log.data}


def test_two_games_at_once_do_not_write_over_each_other(tmp_path):
    first, second = log_of(b"roster"), log_of(b"another roster")
    copies = [LogCopy(tmp_path / "game.mantis") for _game in range(2)]
    copies[0].update(first)
    copies[1].update(second)
    first.append(b"entry")
    copies[0].update(first)
    assert copies[0].problem == "it now holds another game"
    assert files_in(tmp_path)["game.mantis"] == second.data

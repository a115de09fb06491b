"""Make a set of test vectors and sample files: `python -m scripts.make_vectors FOLDER`.

Run it once for each new version of the protocol. A set that has been released is never made again.
"""

import asyncio
import json
import shutil
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from mantis_p2p.session.network_seat import sit
from mantis_p2p.session.options import Options
from scripts.vector_cases import LAYERS
from tests.protocol.cheater import game_with
from tests.protocol.plots import CHEATS
from tests.protocol.table import SMALL, Table, finished, log_of, records_of
from tests.rules.playing import random_move
from tests.session.seats import play_all, sees
from tests.vectors import files
from tests.vectors.answers import answer

WIDTH = 100


def sample_logs():
    yield "two-players", finished(2, 0, SMALL).peers[0].log
    yield "three-players", _with_crossed_chat().peers[0].log
    for name, trick in (
        ("cheated-backdated-line", "date_a_line_before_its_own_last_entry"),
        ("cheated-early-seed", "give_up_with_another_seed"),
        ("cheated-salt", "pad_the_salt_of_its_seed"),
    ):
        cheat = CHEATS[trick]
        _cheater, honest = game_with(cheat.trick, cheat.players, cheat.together)
        yield name, honest[0].log
    signed = records_of(finished(2, 0, SMALL).peers[0].log)
    yield "unfinished-close", log_of(signed[:-1])
    table = Table(2, 1, SMALL)
    table.play(until=lambda: table.peers[0].view.turn == 2)
    table.peers[1].give_up()
    yield "unfinished-vanished", table.peers[1].log
    table.deliver()
    yield "unfinished-quit", table.peers[0].log
    line = next(at for at, data in enumerate(signed) if b"Trust me" in data)
    signed[line : line + 2] = signed[line + 1], signed[line]
    yield "damaged-moved-line", log_of(signed)


def _with_crossed_chat():
    table = Table(3, 1, SMALL)
    table.deliver()
    table.peers[2].say("Who is with me?", 0)
    table.deliver()
    for peer, text in zip(table.peers, ("I am.", "So am I."), strict=False):
        peer.say(text, 0)
    return table.play()


async def sample_home(folder):
    """One game against a bot played out, and another left in its third turn."""
    options = Options(name="Žofie", bots=("random",), pack=SMALL, home=folder)
    mine = await sit(options)
    await play_all(mine)
    await mine.leave()
    mine = await sit(options)
    await play_all(mine, until=lambda snapshot: snapshot.view is not None)
    mine.say("Back in a minute.")
    rng, seats = Random(0), (mine, mine.bots[0].sitting)
    while mine.snapshot.view.turn < 3:
        await asyncio.sleep(0.01)
        for seat in seats:
            if seat.snapshot.asked:
                seat.submit(random_move(seat.snapshot.view, rng))
    await sees(mine, lambda snapshot: snapshot.chat)
    await mine.leave()
    mine = await files.resume(folder)
    seat = files.about_seat(mine.snapshot)
    await mine.leave()
    return {"save": seat, "past": files.about_past(folder)}


def spelled(value, indent=""):
    """JSON with whatever is short, or a list of numbers, on one line."""
    line = json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    if len(line) + len(indent) <= WIDTH or not isinstance(value, dict | list):
        return line
    if isinstance(value, dict):
        items = [f"{inner}{json.dumps(key)}: {spelled(each, inner)}" for key, each in value.items()]
        return "{\n" + ",\n".join(items) + f"\n{indent}}}"
    if "{" not in line and len(indent) >= 6:
        return line
    return "[\n" + ",\n".join(inner + spelled(each, inner) for each in value) + f"\n{indent}]"


def main(folder):
    folder.mkdir(parents=True)

    def write(name, value):
        (folder / f"{name}.json").write_bytes(spelled(value).encode() + b"\n")

    for layer in LAYERS:
        write(layer.__name__, [case | {"gives": answer(case)} for case in layer()])
    about = {}
    for name, log in sample_logs():
        (folder / f"{name}.mantis").write_bytes(log)
        about[f"{name}.mantis"] = files.about_log(log)
    write("logs", about)
    with TemporaryDirectory() as scratch:
        write("home", asyncio.run(sample_home(Path(scratch))))
        shutil.copytree(scratch, folder / "home", ignore=shutil.ignore_patterns("*lock"))


if __name__ == "__main__":
    if len(sys.argv) != 2 or Path(sys.argv[1]).exists():
        sys.exit("Name one folder, which must not exist yet.")
    main(Path(sys.argv[1]))

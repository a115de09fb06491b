"""A built-in bot's suspicions, worked out again from what its seat saw and heard."""

from collections import deque
from collections.abc import Collection, Iterable, Sequence

from mantis_p2p.bots.builtin.deduction import Deduction
from mantis_p2p.bots.builtin.experience import experience
from mantis_p2p.bots.builtin.suspicion import Suspicion
from mantis_p2p.bots.builtin.talk.free_text import understand
from mantis_p2p.bots.builtin.talk.opinions import reasons
from mantis_p2p.bots.builtin.talk.testimony import Testimony
from mantis_p2p.rules import HappeningKind, Record
from mantis_p2p.seat import Result
from mantis_p2p.talk import StatementKind, parse
from mantis_p2p.talk.bot_names import built_in_called
from mantis_p2p.talk.suspicions import Suspected


def suspicions(result: Result) -> dict[int, list[Suspected]]:
    """For the seat of each built-in bot. Empty unless the game has given up all its secrets."""
    if result.record is None:
        return {}
    seats = {player.fingerprint: seat for seat, player in enumerate(result.players)}
    chat = [
        (place, seats[line.speaker.fingerprint], line.text)
        for place, line in zip(result.chat_places, result.chat, strict=False)
        if line.speaker.fingerprint in seats
    ]
    names = [player.name for player in result.players]
    people = {seat for seat, player in enumerate(result.players) if not player.is_bot}
    return {
        seat: suspicion_by_turn(result.record, seat, chat, names, people, kind)
        for seat, player in enumerate(result.players)
        if player.is_bot and (kind := built_in_called(player.name))
    }


def suspicion_by_turn(
    record: Record,
    seat: int,
    chat: Iterable[tuple[int, int, str]] = (),
    names: Sequence[str] = (),
    people: Collection[int] = (),
    kind: str = "steady",
) -> list[Suspected]:
    """Each line of `chat` is the happenings that its speaker had seen, their seat and the text."""
    reading = (Deduction if kind == "detective" else Suspicion)(record.players, experience().clues)
    testimony, unheard = Testimony(seat, reading), deque(sorted(chat, key=lambda line: line[0]))
    found: list[Suspected] = []
    counted = 0

    def end_turn(turn: int) -> None:
        nonlocal counted
        for about, chance in enumerate(reading.chances(seat)):
            if about != seat and turn:
                both = [tuple(reasons(reading, about, side, counted)) for side in (True, False)]
                found.append(Suspected(turn, about, chance, *both))
        counted = len(reading.clues or ())

    turn = 0
    for game in record.steps():
        view = game.view(seat)
        for place in range(reading.read, len(view.happenings)):
            if view.happenings[place].kind == HappeningKind.TURN:
                reading.update(view, until=place)
                testimony.settle(view)
                end_turn(turn)
                turn = view.happenings[place].amount
        reading.update(view)
        testimony.settle(view)
        while unheard and unheard[0][0] <= len(view.happenings):
            _place, speaker, text = unheard.popleft()
            if statement := parse(text, view):
                if speaker != seat or statement.kind == StatementKind.ASK_WAIT:
                    testimony.hear(view, speaker, statement)
            elif speaker in people:
                for meant in understand(text, view, speaker, names):
                    testimony.allow_for(view, speaker, meant)
    end_turn(turn)
    return found

"""Several logs taken together: their verdicts, and each player's luck over them all."""

from collections import Counter
from collections.abc import Iterator
from gettext import gettext as _
from gettext import ngettext
from typing import NamedTuple

from mantis_p2p.rules import Pack
from mantis_p2p.rules.luck import TOPICS, Draws, draws_in
from mantis_p2p.seat import Player, Result
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording import luck
from mantis_p2p.ui.wording.custom_packs import is_custom, pack_title
from mantis_p2p.ui.wording.luck import Comparison
from mantis_p2p.ui.wording.verdicts import verdict_name
from mantis_p2p.ui.wording.verification import on_one_laptop, one_laptop, player_names


class Listed(NamedTuple):
    """The little that is kept of a log, so that a folder of any size fits in memory."""

    file: str
    game: str
    verdict: str
    names: list[str]
    check_words: tuple[str, ...]
    outcome: str | None
    notes: list[str]


class Series:
    def __init__(self) -> None:
        self.listed: list[Listed] = []
        self.custom_packs: dict[Pack, None] = {}
        self._games: dict[str, tuple[int, list[tuple[Player, Draws]]]] = {}
        self._with_custom_pack = self._on_one_laptop = 0

    def add(self, result: Result) -> Listed:
        notes = [] if result.verdict == "fair" else [sanitize(result.reason)]
        if (pack := result.pack) and is_custom(pack):
            self.custom_packs[pack] = None
            self._with_custom_pack += 1
            notes.append(_("Cards: {pack}").format(pack=pack_title(pack)))
        if on_one_laptop(result):
            self._on_one_laptop += 1
            notes.append(one_laptop())
        # Each player has a copy of a game's log. It counts once, by the copy that goes farthest.
        if (record := result.record) and len(record.moves) > self._games.get(result.game, (-1,))[0]:
            seats = list(zip(result.players, draws_in(record.last()), strict=True))
            self._games[result.game] = len(record.moves), seats
        file, names = sanitize(str(result.log)), player_names(result)
        self.listed.append(
            Listed(
                file, result.game, result.verdict, names, result.check_words, result.outcome, notes
            )
        )
        return self.listed[-1]

    def luck(self) -> dict[Player, list[Comparison]]:
        """Players are known by their keys, under their last name, and the keenest comes first."""
        players: dict[str, Player] = {}
        draws: dict[str, Draws] = {}
        for _moves, seats in self._games.values():
            for player, drawn in seats:
                players[player.fingerprint] = player
                so_far = draws.setdefault(player.fingerprint, {topic: [] for topic in TOPICS})
                for topic in TOPICS:
                    so_far[topic] += drawn[topic]
        keys = sorted(players, key=lambda key: -len(draws[key]["role"]))
        return {players[key]: luck.comparisons(draws[key]) for key in keys}

    def counted(self) -> str:
        """Which of the logs the luck is taken from."""
        n = len(self._games)
        sentences = [ngettext("Over {n} game.", "Over {n} games.", n).format(n=n)]
        if left := len({each.game or each.file for each in self.listed} - self._games.keys()):
            words = ngettext(
                "{n} more game keeps its cards sealed, and is left out.",
                "{n} more games keep their cards sealed, and are left out.",
                left,
            )
            sentences.append(words.format(n=left))
        return " ".join([*sentences, _("Whoever picks the logs can pick the luck.")])

    def totals(self) -> str:
        verdicts, n = Counter(each.verdict for each in self.listed), len(self.listed)
        counts = ", ".join(f"{verdict_name(each)}: {count}" for each, count in verdicts.items())
        words = ngettext("{n} log checked ({counts}).", "{n} logs checked ({counts}).", n)
        return words.format(n=n, counts=counts)

    def caveats(self) -> Iterator[str]:
        if n := self._with_custom_pack:
            yield _("Played with a custom pack, not the standard cards: {n}.").format(n=n)
        if n := self._on_one_laptop:
            yield _("Played on one laptop, which could have chosen the deal: {n}.").format(n=n)


def listed_lines(listed: Listed) -> Iterator[str]:
    """The verdict comes first, so that no file's name can pose as one."""
    yield f"{verdict_name(listed.verdict):11} {listed.file}"
    yield from (f"    {note}" for note in listed.notes)


def closing_lines(series: Series) -> Iterator[str]:
    if found := series.luck():
        yield ""
        yield luck.luck_title()
        yield "  " + series.counted()
        names = [f"{player.fingerprint}  {sanitize(player.name)}" for player in found]
        yield from luck.luck_lines(names, list(found.values()))
    yield ""
    yield series.totals()
    yield from (f"  {caveat}" for caveat in series.caveats())

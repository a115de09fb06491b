"""Before the deal: who is at the table, and whether we agree to play with them."""

from gettext import gettext as _

from mantis_p2p.seat import Phase, Player, Snapshot
from mantis_p2p.ui.frontend import TableContext
from mantis_p2p.ui.fullscreen.help import Help
from mantis_p2p.ui.fullscreen.lines import Line, Span, clickable, fit, paragraph, rule
from mantis_p2p.ui.fullscreen.menus import menu_width, under_the_banner
from mantis_p2p.ui.fullscreen.pager import Reader
from mantis_p2p.ui.fullscreen.screen import Key
from mantis_p2p.ui.fullscreen.seat_screen import SeatScreen
from mantis_p2p.ui.text import sanitize, width
from mantis_p2p.ui.wording import players
from mantis_p2p.ui.wording.custom_packs import changed_cards


class Gathering(SeatScreen):
    def __init__(self, context: TableContext) -> None:
        super().__init__(context)
        self._refusal = ""
        self._must_agree = False

    def changed(self, snapshot: Snapshot) -> None:
        if snapshot.phase not in (Phase.GATHERING, Phase.CONFIRMING):
            self.close(None)
        had_to, self._must_agree = self._must_agree, players.owes_agreement(snapshot)
        if self._must_agree and self.context.needs_no_asking(snapshot):
            self.context.seat.confirm()
        elif self._must_agree and not had_to:
            self.app.ring()

    def step(self) -> str:
        return _("Gathering")

    def keys(self) -> list[Key]:
        keys = []
        if players.owes_agreement(self.snapshot):
            keys.append(Key(("enter", "1"), "Enter", _("agree"), self.context.seat.confirm))
        elif self._can_seat_a_bot:
            keys.append(Key(("b",), "B", _("seat a bot"), self._seat_a_bot))
        if self.snapshot.custom_pack:
            keys.append(Key(("c",), "C", _("what changes"), self._show_changes))
        pack = self.snapshot.pack
        rules = Key(("?",), "?", _("help"), lambda: self.start(self.app.show(Help(pack))))
        return [*keys, rules, *self.leaving_keys()]

    def draw(self, width: int, height: int) -> list[Line]:
        snapshot, columns = self.snapshot, menu_width(width)
        title = _("Table: {table}").format(table=players.table_title(snapshot))
        body = [rule([Span(title, "strong")] if snapshot.table else [], columns)]
        body += [*self._seats(columns), []]
        for sentences, style in (
            ([self.context.score.sentence(), *players.watchers(snapshot)], "dim"),
            (players.custom_pack(snapshot), "secret bold"),
            (players.older_protocol(snapshot), "secret"),
            ([players.gathering(snapshot, self.context.watching)], "accent"),
        ):
            body += [row for sentence in sentences for row in paragraph(sentence, columns, style)]
        if players.owes_agreement(snapshot):
            button = [Span("►", "accent"), Span(f" {players.agreement(snapshot)} ", "cursor")]
            body.append(clickable(button, self.context.seat.confirm))
        elif self._can_seat_a_bot:
            invitation = _("Friends on this network run mantis, and pick this table.")
            body += paragraph(invitation, columns, "dim")
            body.append(
                clickable([Span("B ", "accent bold"), Span(_("Seat a bot"))], self._seat_a_bot)
            )
        for sentence in filter(None, [self._refusal, *players.troubles(snapshot)]):
            body += [[], *paragraph(sentence, columns, "danger")]
        return under_the_banner(self, body, width, height)

    @property
    def _can_seat_a_bot(self) -> bool:
        return bool(self.context.add_bot) and self.snapshot.phase is Phase.GATHERING

    def _seats(self, columns: int) -> list[Line]:
        seated = self.snapshot.players
        names = players.table_names(seated, max(12, columns - 54))
        name_width = max(map(width, names), default=0) + 2
        lines = [
            _seat(player, name, name_width) for player, name in zip(seated, names, strict=True)
        ]
        empty = [Span("○ " + _("an empty seat"), "faint")]
        return lines + [empty] * (self.snapshot.seats - len(seated))

    def _show_changes(self) -> None:
        if pack := self.snapshot.pack:
            title = _("How the cards differ from the standard pack")
            self.start(self.app.show(Reader(title, changed_cards(pack))))

    def _seat_a_bot(self) -> None:
        async def seat() -> None:
            try:
                if self.context.add_bot:
                    await self.context.add_bot()
            except ValueError as refusal:
                self._refusal = sanitize(str(refusal))

        self.start(seat())


def _seat(player: Player, name: str, name_width: int) -> Line:
    facts = [players.about(player), _("agrees") if player.ready and not player.run_by else ""]
    return [
        Span("√ ", "good bold") if player.ready else Span("● ", "accent"),
        *fit([Span(name, "strong")], name_width),
        Span(player.fingerprint + "  ", "dim"),
        Span(", ".join(filter(None, facts))),
    ]

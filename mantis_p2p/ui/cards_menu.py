"""Choosing the cards of a new game: a pack, and any modules to add to it."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from gettext import gettext as _
from pathlib import Path
from typing import Protocol

from mantis_p2p.errors import PackError
from mantis_p2p.rules import Pack, default_pack
from mantis_p2p.rules.packs.builtin_modules import builtin_modules, modules_of
from mantis_p2p.rules.packs.reading import load_pack
from mantis_p2p.ui.frontend import Frontend, Item, Menu
from mantis_p2p.ui.text import clip, sanitize

_LONGEST_PATH = 1000
_Change = Callable[[], Awaitable[None]]


class PackFiles(Protocol):
    def pack_files(self) -> Sequence[Path]:
        """Files that may be packs."""

    def remember_pack(self, path: Path) -> None: ...


class CardsMenu:
    def __init__(self, frontend: Frontend, files: PackFiles, pack: Pack | None) -> None:
        self._frontend, self._files = frontend, files
        self.pack = pack or default_pack()
        self._modules = modules_of(pack) if pack else ()
        self._base = default_pack() if self._modules else self.pack
        self._packs: dict[Pack, Path | None] = dict.fromkeys((default_pack(), self._base))

    @property
    def name(self) -> str:
        modules = [_(builtin_modules()[word].name) for word in self._modules]
        return " + ".join([_pack_name(self._base), *modules])

    async def run(self) -> None:
        await asyncio.to_thread(self._find_packs)
        while change := await self._frontend.choose(self._menu()):
            try:
                await change()
            except PackError as error:
                await self._frontend.tell([str(error)])

    def _find_packs(self) -> None:
        for path in self._files.pack_files():
            with suppress(PackError):
                self._packs.setdefault(load_pack(path), path)

    def _menu(self) -> Menu[_Change]:
        items: list[Item[_Change]] = []
        for pack, path in self._packs.items():
            label = f"({'x' if pack == self._base else ' '}) {_pack_name(pack)}"
            take = partial(self._take, pack, self._modules)
            items.append(Item(label, take, sanitize(path.name) if path else ""))
        items.append(Item(_("Another file…"), self._ask_for_file))
        for n, (word, module) in enumerate(builtin_modules().items()):
            label = f"[{'x' if word in self._modules else ' '}] {_(module.name)}"
            toggled = tuple(sorted({*self._modules} ^ {word}))
            about = _(module.description) if module.description else ""
            heading = "" if n else _("Modules to add")
            items.append(Item(label, partial(self._take, self._base, toggled), about, heading))
        note = _("To make a pack of your own, edit what this writes: mantis cards --export my.toml")
        return Menu(_("Cards: {pack}").format(pack=self.name), items, [note])

    async def _take(self, base: Pack, modules: tuple[str, ...]) -> None:
        self.pack = load_pack(base, modules)
        self._base, self._modules = base, modules
        if path := self._packs[base]:
            self._files.remember_pack(path)

    async def _ask_for_file(self) -> None:
        typed = await self._frontend.ask(_("Where is the pack's file?"), limit=_LONGEST_PATH)
        if typed := (typed or "").strip().strip("\"'"):  # a terminal quotes a dropped file
            path = Path(typed)
            with suppress(RuntimeError):
                path = path.expanduser()
            pack = load_pack(path)
            self._packs[pack] = path
            await self._take(pack, self._modules)


def _pack_name(pack: Pack) -> str:
    """Any pack may call itself the standard one, so the others are quoted."""
    return _("Standard") if pack == default_pack() else f"“{clip(sanitize(pack.name), 24)}”"

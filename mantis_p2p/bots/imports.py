"""Each bot gets the modules of its own folder, even if another's has some of the same name.

Python has one `sys.modules` and one `sys.path`. While a bot is loaded, and while the runner calls
it, only its folder has its part of both in place. At other times all the folders have, and the
first to have a name keeps it: the bots of a script's table run at once, and cannot take turns.
Installed packages come first, and are shared.
"""

from __future__ import annotations

import importlib
import os
import pkgutil
import sys
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

_INSTALLED_IN = {"site-packages", "dist-packages"}
_NEVER_HIDDEN = ("__main__", "mantis_p2p")

_lock = threading.RLock()
_folders: dict[str, _Folder] = {}
_in_place: list[_Folder] = []
_chosen: str | None = None


class _Folder:
    def __init__(self, path: str) -> None:
        self.path = path
        self.names: set[str] = set()
        """The modules that were found here."""
        self.clashes: set[str] = set()
        """Names in this folder that the program around us has imported from somewhere else."""
        self._entries: list[str] = []
        """What we and its bots have added to `sys.path`."""
        self._path_before_loading: Counter[str] | None = None
        self._places: list[tuple[int, str]] = []
        self._modules: dict[str, ModuleType] = {}
        self._hidden: dict[str, ModuleType] = {}
        self._taken: set[str] = set()
        """Names under which somebody else's module is in place."""

    def enter(self, alone: bool) -> None:
        self._hidden = {}
        if alone and self.clashes:
            hidden = [name for name in list(sys.modules) if _top(name) in self.clashes]
            self._hidden = {name: sys.modules.pop(name) for name in hidden}
        self._taken = {name for name in self.names if name in sys.modules}
        for name, module in self._modules.items():
            if _top(name) not in self._taken:
                sys.modules[name] = module
        for index, entry in reversed(self._places):
            sys.path.insert(index, entry)

    def leave(self) -> None:
        for name in list(self.names):
            if name in sys.modules and _top(name) not in self._taken:
                self._modules[name] = sys.modules.pop(name)
        sys.modules.update(self._hidden)
        self._places = []
        for entry in self._own_entries():
            if entry in sys.path:
                self._places.append((sys.path.index(entry), entry))
                sys.path.remove(entry)

    def find_clashes(self) -> None:
        """Call it while no folder is in place."""
        for _finder, name, _is_package in pkgutil.iter_modules([self.path]):
            theirs = getattr(sys.modules.get(name), "__spec__", None)
            if theirs and name not in _NEVER_HIDDEN and not _is_installed(theirs):
                ours = PathFinder.find_spec(name, [self.path])
                if ours and os.path.realpath(_place(ours)) != os.path.realpath(_place(theirs)):
                    self.clashes.add(name)

    @contextmanager
    def loading(self) -> Iterator[None]:
        """Whatever is added to `sys.path` meanwhile is this folder's."""
        if self._path_before_loading is not None:  # a bot is loading its neighbour
            yield
            return
        self._path_before_loading = Counter(sys.path)
        if self.path not in sys.path:
            sys.path.append(self.path)
        try:
            yield
        finally:
            self._entries, self._path_before_loading = self._own_entries(), None

    def find(self, name: str) -> ModuleSpec | None:
        """Alone, it goes before the working folder and PYTHONPATH, with their other versions."""
        own = {self.path, *self._own_entries()}
        spec = PathFinder.find_spec(name, [entry for entry in sys.path if entry in own])
        usual = spec and PathFinder.find_spec(name)
        if not spec or not usual or _is_installed(usual) or (usual.origin and not spec.origin):
            return None
        if len(_in_place) > 1 and _place(spec) != _place(usual):
            return None
        if not spec.origin:  # a package with no __init__.py, which would search sys.path anew
            others = usual.submodule_search_locations or ()
            places = [*(spec.submodule_search_locations or ()), *others]
            spec.submodule_search_locations = list(dict.fromkeys(places))
        self.names.add(name)
        return spec

    def note_submodule(self, name: str) -> None:
        if _top(name) in self.names - self._taken:
            self.names.add(name)

    def _own_entries(self) -> list[str]:
        if self._path_before_loading is None:
            return self._entries
        added = (Counter(sys.path) - self._path_before_loading).elements()
        return self._entries + [e for e in added if _INSTALLED_IN.isdisjoint(Path(e).parts)]


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        for folder in _in_place:
            if path is not None:
                folder.note_submodule(name)
            elif spec := folder.find(name):
                return spec
        return None


def switch_to(path: str | None) -> None:
    """Leave only this folder's modules in place, or with None those of all."""
    if path != _chosen:
        with _lock:
            _choose(path)


def current() -> str | None:
    return _chosen


@contextmanager
def loading_from(path: str) -> Iterator[None]:
    with _lock:
        before = current()
        if _Finder not in sys.meta_path:
            sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder)
        if path not in _folders:
            _put_in_place([])
            _folders[path] = _Folder(path)
            _folders[path].find_clashes()
        _choose(path)
        try:
            with _folders[path].loading():
                yield
        finally:
            _choose(before)


def forget() -> None:
    """Let the next bots read their modules from the disk again."""
    with _lock:
        _folders.clear()
        _choose(None)
        importlib.invalidate_caches()


def _choose(path: str | None) -> None:
    global _chosen
    _chosen = path
    _put_in_place([_folders[path]] if path in _folders else list(_folders.values()))


def _put_in_place(folders: list[_Folder]) -> None:
    global _in_place
    if folders != _in_place:
        for folder in reversed(_in_place):
            folder.leave()
        for folder in folders:
            folder.enter(alone=len(folders) == 1)
        _in_place = folders


def _top(name: str) -> str:
    return name.partition(".")[0]


def _place(spec: ModuleSpec) -> str:
    return spec.origin or next(iter(spec.submodule_search_locations or ()), "")


def _is_installed(spec: ModuleSpec) -> bool:
    is_package = not _INSTALLED_IN.isdisjoint(Path(_place(spec)).parts)
    return is_package or spec.name in sys.stdlib_module_names

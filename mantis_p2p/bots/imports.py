"""Each bot gets the modules of its own folder, even if another's has some of the same name.

Python has one `sys.modules` and one `sys.path`. One folder at a time has its part of both in place,
and we switch before a bot is loaded or called. Installed packages come first, and are shared.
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
_current: _Folder | None = None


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

    def enter(self) -> None:
        if self.clashes:
            hidden = [name for name in list(sys.modules) if _top(name) in self.clashes]
            self._hidden = {name: sys.modules.pop(name) for name in hidden}
        sys.modules.update(self._modules)
        for index, entry in reversed(self._places):
            sys.path.insert(index, entry)

    def leave(self) -> None:
        self._modules = {name: sys.modules.pop(name) for name in self.names if name in sys.modules}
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
        """Ahead of the working folder and PYTHONPATH, which may hold another version's."""
        own = {self.path, *self._own_entries()}
        spec = PathFinder.find_spec(name, [entry for entry in sys.path if entry in own])
        usual = spec and PathFinder.find_spec(name)
        if not spec or not usual or _is_installed(usual) or (usual.origin and not spec.origin):
            return None
        if not spec.origin:  # a package with no __init__.py, which would search sys.path anew
            others = usual.submodule_search_locations or ()
            places = [*(spec.submodule_search_locations or ()), *others]
            spec.submodule_search_locations = list(dict.fromkeys(places))
        self.names.add(name)
        return spec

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
        if (folder := _current) and path is None:
            return folder.find(name)
        if folder and _top(name) in folder.names:
            folder.names.add(name)
        return None


def switch_to(path: str | None) -> None:
    """Put the modules of this folder in place, or those of none."""
    global _current
    if current() == path:
        return
    with _lock:
        if _current:
            _current.leave()
        _current = _folders.get(path or "")
        if _current:
            _current.enter()


def current() -> str | None:
    folder = _current
    return folder.path if folder else None


@contextmanager
def loading_from(path: str) -> Iterator[None]:
    """The first folder stays in place afterwards, for a script that calls its bot by itself."""
    with _lock:
        before = current()
        if _Finder not in sys.meta_path:
            sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder)
        if path not in _folders:
            switch_to(None)
            _folders[path] = _Folder(path)
            _folders[path].find_clashes()
        switch_to(path)
        try:
            with _folders[path].loading():
                yield
        finally:
            switch_to(before or path)


def forget() -> None:
    """Let the next bots read their modules from the disk again."""
    with _lock:
        switch_to(None)
        _folders.clear()
        importlib.invalidate_caches()


def _top(name: str) -> str:
    return name.partition(".")[0]


def _place(spec: ModuleSpec) -> str:
    return spec.origin or next(iter(spec.submodule_search_locations or ()), "")


def _is_installed(spec: ModuleSpec) -> bool:
    is_package = not _INSTALLED_IN.isdisjoint(Path(_place(spec)).parts)
    return is_package or spec.name in sys.stdlib_module_names

"""Every name, argument and flag that the installed program offers. As a script, it prints them.

`offered.txt` is this script's output under the released commit.
"""

import dataclasses
import inspect
import subprocess
import sys
from enum import Enum
from importlib import import_module
from re import findall

PACKAGES = ("", ".api", ".bots", ".net", ".rules", ".ui.report")
GIVEN_TO_SCRIPTS = ("Snapshot", "Player", "ChatLine", "Result", "Phase")
"""No package exports these, but a place hands them out."""
MADE_ONLY_BY_US = ("Place", *GIVEN_TO_SCRIPTS)
INHERITED = set(dir(tuple)) | set(dir(OSError))


def offered():
    """A line for each fact, so that what is added later changes no line."""
    for package in PACKAGES:
        module = import_module("mantis_p2p" + package)
        for name in module.__all__:
            yield from _about(f"{module.__name__}.{name}", getattr(module, name))
    snapshot = import_module("mantis_p2p.api").Snapshot
    for name in GIVEN_TO_SCRIPTS:
        yield from _about(name, getattr(inspect.getmodule(snapshot), name))
    for command in findall(r"\n {4}(\w+)", _help()):
        yield from (
            f"mantis {command} {flag}" for flag in findall(r"\n  (--[\w-]+)", _help(command))
        )


def _help(*command):
    words = [sys.executable, *["-I"] * sys.flags.isolated, "-m", "mantis_p2p", *command, "--help"]
    return subprocess.check_output(words, encoding="utf-8")


def _about(name, thing):
    yield name
    if inspect.isclass(thing):
        yield from _members(name, thing)
        if issubclass(thing, Exception | Enum) or name.endswith(MADE_ONLY_BY_US):
            return
    if inspect.isclass(thing) or (callable(thing) and inspect.isroutine(thing)):
        yield from _arguments(name, thing)


def _members(name, kind):
    if issubclass(kind, Enum):
        yield from (f"{name}.{member.name} = {member.value}" for member in kind)
        return
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    for member in sorted({*dir(kind), *(field.name for field in fields)} - INHERITED):
        if not member.startswith("_"):
            yield from _about(f"{name}.{member}", getattr(kind, member, None))


def _arguments(name, function):
    needed = []
    for place, argument in enumerate(inspect.signature(function).parameters.values()):
        if argument.kind in (argument.VAR_POSITIONAL, argument.VAR_KEYWORD):
            yield f"{name}({argument.kind.name})"
            continue
        where = "keyword" if argument.kind is argument.KEYWORD_ONLY else place
        yield f"{name}({where}: {argument.name})"
        if argument.default is argument.empty:
            needed.append(argument.name)
    yield f"{name} needs ({', '.join(needed)})"


if __name__ == "__main__":
    print(*dict.fromkeys(offered()), sep="\n")

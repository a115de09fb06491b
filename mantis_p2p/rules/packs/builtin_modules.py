"""The modules that come with the game, and telling a pack that is made of them alone."""

from functools import cache

from mantis_p2p.errors import PackError
from mantis_p2p.rules.cards import Pack
from mantis_p2p.rules.packs.layers import NAME_JOINT, Layer
from mantis_p2p.rules.packs.reading import load_module, load_pack, module_files


@cache
def builtin_modules() -> dict[str, Layer]:
    """By the word that `--with` takes."""
    return {word: load_module(word) for word in module_files()}


def modules_of(pack: Pack) -> tuple[str, ...]:
    """The built-in modules with which the standard pack is exactly this one, if there are such."""
    return pack.derived(_modules_of)


def _modules_of(pack: Pack) -> tuple[str, ...]:
    # Any pack may take a module's name, so the name only says what to compare it with.
    named = pack.name.split(NAME_JOINT)
    words = tuple(word for word, layer in builtin_modules().items() if layer.name in named)
    try:
        return words if load_pack(modules=words) == pack else ()
    except PackError:
        return ()

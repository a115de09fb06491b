"""Fuzz targets for our own readers. See README.md.

A target is a module with `seeds()`, and `read(data)`, which says in a word how the input fared.
It catches only its reader's documented refusal, so whatever it raises is a find.
"""

TARGETS = ("messages", "logs", "saves", "packs")

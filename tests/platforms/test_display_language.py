"""With no language in the environment, we speak that of the system's menus."""

import os
import subprocess
import sys
from gettext import gettext

import pytest

from mantis_p2p.cli.language import speak
from tests.needs import POSIX, only_on

VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
USAGE = {"en": "usage: ", "cs": "použití: "}


@pytest.mark.parametrize(("display", "region"), [("cs_CZ", "English"), ("en_US", "Czech")])
def test_on_windows_the_regional_format_does_not_count(lan, windows, tmp_path, display, region):
    # Wine has one setting for both, so the script changes the format for itself.
    subprocess.run(["localedef", "-i", display, "-f", "UTF-8", tmp_path / display], check=True)
    script = f"""
import gettext, json, locale, os
from mantis_p2p.cli.language import speak
for name in {VARIABLES}: os.environ.pop(name, None)
locale.setlocale(locale.LC_ALL, {region!r})
speak([])
print(json.dumps(gettext.gettext("usage: ")))"""
    laptop = windows(lan(1), 1)
    process = laptop.python("-c", script, env={"LOCPATH": str(tmp_path), "LC_ALL": display})
    assert laptop.finish(process) == USAGE[display[:2]]


@only_on(*POSIX, why="a shell script that stands in for macOS's `defaults`")
@pytest.mark.parametrize(
    ("preferred", "environment", "spoken"),
    [
        ('"cs-DE",\n    "en-DE"', {}, "cs"),
        ('"en-CZ",\n    "cs-CZ"', {}, "en"),
        ('"sk-SK",\n    cs,\n    en', {}, "cs"),
        ('"zh-Hans-CZ"', {}, "en"),
        ('"cs-CZ"', {"LANG": "en_US.UTF-8"}, "en"),
    ],
)
def test_on_macos_the_first_preferred_language_that_we_have_counts(
    monkeypatch, tmp_path, preferred, environment, spoken
):
    defaults = tmp_path / "defaults"
    script = f"#!/bin/sh\n[ \"$*\" = 'read -g AppleLanguages' ] && echo '(\n    {preferred}\n)'"
    defaults.write_text(script, encoding="ascii")
    defaults.chmod(0o755)
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)
    for name, value in (environment | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys, "platform", "darwin")
    speak([])
    assert gettext("usage: ") == USAGE[spoken]

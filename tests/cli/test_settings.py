"""What the main menu remembers, and the cards that it offers."""

from gettext import gettext as _

import pytest

from mantis_p2p.cli.language import speak
from mantis_p2p.cli.main import main
from mantis_p2p.cli.menu_backend import TablesAndSaves
from mantis_p2p.cli.table_loop import TableLoop
from mantis_p2p.rules import default_pack
from mantis_p2p.rules.packs.builtin_modules import builtin_modules, modules_of
from mantis_p2p.session.options import Options
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.storage.settings import Settings, read_settings
from mantis_p2p.ui.main_menu import MainMenu
from tests.cli.frontends import Scripted

MODULE = 'extends = "standard"\nname = "Thin"\nremove = ["Yard Dog"]\n'


class Noting(TableLoop):
    async def play(self, frontend, options):
        self.options = options


async def menu(*answers):
    frontend, table_loop = Scripted(*answers, None), Noting()
    backend = TablesAndSaves(frontend, table_loop, Options(name="Ann", interface="127.0.0.1"))
    await MainMenu(frontend, backend).run()
    assert not frontend.answers
    return frontend, table_loop


async def test_a_setting_holds_at_once_and_is_remembered():
    answers = ("Theme", "Light", "pace", "2 s", "Language", "Čeština", "Vzhled", None, None)
    frontend, table_loop = await menu("Settings", *answers)
    assert (frontend.light, table_loop.pace) == (True, 2)
    assert read_settings() == Settings("cs", "light", 2)


@pytest.mark.parametrize(("flags", "word"), [([], "Nastavení"), (["--lang", "en"], "Settings")])
def test_the_remembered_language_beats_the_locale_but_not_the_flag(flags, word):
    DataFolder().remember("language", "cs")
    speak(flags)
    assert _("Settings") == word


@pytest.mark.parametrize(("flags", "pace"), [([], 2), (["--pace", "0"], 0)])
def test_the_remembered_pace_holds_unless_the_flag_is_given(monkeypatch, flags, pace):
    DataFolder().remember("pace", 2)
    monkeypatch.setattr("mantis_p2p.cli.screen_flags.run_frontend", lambda loop, *_: loop.pace)
    assert main(["play", "--bots", "1", *flags]) == pace


@pytest.mark.parametrize(
    "text", ["", "[1]", "[" * 9999, '{"language": [], "theme": {}, "pace": NaN, "packs": [1]}']
)
def test_settings_that_cannot_be_read_are_the_defaults(text):
    DataFolder().remember("theme", "light")
    (DataFolder().path / "settings.json").write_text(text, encoding="utf-8")
    assert read_settings() == Settings()


async def test_a_role_is_offered_against_bots_and_never_reaches_a_table():
    role = ("against bots", "Your role", "Assassin")
    _frontend, table_loop = await menu(*role, "Two detectives")
    assert (table_loop.options.role, table_loop.options.bots) == ("assassin", ("detective",) * 2)
    _frontend, table_loop = await menu(*role, None, "new table", "den", "Two players", "")
    assert (table_loop.options.role, table_loop.options.table) == (None, "den")


async def test_a_typed_pack_is_played_and_offered_next_time_but_not_chosen(tmp_path):
    path = tmp_path / "thin.toml"
    path.write_text(MODULE, encoding="utf-8")
    typed = ("Another file", "missing.toml", "Another file", f"'{path}'", None)
    frontend, table_loop = await menu("against bots", "Cards", *typed, "One steady")
    assert "missing.toml" in frontend.told[0] and table_loop.options.pack.name == "Thin"
    _frontend, table_loop = await menu("against bots", "One steady")
    assert table_loop.options.pack == default_pack()
    _frontend, table_loop = await menu("new table", "den", "Cards", "Thin", None, "Two", "")
    assert table_loop.options.pack.name == "Thin"


async def test_packs_in_the_working_folder_are_offered_and_other_files_are_not(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "thin.toml").write_text(MODULE, encoding="utf-8")
    (tmp_path / "broken.toml").write_text(MODULE + "junk = 1\n", encoding="utf-8")
    (tmp_path / "folder.toml").mkdir()
    _frontend, table_loop = await menu("against bots", "Cards", "Thin", None, "One steady")
    assert table_loop.options.pack.name == "Thin"


@pytest.mark.parametrize("kept", builtin_modules())
async def test_each_module_can_be_switched_on_and_off(kept):
    names = {word: f"] {module.name}" for word, module in builtin_modules().items()}
    off = [name for word, name in names.items() if word != kept]
    _frontend, table_loop = await menu("bots", "Cards", *names.values(), *off, None, "One steady")
    assert modules_of(table_loop.options.pack) == (kept,)

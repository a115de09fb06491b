from mantis_p2p.rules import default_pack, load_pack
from mantis_p2p.rules.packs.builtin_modules import builtin_modules
from mantis_p2p.seat import Phase, Snapshot
from mantis_p2p.ui.wording.custom_packs import difference_lines, pack_title
from mantis_p2p.ui.wording.players import custom_pack
from tests.rules.packs.test_layers import layered
from tests.ui.logs import edited_pack


def test_a_pack_cannot_pass_for_the_standard_one_by_its_name():
    pack = edited_pack({"count = 3\nstrength = 4": "count = 2\nstrength = 4"})
    assert pack_title(pack) == f"a custom pack, called “Standard” (hash {pack.digest.hex()[:8]})"
    assert pack_title(default_pack()) == "the standard pack"


def test_each_kind_of_difference_is_listed_and_new_rules_come_first():
    pack = edited_pack(
        {
            "You always carry iodine: your dressings heal more.": "Iodine.",
            '"The Conductor"': '"The Driver"',
            "count = 3\nstrength = 4\noutcomes = [{ split = 3 }]": "outcomes = [{ split = 1 }]",
        }
    )
    assert difference_lines(pack) == [
        "Changed: Two Men in Hats: outcomes = [{split = 1}], count = 1, strength = 0"
        " (standard: outcomes = [{split = 3}], count = 3, strength = 4)",
        'Added: The Driver: deck = "characters", tags = ["tram"],'
        ' text = "The tram stops for you on any road."',
        "Removed: The Conductor",
        'Reworded: The Night Nurse: text = "Iodine."',
    ]


def test_a_pack_that_is_only_renamed_says_so():
    assert difference_lines(edited_pack({'"Standard"': '"Ours"'})) == ["Only its name differs."]


def test_the_table_is_told_of_a_built_in_module_and_warned_of_its_namesake():
    def told(pack):
        return custom_pack(Snapshot(Phase.CONFIRMING, "", 2, (), custom_pack=pack.name, pack=pack))

    about = builtin_modules()["evidence"].description
    assert told(load_pack(modules="evidence"))[1:] == [f"Evidence: {about}"]
    named, counted = told(layered('name = "Evidence"\nremove = "Yard Dog"'))
    assert "a custom pack" in named and "0 added, 0 changed, 1 removed" in counted

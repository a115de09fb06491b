from mantis_p2p.bots.builtin.steady import Steady
from mantis_p2p.bots.runner import play_game
from mantis_p2p.rules import decode_pack, default_pack


def test_steady_plays_the_same_with_a_pack_from_a_save_as_with_the_one_from_its_file():
    packs = default_pack(), decode_pack(default_pack().encoded)
    for seed in range(3):
        first, second = (play_game([Steady(), Steady()], pack, seed).state for pack in packs)
        assert first.happenings == second.happenings

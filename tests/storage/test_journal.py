import shutil
from itertools import pairwise

import pytest

from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.storage import journal


def test_a_journal_cut_at_any_byte_keeps_its_whole_records_and_can_be_added_to(tmp_path):
    path, records = tmp_path / "save", [b"first", journal.MARK * 3, b"third" * 9]
    journal.Journal(path).append(records, sync=False)
    whole = path.read_bytes()
    ends = [len(journal.HEADER + journal.framed(records[:n])) for n in range(4)]
    for kept, (start, end) in enumerate(pairwise(ends)):
        for size in range(start, end):
            for padding in (b"", bytes(50)):  # a power cut can leave the new length, and zeros
                path.write_bytes(whole[:size] + padding)
                reopened = journal.Journal(path)
                assert reopened.read() == records[:kept]
                reopened.append([b"next"], sync=False)
                assert path.read_bytes() == whole[:start] + journal.framed([b"next"])


def test_a_save_over_the_limit_is_refused_unread(tmp_path):
    path = tmp_path / "save"
    with path.open("wb") as file:
        file.truncate(journal.MAX_SAVE + 1)
    with pytest.raises(Malformed, match="too large"):
        journal.Journal(path).read()


@pytest.mark.parametrize(
    "accident",
    [lambda path: shutil.rmtree(path.parents[1]), lambda path: path.write_bytes(b"mantis")],
    ids=["deleted", "cut"],
)
def test_a_journal_that_is_lost_while_it_is_open_is_written_whole_again(tmp_path, accident):
    path = tmp_path / "home" / "saves" / "save"
    opened = journal.Journal(path)
    opened.append([b"first"], sync=False)
    accident(path)
    opened.append([b"second"], sync=False)
    assert journal.Journal(path).read() == [b"first", b"second"]

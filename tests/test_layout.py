"""What a newcomer relies on in reading the source and its docs."""

import re
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "mantis_p2p"
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md")), ROOT / "fuzz/README.md"]


@pytest.fixture(scope="module")
def modules():
    texts = {path: path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}
    assert len(texts) > 100
    return texts


def test_no_two_modules_define_one_class_name(modules):
    homes = defaultdict(set)
    for path, text in modules.items():
        for name in re.findall(r"^ *class _?(\w+)[(:]", text, re.M):
            homes[name].add(path.relative_to(PACKAGE).as_posix())
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_each_link_leads_to_a_file_and_a_heading(page):
    broken = []
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        name, _hash, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def missing_paths(text):
    """A path counts as the project's if it starts with a folder of the project or the package."""
    folders = {path.name for root in (ROOT, PACKAGE) for path in root.iterdir() if path.is_dir()}
    cited = re.findall(r"(?<![\w/.-])(\.?\w+)(/[\w/.-]*\w/?)(?![\w/.-]*[*{<])", text)
    ours = {first + rest for first, rest in cited if first in folders - {".venv"}}
    ours = {path for path in ours if not path.startswith("fuzz/out")}  # made by a run
    return sorted(p for p in ours if not ((ROOT / p).exists() or (PACKAGE / p).exists()))


def test_each_path_that_a_page_or_the_source_cites_exists(modules):
    assert missing_paths("`net/place.py`, rules/turn.py, docs/limits.md.") == [
        "docs/limits.md",
        "net/place.py",
    ]
    texts = modules | {page: page.read_text(encoding="utf-8") for page in PAGES}
    assert {path.name: gone for path, text in texts.items() if (gone := missing_paths(text))} == {}

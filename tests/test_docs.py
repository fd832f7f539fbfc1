import doctest
import re
from pathlib import Path

import pytest

from escape.doors.registry import CLASSIC, PUZZLES

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_python_examples_run():
    failed, attempted = doctest.testfile(str(ROOT / "docs/api.md"), False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("kind", CLASSIC + PUZZLES)
def test_the_players_guide_gives_each_doors_budgets(kind):
    budgets = ", ".join(str(kind.budget(size)) for size in kind.sizes())
    guide = (ROOT / "docs/playing.md").read_text(encoding="utf-8")
    assert re.search(rf"\| {kind.title} \|.*\| {budgets} \|", guide)

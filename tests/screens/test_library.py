import re

import pytest

from escape.content.quizzes.builder import recipe_for
from escape.content.quizzes.kept import KeptQuiz
from escape.content.review import Review, review
from escape.content.stories import shipped
from escape.rules.rooms.entry import Entry
from escape.screens import phone
from escape.screens.library.preview import preview_screen
from escape.screens.library.rooms import list_screen, room_card

ENTRY = Entry("week-1", "Week 1", 1, False, "0")


@pytest.mark.parametrize(
    "question",
    ["{}?\nAnswer: 4", "Which of these is metal number {}?\nNeon\n*Tin\nSalt"],
    ids=["short", "options"],
)
def test_each_page_of_an_answer_key_fits_a_phone_and_no_question_is_missed(question):
    typed = "\n\n".join(f"{n}. {question.format(f'Sum {n}')}" for n in range(1, 21))
    recipe = recipe_for("Week 1", None, True, None)
    found = review("", typed.encode(), recipe)
    kept = KeptQuiz(id=1, author=1, wanted="", replacing=False, recipe=recipe, summary=found.quiz)
    first = preview_screen(ENTRY, found.room, kept, 0)
    later = range(1, int(first.footer.split()[-1]))
    pages = [first, *(preview_screen(ENTRY, found.room, kept, page) for page in later)]
    assert all(phone.fits(page) and not (page.files or page.keeps_files) for page in pages)
    shown = "\n".join(block.plain for page in pages for block in page.blocks)
    assert re.findall(r"Q(\d+):", shown) == [str(n) for n in range(1, 21)]


@pytest.mark.parametrize("name", shipped.sources())
def test_a_card_fits_a_phone_and_holds_no_file(name):
    card = room_card(ENTRY, shipped.room(name), True, Review())
    assert (phone.fits(card), list(card.files), card.keeps_files) == (True, [], False)


def test_a_full_list_is_in_pages_that_fit():
    entries = [
        Entry(f"the-causes-of-the-war-part-{n}", "The causes of the war " * 3, 1, n % 2 == 0, "0")
        for n in range(50)
    ]
    pages = [list_screen(entries, page) for page in range(7)]
    assert all(map(phone.fits, pages))
    shown = "\n".join(block.plain for page in pages for block in page.blocks)
    assert sorted(map(int, re.findall(r"part-(\d+)", shown))) == [*range(50)]

"""The panel's pages about doors and questions: accepting another answer, and voiding."""

import zlib

from escape.common.wording import count, shorten
from escape.rules.challenges.gradebook import Gradebook
from escape.rules.challenges.grading import Item, same_answer
from escape.rules.rooms.questions import Answer, in_words, key_of
from escape.screens.challenges.panel import PanelAction, button, page_of
from escape.screens.controls import Tone, Value, Verb, in_rows, page_buttons, paged
from escape.screens.model import Screen, lines, strong, text

PAGE, ANSWERS_PAGE = 10, 10
LONGEST_TITLE, LONGEST_QUESTION, LONGEST_ANSWER = 50, 700, 100


def answer_id(answer: Answer) -> int:
    """A number that stands for an answer in a button, where its text would not fit."""
    return zlib.crc32(repr(same_answer(answer)).encode())


def disputable(book: Gradebook, item: Item) -> list[Answer]:
    """The answers that the teacher has accepted or could: wrong ones given, and other options."""
    if (question := item.question) is None:
        return []
    answers = [
        *book.challenge.accepted.get(item.key, ()),
        *(a for a, _ in book.analysis(item).wrong),
    ]
    if not question.need_all:
        answers += [
            (index,) for index in range(len(question.options)) if index not in question.right
        ]
    return list({answer_id(answer): answer for answer in answers}.values())


def items_screen(book: Gradebook, page: int) -> Screen:
    """Every item with how it went."""
    shown, page, pages = paged(list(enumerate(book.scheme.items)), page, PAGE)
    blocks = [
        text("Pick an item, to accept another answer or void it. Everybody is regraded at once."),
        lines(
            f"{i.label} · {_record(book, i)} · {shorten(i.title, LONGEST_TITLE)}" for _, i in shown
        ),
    ]
    picks = (button(item.label, PanelAction.ITEM, number, 0) for number, item in shown)
    foot = [
        *page_buttons(Verb.TEACH, page, pages, Value(PanelAction.ITEMS)),
        button("Panel", PanelAction.PANEL),
    ]
    return page_of(book.challenge, "Marking", blocks, [*in_rows(picks, [5, 5]), foot])


def _record(book: Gradebook, item: Item) -> str:
    if item.key in book.challenge.voided:
        return "void"
    found = book.analysis(item)
    return f"{found.share:.0%} from {found.reached}" if found.reached else "not reached"


def item_screen(book: Gradebook, number: int, page: int) -> Screen:
    """One item, its key and the other answers given."""
    item, challenge = book.scheme.items[number], book.challenge
    blocks = [
        text(shorten(item.title, LONGEST_QUESTION)),
        text(f"Points earned: {_record(book, item)}"),
    ]
    shown, page, pages = paged(list(enumerate(disputable(book, item), 1)), page, ANSWERS_PAGE)
    given = {answer_id(answer): times for answer, times in book.analysis(item).wrong}
    listing, rulings = [], []
    if question := item.question:
        blocks.append(text(strong("The key: "), " ", shorten(key_of(question), LONGEST_QUESTION)))
        for position, answer in shown:
            accepted = book.scheme.is_accepted(item.key, answer)
            note = (
                "✅ accepted"
                if accepted
                else f"given {count(given.get(answer_id(answer), 0), 'time')}"
            )
            listing.append(
                f"#{position} {shorten(in_words(question, answer), LONGEST_ANSWER)} · {note}"
            )
            label = f"{'Undo' if accepted else 'Accept'} #{position}"
            rulings.append(
                button(label, PanelAction.ACCEPT, number, answer_id(answer), not accepted)
            )
    blocks += [lines(listing)] if listing else []
    voided = item.key in challenge.voided
    foot = [
        *page_buttons(Verb.TEACH, page, pages, Value(PanelAction.ITEM, (number,))),
        button(
            "Count it again" if voided else "Void it",
            PanelAction.VOID,
            number,
            not voided,
            tone=Tone.DANGER,
        ),
        button("Marking", PanelAction.ITEMS, number // PAGE),
    ]
    return page_of(challenge, item.label, blocks, [*in_rows(rulings, [5, 5]), foot])

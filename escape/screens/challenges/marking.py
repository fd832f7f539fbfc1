"""The panel's pages about doors and questions: accepting, rejecting and voiding."""

import zlib
from collections.abc import Sequence

from escape.common.wording import count, series, shorten
from escape.rules.challenges.answer_list import ListedAnswer, answer_list
from escape.rules.challenges.challenge import Challenge
from escape.rules.challenges.gradebook import Gradebook
from escape.rules.challenges.grading import Item, Scheme
from escape.rules.marking.rulings import sameness, sameness_by_value
from escape.rules.marking.verdicts import Answer
from escape.rules.rooms.model import Question
from escape.rules.rooms.questions import in_words, key_of
from escape.screens.challenges.panel import PanelAction, button, page_of
from escape.screens.controls import Button, Tone, Value, Verb, in_rows, page_buttons, paged
from escape.screens.model import Screen, lines, strong, text
from escape.screens.question import VERDICT_MARKS

PAGE, ANSWERS_PAGE = 10, 9
LONGEST_TITLE, LONGEST_QUESTION, LONGEST_ANSWER = 50, 700, 100


def _id_of(same: object) -> int:
    return zlib.crc32(repr(same).encode())


def answer_id(question: Question, answer: Answer) -> int:
    """A number that stands for an answer in a button, where its text would not fit."""
    return _id_of(sameness(question, answer))


def place_of(number: int, question: Question, answers: Sequence[Answer]) -> int | None:
    """Which answer a button means. The first release's buttons knew numbers by their value."""
    ids = [answer_id(question, answer) for answer in answers]
    ids += [_id_of(sameness_by_value(answer)) for answer in answers]
    return ids.index(number) % len(answers) if number in ids else None


def keys_on_page(scheme: Scheme, page: int) -> list[str]:
    """The items whose marks `items_screen` needs."""
    return [item.key for item in paged(scheme.items, page, PAGE)[0]]


def items_screen(book: Gradebook, page: int) -> Screen:
    """Every item with how it went."""
    shown, page, pages = paged(list(enumerate(book.scheme.items)), page, PAGE)
    blocks = [
        text("Pick an item, to rule on its answers or void it. Everybody is regraded at once."),
        lines(
            f"{i.label} · {_record(book, i)} · {shorten(i.title, LONGEST_TITLE)}" for _, i in shown
        ),
    ]
    picks = (button(item.label, PanelAction.ITEM, number, 0) for number, item in shown)
    foot = [
        *page_buttons(Verb.TEACH, page, pages, Value(PanelAction.ITEMS)),
        button("Panel", PanelAction.PANEL),
    ]
    return page_of(
        book.challenge,
        "Marking",
        blocks,
        [*in_rows(picks, [5, 5]), foot, _save_button(book.challenge)],
    )


def _record(book: Gradebook, item: Item) -> str:
    if item.key in book.challenge.voided:
        return "void"
    found = book.analysis(item)
    return f"{found.share:.0%} from {found.reached}" if found.reached else "not reached"


def item_screen(book: Gradebook, number: int, page: int) -> Screen:
    """One item, its key and every answer given."""
    item, challenge = book.scheme.items[number], book.challenge
    blocks = [
        text(shorten(item.title, LONGEST_QUESTION)),
        text(f"Points earned: {_record(book, item)}"),
    ]
    rulings, pages = [], 1
    if question := item.question:
        answers = [*enumerate(answer_list(book, item.key, question), 1)]
        shown, page, pages = paged(answers, page, ANSWERS_PAGE)
        blocks.append(text(strong("The key: "), " ", shorten(key_of(question), LONGEST_QUESTION)))
        blocks.append(lines(_answer_line(place, question, listed) for place, listed in shown))
        rulings = [_ruling_button(number, place, question, listed) for place, listed in shown]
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
    rows = [*in_rows(rulings, [3, 3, 3]), foot, _save_button(challenge)]
    return page_of(challenge, item.label, blocks, rows)


def _answer_line(place: int, question: Question, listed: ListedAnswer) -> str:
    said = shorten(in_words(question, listed.answer), LONGEST_ANSWER)
    if listed.ruled:
        marked = "✅ accepted" if listed.is_right else "❌ rejected"
    else:
        marked = f"{VERDICT_MARKS[listed.by_key]} {listed.by_key}"
    return f"#{place} {said} · {marked} · given {count(listed.times, 'time')}"


def _ruling_button(item: int, place: int, question: Question, listed: ListedAnswer) -> Button:
    answer = answer_id(question, listed.answer)
    if listed.ruled:
        action = PanelAction.ACCEPT if listed.is_right else PanelAction.REJECT
        return button(f"Undo #{place}", action, item, answer, False)
    if listed.is_right:
        return button(f"Reject #{place}", PanelAction.REJECT, item, answer, True)
    return button(f"Accept #{place}", PanelAction.ACCEPT, item, answer, True)


def _save_button(challenge: Challenge) -> list[Button]:
    if not (any(challenge.accepted.values()) or challenge.rejected):
        return []
    return [button("Save rulings to the room", PanelAction.SAVE_RULINGS, tone=Tone.MAIN)]


def saved_screen(name: str, saved: int, unsaved: Sequence[str]) -> Screen:
    """What became of the rulings that were to be kept for the next class."""
    blocks = []
    if saved:
        blocks.append(text(f"The room {name} now has your rulings on {count(saved, 'question')}."))
    if unsaved:
        blocks.append(
            text(
                f"The rulings on {series(unsaved)} were not saved: the question has changed in "
                "the room, or its kind of key cannot hold them."
            )
        )
    return Screen("Rulings", blocks or [text("There are none to save.")], confidential=True)

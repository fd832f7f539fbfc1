"""The panel's pages about doors and questions: accepting, rejecting and voiding."""

import zlib
from collections.abc import Sequence

from msgspec.structs import replace

from escape.common.wording import count, series, shorten
from escape.rules.challenges.answer_list import ListedAnswer, answer_list
from escape.rules.challenges.challenge import Challenge
from escape.rules.challenges.gradebook import Analysis, Gradebook
from escape.rules.challenges.grading import Item, Scheme
from escape.rules.marking.rulings import NO_RULING, sameness, sameness_by_value
from escape.rules.marking.verdicts import Answer
from escape.rules.rooms.model import Question
from escape.rules.rooms.questions import in_words, key_of
from escape.screens.challenges.panel import PanelAction, button, page_of
from escape.screens.controls import Button, Tone, Value, Verb, in_rows, page_buttons, paged
from escape.screens.model import Screen, lines, strong, text
from escape.screens.phone import text_height
from escape.screens.question import VERDICT_MARKS

PAGE, ANSWERS_PAGE = 10, 5
LONGEST_TITLE, SHORTEST_TITLE, LONGEST_QUESTION, LONGEST_ANSWER = 50, 12, 700, 100
TO_REVIEW = "📝"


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
    analyses = {number: book.analysis(item) for number, item in shown}
    flagged = {number for number, found in analyses.items() if _is_to_review(book, found)}
    blocks = [
        text("Pick one, to rule on its answers or void it."),
        lines(_list_line(book, found, number in flagged) for number, found in analyses.items()),
    ]
    if flagged:
        blocks.append(
            text(f"{TO_REVIEW} has typed answers that were marked wrong. Look them over.")
        )
    picks = (
        button(item.label, PanelAction.ITEM, n, 0, tone=Tone.MAIN if n in flagged else Tone.QUIET)
        for n, item in shown
    )
    foot = [
        *page_buttons(Verb.TEACH, page, pages, Value(PanelAction.ITEMS)),
        button("Panel", PanelAction.PANEL),
    ]
    rows = [*in_rows(picks, [5, 5]), foot, _save_button(book.challenge)]
    screen = page_of(book.challenge, "Marking", blocks, rows)
    return replace(screen, footer="Percents count only those who reached it.")


def _is_to_review(book: Gradebook, found: Analysis) -> bool:
    """Whether a typed answer has cost somebody points, and the teacher has not ruled on it."""
    question, ruling = found.item.question, book.scheme.rulings.get(found.item.key, NO_RULING)
    if question is None or question.options or ruling.is_void:
        return False
    return any(ruling.on(question, answer) is None for answer, _ in found.wrong)


def _list_line(book: Gradebook, found: Analysis, is_flagged: bool) -> str:
    """As much of a title as leaves it one line on a phone."""
    item, result = found.item, f"{found.share:.0%}" if found.reached else "not reached"
    if item.key in book.challenge.voided:
        result = "void"
    label = f"{item.label} {TO_REVIEW}" if is_flagged else item.label
    for length in range(LONGEST_TITLE, SHORTEST_TITLE, -2):
        line = f"{label} · {result} · {shorten(item.title, length)}"
        if text_height([text(line)]) <= text_height([text(label)]):
            break
    return line


def _record(book: Gradebook, item: Item) -> str:
    if item.key in book.challenge.voided:
        return "It is void, so it counts for nobody."
    if not (found := book.analysis(item)).reached:
        return "Nobody has reached it."
    who = count(found.reached, "team" if book.challenge.in_teams else "student")
    return f"{who} reached it, and earned {found.share:.0%} of its points."


def item_screen(book: Gradebook, number: int, page: int) -> Screen:
    """One item, its key and every answer given."""
    item, challenge = book.scheme.items[number], book.challenge
    blocks = [
        text(shorten(item.title, LONGEST_QUESTION)),
        text(_record(book, item)),
    ]
    rulings, pages = [], 1
    if question := item.question:
        answers = [*enumerate(answer_list(book, item.key, question), 1)]
        shown, page, pages = paged(answers, page, ANSWERS_PAGE)
        blocks.append(text(strong("The key: "), " ", shorten(key_of(question), LONGEST_QUESTION)))
        blocks.append(lines(_answer_line(place, question, listed) for place, listed in shown))
        rulings = [_ruling_button(number, place, question, listed) for place, listed in shown]
    voided = item.key in challenge.voided
    actions = [
        button(
            "Count it again" if voided else "Void it",
            PanelAction.VOID,
            number,
            not voided,
            tone=Tone.DANGER,
        ),
    ]
    if pages > 1:
        label = f"More answers ({page + 1} of {pages})"
        actions.insert(0, button(label, PanelAction.ITEM, number, (page + 1) % pages))
    rows = [*in_rows(rulings, [3, 3]), actions, _ways_on(book, number), _save_button(challenge)]
    screen = page_of(challenge, item.label, blocks, rows)
    return replace(screen, footer="× counts second tries too. A ruling regrades everybody at once.")


def _ways_on(book: Gradebook, number: int) -> list[Button]:
    items, ways = book.scheme.items, []
    if number > 0:
        ways.append(button(f"◀ {items[number - 1].label}", PanelAction.ITEM, number - 1, 0))
    if number + 1 < len(items):
        ways.append(button(f"{items[number + 1].label} ▶", PanelAction.ITEM, number + 1, 0))
    return [
        *ways,
        button("Marking", PanelAction.ITEMS, number // PAGE),
        button("Panel", PanelAction.PANEL),
    ]


def _answer_line(place: int, question: Question, listed: ListedAnswer) -> str:
    said = shorten(in_words(question, listed.answer), LONGEST_ANSWER)
    if listed.ruled:
        marked = "✅ accepted" if listed.is_right else "❌ rejected"
    else:
        marked = f"{VERDICT_MARKS[listed.by_key]} {listed.by_key}"
    return f"#{place} {said} · {marked} · ×{listed.times}"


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

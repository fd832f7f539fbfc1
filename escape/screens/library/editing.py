"""Editing a room's questions and their pictures."""

from collections.abc import Sequence
from enum import StrEnum

from msgspec.structs import replace

from escape.common.errors import Refusal
from escape.common.wording import shorten
from escape.content.pictures.model import Plate
from escape.content.quizzes.fields import ARROW, fields_of
from escape.content.quizzes.preview import lines_of
from escape.content.roomfile.limits import LONGEST_ALT
from escape.rules.illustration import Illustration
from escape.rules.rooms.entry import Entry
from escape.rules.rooms.model import Marking, Question, Room
from escape.screens.controls import (
    Button,
    ControlRow,
    Option,
    Select,
    Tone,
    Value,
    Verb,
    page_buttons,
    paged,
)
from escape.screens.library.rooms import ANSWER_KEY, RoomAction, notes, room_button
from escape.screens.library.typed import RETYPE, questions_field
from escape.screens.model import (
    BAD,
    LONGEST_FIELD,
    Block,
    Field,
    FieldKind,
    Form,
    Screen,
    lines,
    picture_of,
    strong,
    text,
)
from escape.screens.plates import question_picture

PAGE, LONGEST_LISTED, LONGEST_LINE = 10, 60, 600
MARKINGS: dict[Marking, str] = {
    "usual": "Capitals and punctuation do not count. A near miss gets one free retry.",
    "exact": "Capitals, accents and form all count.",
    "lenient": "A missing accent or one typo is right. That may let a wrong answer in.",
}
MISSING = "This question is left out, because its picture did not come with the file."


class EditAction(StrEnum):
    """These are in buttons already sent, so they never change."""

    LIST = "list"
    QUESTION = "question"
    WORDS = "words"
    MARK = "mark"
    MARK_ALL = "mark-all"
    PICTURES = "pictures"
    PICTURE = "picture"
    NO_PICTURE = "no-picture"
    ATTACH = "attach"
    DO_WITHOUT = "without"
    ADD = "add"
    ASK_TO_DROP = "drop?"
    DROP = "drop"


def version_of(entry: Entry) -> str:
    """What a press must be from, since a question's number means another after a change."""
    return entry.room_id[:8]


def button(
    label: str, action: EditAction, entry: Entry, *numbers: int, tone: Tone = Tone.QUIET
) -> Button:
    """A button of the editor."""
    return Button(label, Verb.EDIT, Value(action, numbers, entry.name), tone)


def _screen(entry: Entry, title: str, blocks: list[Block], rows: Sequence[ControlRow]) -> Screen:
    return Screen(title, blocks, rows, byline=entry.name, confidential=True, turn=version_of(entry))


def _marking_select(label: str, entry: Entry, action: EditAction, *numbers: int) -> Select:
    options = [
        Option(name.capitalize(), Value(action, (*numbers, place), entry.name), meaning)
        for place, (name, meaning) in enumerate(MARKINGS.items())
    ]
    return Select(label, Verb.EDIT, options)


def room_marking_select(entry: Entry, room: Room) -> Select:
    """The switch for all of a room's typed answers."""
    return _marking_select(f"Marking of typed answers: {room.marking}", entry, EditAction.MARK_ALL)


def _listed(index: int, question: Question) -> str:
    return f"Q{index + 1}: {shorten(' '.join(question.text.split()), LONGEST_LISTED)}"


def questions_screen(entry: Entry, room: Room, page: int, notices: Sequence[str] = ()) -> Screen:
    """A page of questions to pick from."""
    if not room.questions:
        raise Refusal("That room has no questions. To edit its file, download it with /room show.")
    shown, page, pages = paged([*enumerate(room.questions)], page, PAGE)
    options = [
        Option(_listed(index, question), Value(EditAction.QUESTION, (index,), entry.name))
        for index, question in shown
    ]
    buttons = [
        *page_buttons(Verb.EDIT, page, pages, Value(EditAction.LIST, name=entry.name)),
        button("Add questions", EditAction.ADD, entry, tone=Tone.MAIN),
        room_button(ANSWER_KEY, RoomAction.QUESTIONS, entry),
    ]
    blocks = [*notes(notices), lines(option.label for option in options)]
    rows: list[ControlRow] = [Select("Pick a question to change…", Verb.EDIT, options), buttons]
    return _screen(entry, f"Edit {room.title}", blocks, rows)


def question_screen(entry: Entry, room: Room, index: int, notices: Sequence[str] = ()) -> Screen:
    """One question, with what can be changed of it."""
    question = room.questions[index]
    extras = (("💡", question.hint), ("💬", question.explanation))
    said = [*lines_of(index, question), *(f"{mark} {words}" for mark, words in extras if words)]
    label = "Change picture" if question.illustrations else "Add a picture"
    buttons = [
        button("Change", EditAction.WORDS, entry, index, tone=Tone.MAIN),
        button(label, EditAction.PICTURE, entry, index, 0),
    ]
    if question.pictures:
        buttons.append(button("Remove picture", EditAction.NO_PICTURE, entry, index, 0))
    foot = [
        button("All questions", EditAction.LIST, entry, index // PAGE),
        button("Drop it", EditAction.ASK_TO_DROP, entry, index, tone=Tone.DANGER),
    ]
    rows: list[ControlRow] = [buttons, foot]
    if not question.options:
        marking = f"Marking of this answer: {question.marking}"
        rows.insert(0, _marking_select(marking, entry, EditAction.MARK, index))
    blocks = [*notes(notices), lines(shorten(line, LONGEST_LINE) for line in said)]
    screen = _screen(entry, f"Question {index + 1} of {len(room.questions)}", blocks, rows)
    return replace(screen, picture=question_picture(room, question, range(len(question.options))))


def drop_question(entry: Entry, room: Room, index: int) -> Screen:
    """The question that comes before dropping one."""
    buttons = [
        button("Keep it", EditAction.QUESTION, entry, index, tone=Tone.MAIN),
        button("Yes, drop it", EditAction.DROP, entry, index, tone=Tone.DANGER),
    ]
    blocks = [text(_listed(index, room.questions[index]))]
    return replace(_screen(entry, "Drop this question?", blocks, [buttons]), colour=BAD)


def question_form(index: int, question: Question) -> Form:
    """A question's words and key, filled in."""
    right, wrong = "One on each line. Any of them will do.", "Leave this empty for a typed answer."
    if question.prompts:
        right, wrong = f"One pair on each line, like dog{ARROW}perro.", "These match nothing."
    elif question.arranged:
        right = "One on each line, in the right order."
    elif question.need_all:
        right = "One on each line. All of them are required."
    captions = {
        "question": ("Question", ""),
        "right": ("Right answer", right),
        "wrong": ("Wrong options, one on each line", wrong),
        "hint": ("Hint", ""),
        "explanation": ("Explanation", "Shown afterwards."),
    }
    values = fields_of(question)
    if max(map(len, values.values())) > LONGEST_FIELD:
        raise Refusal("That question is too long for a form. Download the room, and edit its file.")
    fields = [
        Field(name, label, FieldKind.PARAGRAPH, values[name], advice, required=number < 2)
        for number, (name, (label, advice)) in enumerate(captions.items())
        if name in values
    ]
    return Form(f"Question {index + 1}", fields)


def writing_form(*, titled: bool) -> Form:
    """Asks for a whole quiz."""
    title = (
        [Field("title", "Title", placeholder="Week 3", required=True, longest=60)] if titled else []
    )
    return Form("Write a quiz", [*title, questions_field()])


def adding_form(typed: str = "") -> Form:
    """Asks for more questions."""
    return Form("Add questions", [questions_field(typed)])


def adding_again(entry: Entry, kept_id: int) -> Button:
    """Opens that form with what was typed in it before."""
    return replace(button(RETYPE, EditAction.ADD, entry, tone=Tone.MAIN), target=kept_id)


def picture_form(old: Illustration | None) -> Form:
    """Asks for a picture and its description."""
    label = "Another picture, to replace it" if old else "The picture"
    alt = Field(
        "alt",
        "What does it show?",
        FieldKind.PARAGRAPH,
        old.alt if old else "",
        "For students who cannot see it. Do not give the answer away.",
        longest=LONGEST_ALT,
    )
    return Form("A picture", [alt, Field("file", label, FieldKind.FILE, required=not old)])


def pictures_screen(
    entry: Entry, room: Room, waiting: Sequence[Question], page: int, notices: Sequence[str] = ()
) -> Screen:
    """One of the questions that wait for a picture or, after those, one of the pictures."""
    kept = [
        (index, number, picture)
        for index, question in enumerate(room.questions)
        for number, picture in enumerate(question.illustrations)
    ]
    _, page, pages = paged(range(len(waiting) + len(kept)), page, 1)
    blocks, actions, picture = notes(notices), [], None
    if page < len(waiting):
        blocks += [text(shorten(waiting[page].text, LONGEST_LINE)), text(strong(MISSING))]
        actions = [
            button("Attach it", EditAction.ATTACH, entry, page, tone=Tone.MAIN),
            button("Keep it without", EditAction.DO_WITHOUT, entry, page),
        ]
    elif kept:
        index, number, shown = kept[page - len(waiting)]
        said = f"🖼️ {shown.alt}" if shown.alt else strong("It has no description yet.")
        blocks.append(lines([_listed(index, room.questions[index]), said]))
        label, tone = ("Change it", Tone.QUIET) if shown.alt else ("Describe it", Tone.MAIN)
        actions = [button(label, EditAction.PICTURE, entry, index, number, page + 1, tone=tone)]
        picture = replace(picture_of(Plate(pictures=(shown.id,)), shown.alt), is_needed=True)
    foot = [
        *page_buttons(Verb.EDIT, page, pages, Value(EditAction.PICTURES, name=entry.name)),
        room_button(ANSWER_KEY, RoomAction.QUESTIONS, entry),
    ]
    title = f"Picture {page + 1} of {pages}" if actions else "Pictures"
    screen = _screen(entry, title, blocks or [text("None is left to see to.")], [actions, foot])
    return replace(screen, picture=picture)

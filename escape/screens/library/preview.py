"""A room's questions with their keys, and what is known of the file that they came from."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from escape.common.wording import count
from escape.content.pictures.limits import MOST_PLATE_ENTRIES
from escape.content.pictures.model import Plate, PlateEntry
from escape.content.quizzes.kept import KeptQuiz
from escape.content.quizzes.preview import described
from escape.rules.rooms.entry import Entry
from escape.rules.rooms.model import Room
from escape.screens import phone
from escape.screens.controls import ControlRow, Value, Verb, in_rows, page_buttons, paged
from escape.screens.library import editing, reading
from escape.screens.library.editing import EditAction
from escape.screens.library.rooms import ANSWER_KEY, NOTES_SHOWN, RoomAction, notes, room_button
from escape.screens.library.typed import retype_button
from escape.screens.model import Attachment, Block, Picture, Screen, lines, picture_of, strong, text

LONGEST_LINE, PICTURES_ON_A_PAGE, MOST_SELECTS, MOST_BUTTONS = 400, 4, 4, 5
# In pixels on a phone: a later page's questions, what pictures take of that, and "Ida used /room".
PAGE_HEIGHT, FOR_PICTURES, FOR_THE_COMMAND = 340, 65, 25
_QUESTION_LINE = re.compile(r"Q[0-9]+: ")
WHOLE = "The attached file has the whole answer key."


class _PreviewPage(NamedTuple):
    blocks: list[Block]
    pictures: list[PlateEntry]


def _pages(room: Room, on_the_first: float) -> list[_PreviewPage]:
    pages, left = [_PreviewPage([], [])], on_the_first
    questions = room.questions
    for number, words in enumerate(described(questions, LONGEST_LINE), 1):
        pictures = [PlateEntry(f"Q{number}", "", p.id) for p in questions[number - 1].illustrations]
        block = lines(
            strong(one) if _QUESTION_LINE.match(one) else one for one in words.split("\n")
        )
        height, together = phone.text_height([block]), pages[-1].pictures + pictures
        is_crowded = len(together) > PICTURES_ON_A_PAGE and pages[-1].pictures
        if pages[-1].blocks and (height + (FOR_PICTURES if together else 0) > left or is_crowded):
            pages, left = [*pages, _PreviewPage([], [])], PAGE_HEIGHT
        pages[-1].blocks.append(block)
        pages[-1].pictures.extend(pictures)
        left -= height
    return pages


def _paginated(
    entry: Entry | None, room: Room, kept: KeptQuiz | None, may_change: bool
) -> list[_PreviewPage]:
    """The pages, of which the first also holds what is said of the file, and its selects."""
    rows = _controls(entry, room, kept, 0, 2, may_change, True) if entry else []
    opening = _opening(room, kept, (), may_change)
    bare = Screen(room.title, opening, rows, byline=ANSWER_KEY, footer="Page 1")
    return _pages(room, phone.WITHOUT_A_PICTURE - FOR_THE_COMMAND - phone.height(bare))


def _opening(
    room: Room, kept: KeptQuiz | None, notices: Sequence[str], may_change: bool
) -> list[Block]:
    summary = kept.summary if kept else None
    blocks = [text(strong(summary.headline))] if summary else []
    blocks += [text(f"❓ {doubt.question}") for doubt in (summary.doubts if summary else ())]
    blocks += notes([*notices, *(summary.notes if summary else ())])
    return blocks + _about_pictures(room, kept) if may_change else blocks


def _plate(entries: list[PlateEntry]) -> Picture | None:
    shown = tuple(entries[:MOST_PLATE_ENTRIES])
    return picture_of(Plate(entries=shown), "The pictures of these questions.") if shown else None


def preview_screen(
    entry: Entry | None,
    room: Room,
    kept: KeptQuiz | None,
    page: int,
    notices: Sequence[str] = (),
    *,
    may_change: bool = True,
) -> Screen:
    """One page. The first has the file's notes and doubts."""
    kept = kept if may_change else None
    (shown,), page, pages = paged(_paginated(entry, room, kept, may_change), page, 1)
    kept = None if page else kept
    summary = kept.summary if kept else None
    blocks = _opening(room, kept, notices, may_change and not page)
    sentences = [*notices, *(summary.notes if summary else ())]
    files = []
    is_cut = pages > 1 or len(sentences) > NOTES_SHOWN
    is_cut |= any(
        block.plain.endswith("…") or "…\n" in block.plain for block in blocks + shown.blocks
    )
    if is_cut and (entry is None or len(notices) > NOTES_SHOWN):  # no button could fetch it
        files.append(_whole(room, kept, notices))
        blocks.append(text(WHOLE))
    picture = _plate(shown.pictures)
    return Screen(
        room.title,
        [*blocks, *shown.blocks] or [text("It has no questions.")],
        _controls(entry, room, kept, page, pages, may_change, is_cut) if entry else [],
        byline=ANSWER_KEY,
        footer=f"Page {page + 1} of {pages}" if pages > 1 else "",
        picture=picture,
        files=files,
        confidential=True,
        target=kept.id if kept else 0,
    )


def _whole(room: Room, kept: KeptQuiz | None, notices: Sequence[str]) -> Attachment:
    summary = kept.summary if kept else None
    said = [summary.headline, *notices, *summary.notes] if summary else notices
    whole = "\n\n".join([*said, *described(room.questions)]) + "\n"
    return Attachment("answer-key.txt", whole.encode("utf-8-sig"))


def key_file_screen(room: Room, kept: KeptQuiz | None) -> Screen:
    """The whole answer key, in a message of its own, since Discord unfolds a text file."""
    files = [_whole(room, kept, ())]
    return Screen(room.title, [text(WHOLE)], byline=ANSWER_KEY, files=files, confidential=True)


def _about_pictures(room: Room, kept: KeptQuiz | None) -> list[Block]:
    sentences = []
    if bare := sum(not one.alt for question in room.questions for one in question.illustrations):
        sentences.append(
            f"🖼️ Press Pictures to describe {count(bare, 'picture')}, for students who cannot see."
        )
    if waiting := len(kept.summary.unillustrated if kept and kept.summary else ()):
        sentences.append(
            f"🖼️ Press Pictures to attach what is missing from {count(waiting, 'question')}, or to "
            "do without."
        )
    return [*map(text, sentences)]


def _controls(
    entry: Entry,
    room: Room,
    kept: KeptQuiz | None,
    page: int,
    pages: int,
    may_change: bool,
    is_cut: bool,
) -> list[ControlRow]:
    paging = page_buttons(Verb.ROOM, page, pages, Value(RoomAction.QUESTIONS, name=entry.name))
    buttons, selects = paging[0 if page else 1 :], []
    if may_change:
        buttons.append(editing.button("Edit", EditAction.LIST, entry, 0))
        is_waiting = kept and kept.summary and kept.summary.unillustrated
        if is_waiting or any(question.illustrations for question in room.questions):
            buttons.append(editing.button("Pictures", EditAction.PICTURES, entry, 0))
    if kept and kept.summary and not kept.is_edited:
        buttons += reading.columns_button(kept.summary)
        if kept.is_typed:
            buttons.append(retype_button(kept.id))
        selects = reading.selects(kept)
    if may_change and not page and any(not question.options for question in room.questions):
        selects = [*selects[: MOST_SELECTS - 1], editing.room_marking_select(entry, room)]
    if is_cut:
        buttons.append(room_button("As a file", RoomAction.KEY_FILE, entry))
    if len(selects) >= MOST_SELECTS:  # which leaves one row
        buttons = buttons[: MOST_BUTTONS - 1]
    buttons.append(room_button("The room", RoomAction.KEEP, entry))
    return [*selects[:MOST_SELECTS], *in_rows(buttons, [MOST_BUTTONS] * 2)]

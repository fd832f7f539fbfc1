"""What `/room` shows. All of it is private."""

from collections.abc import Sequence
from enum import StrEnum

from escape.common.wording import count, shorten
from escape.content.quizzes.importing import Imported, described, remarks
from escape.content.review import Review
from escape.content.roomfile.faults import Fault
from escape.content.stories import shipped
from escape.rules.rooms.entry import Entry
from escape.rules.rooms.model import Ending, Question, Room
from escape.rules.rooms.prose import size
from escape.screens.controls import Button, Tone, Value, Verb, page_buttons, paged
from escape.screens.model import BAD, GOOD, Attachment, Block, Screen, code, lines, strong, text

PREVIEW_SIZE, LONGEST_IN_PREVIEW, REMARKS_SHOWN = 2400, 400, 5
FAULTS_SHOWN, LONGEST_FAULT, LONGEST_CAPTION = 8, 300, 55


class RoomAction(StrEnum):
    """These are in buttons already sent, so they never change."""

    PLAY = "play"
    PUBLISH = "publish"
    UNPUBLISH = "unpublish"
    DOWNLOAD = "download"
    ASK_TO_DELETE = "delete?"
    DELETE = "delete"
    KEEP = "keep"
    QUESTIONS = "questions"


def _button(label: str, action: RoomAction, entry: Entry, tone: Tone = Tone.QUIET) -> Button:
    return Button(label, Verb.ROOM, Value(action, name=entry.name), tone)


def faults_screen(faults: Sequence[Fault]) -> Screen:
    """Why a file was not added."""
    blocks = [text(shorten(str(fault), LONGEST_FAULT)) for fault in faults[:FAULTS_SHOWN]]
    files = []
    if len(faults) > FAULTS_SHOWN or any(len(str(fault)) > LONGEST_FAULT for fault in faults):
        files.append(Attachment("faults.txt", "\n".join(map(str, faults)).encode("utf-8-sig")))
        blocks.append(text("The attached file has the whole list."))
    blocks.append(text("Nothing was added. Mend the file, and attach it again."))
    return Screen(count(len(faults), "fault"), blocks, colour=BAD, files=files)


def room_card(entry: Entry, room: Room, may_change: bool, review: Review | None = None) -> Screen:
    """A room, with what can be done to it. A review adds its verdict and its flowchart."""
    blocks = [text(room.summary)] if room.summary else []
    blocks.append(text(_contents(room)))
    files = []
    if review:
        blocks.append(_verdict(review))
        if review.flowchart:
            alt = f"A flowchart of {room.title}: {_contents(room)}"
            files.append(Attachment("flowchart.png", review.flowchart, alt))
    if entry.published:
        blocks.append(text("Anyone here can play it: ", code(f"/escape room:{entry.name}")))
    else:
        blocks.append(text(strong("Draft."), " Only its uploader and Manage Server can see it."))
    buttons = [
        _button("Playtest", RoomAction.PLAY, entry, Tone.MAIN),
        _button("Download", RoomAction.DOWNLOAD, entry),
    ]
    if room.questions:
        buttons.insert(1, _button("Questions", RoomAction.QUESTIONS, entry))
    if may_change:
        buttons += [
            _button("Unpublish", RoomAction.UNPUBLISH, entry)
            if entry.published
            else _button("Publish", RoomAction.PUBLISH, entry, Tone.GO),
            _button("Delete", RoomAction.ASK_TO_DELETE, entry, Tone.DANGER),
        ]
    return Screen(
        room.title,
        blocks,
        [buttons],
        byline=entry.name,
        colour=GOOD,
        files=files,
        keeps_files=not review,
    )


def _question_pages(questions: list[Question]) -> list[list[Block]]:
    pages: list[list[Block]] = [[]]
    for words in described(questions, LONGEST_IN_PREVIEW):
        block = text(words)
        if size(block.plain, *(earlier.plain for earlier in pages[-1])) > PREVIEW_SIZE:
            pages.append([])
        pages[-1].append(block)
    return pages


def questions_screen(entry: Entry, room: Room, page: int) -> Screen:
    """A page of a room's questions, each with its key."""
    (blocks,), page, pages = paged(_question_pages(room.questions), page, 1)
    buttons = [*_paging(entry, page, pages), _button("The room", RoomAction.KEEP, entry)]
    return Screen(room.title, blocks or [text("It has no questions.")], [buttons], keeps_files=True)


def _paging(entry: Entry, page: int, pages: int) -> list[Button]:
    return page_buttons(Verb.ROOM, page, pages, Value(RoomAction.QUESTIONS, name=entry.name))


def preview_screen(entry: Entry | None, quiz: Imported) -> Screen:
    """The format found, what was skipped, and each question with its key."""
    notes, pages = remarks(quiz.reading), _question_pages(quiz.questions)
    blocks = [text(strong(quiz.headline))]
    blocks += [text(f"⚠️ {shorten(note, LONGEST_FAULT)}") for note in notes[:REMARKS_SHOWN]]
    files = []
    if (
        len(pages) > 1
        or len(notes) > REMARKS_SHOWN
        or any("…" in block.plain for block in blocks + pages[0])
    ):
        whole = "\n\n".join([quiz.preview(), *notes]) + "\n"
        files.append(Attachment("preview.txt", whole.encode("utf-8-sig")))
        blocks.append(text("The attached file has the whole preview."))
    rows = [_paging(entry, 0, len(pages))] if entry else []
    return Screen("Check the answer key", blocks + pages[0], rows, files=files, confidential=True)


def _contents(room: Room) -> str:
    scenes = room.scenes.values()
    counts = {
        "scene": len(scenes),
        "door": len(room.doors),
        "question": len(room.questions),
        "ending": sum(isinstance(scene, Ending) for scene in scenes),
    }
    return " · ".join(count(number, noun) for noun, number in counts.items() if number)


def _verdict(review: Review) -> Block:
    if review.unproven:
        return text(f"⚠️ No fault found, but not proven. {review.unproven}")
    return text("✅ Proven: every scene can be reached, nobody can get stuck, and it can be won.")


def list_screen(entries: Sequence[Entry]) -> Screen:
    """The rooms that somebody may see."""
    groups = {
        "This server's": [entry for entry in entries if entry.author is not None],
        "Shipped with the bot": [entry for entry in entries if entry.author is None],
    }
    blocks = [
        lines([strong(heading), *(_listed(entry) for entry in group)])
        for heading, group in groups.items()
        if group
    ]
    blocks.append(
        text("Look at one with ", code("/room show"), ", or start with ", code("/room new"), ".")
    )
    return Screen("Rooms", blocks)


def _listed(entry: Entry) -> str:
    caption = shorten(f"{entry.name}: {entry.title}", LONGEST_CAPTION)
    return f"{'📖' if entry.published else '✏️ Draft:'} {caption}"


def starter_screen() -> Screen:
    """A file to begin from."""
    steps = text(
        "Save this file and open it in any text editor. Its comments explain each part. "
        "When you are ready, ",
        code("/room add"),
        " checks it and lets you playtest it in private.",
    )
    return Screen(
        "A room to start from", [steps], files=[Attachment("my-room.toml", shipped.starter())]
    )


def download_screen(entry: Entry, source: bytes) -> Screen:
    """A room's file."""
    advice = text("Edit it in any text editor, then ", code("/room add"), " it.")
    return Screen(entry.title, [advice], files=[Attachment(f"{entry.name}.toml", source)])


def delete_question(entry: Entry) -> Screen:
    """The question that comes before deleting."""
    buttons = [
        _button("Keep it", RoomAction.KEEP, entry, Tone.MAIN),
        _button("Yes, delete it", RoomAction.DELETE, entry, Tone.DANGER),
    ]
    warning = text("Its file goes for good, so download it first. Games under way carry on.")
    return Screen(f"Delete {entry.name}?", [warning], [buttons], colour=BAD, keeps_files=True)


def deleted_screen(entry: Entry) -> Screen:
    """After deleting."""
    return Screen(f"Deleted {entry.name}", [text("Games under way in it carry on.")])

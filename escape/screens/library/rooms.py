"""A room's card, the list of rooms, and a file's faults."""

from collections.abc import Sequence
from enum import StrEnum

from escape.common.wording import count, shorten
from escape.content.proof.check import PROMISE
from escape.content.review import Review
from escape.content.roomfile.faults import Fault
from escape.content.stories import shipped
from escape.rules.rooms.entry import Entry
from escape.rules.rooms.model import Ending, Room
from escape.screens.controls import Button, Tone, Value, Verb, page_buttons, paged
from escape.screens.model import (
    BAD,
    GOOD,
    Attachment,
    Block,
    Screen,
    Span,
    code,
    strong,
    text,
)

FAULTS_SHOWN, LONGEST_FAULT, NOTES_SHOWN = 8, 300, 4
ROOMS_ON_A_PAGE, LONGEST_LISTED = 8, 34
ANSWER_KEY = "Answer key"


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
    WRITE = "write"
    RETYPE = "retype"
    FLOWCHART = "flowchart"
    LIST = "list"
    KEY_FILE = "key-file"


def room_button(label: str, action: RoomAction, entry: Entry, tone: Tone = Tone.QUIET) -> Button:
    """A button about one room."""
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


def notes(sentences: Sequence[str]) -> list[Block]:
    """A few things that its author should know of a room."""
    blocks = [text(f"⚠️ {shorten(one, LONGEST_FAULT)}") for one in sentences[:NOTES_SHOWN]]
    if more := len(sentences[NOTES_SHOWN:]):
        blocks.append(text(f"…and {count(more, 'more note')}."))
    return blocks


def _is_quiz(room: Room) -> bool:
    """Whether it is only questions and doors in a row, with no paths to prove or to draw."""
    return bool(room.questions) and room.is_straight and not room.chambers


def room_card(
    entry: Entry,
    room: Room,
    may_change: bool,
    review: Review | None = None,
    notices: Sequence[str] = (),
) -> Screen:
    """A room, with what can be done to it. A review adds its verdict."""
    blocks = [text(room.summary)] if room.summary else []
    blocks.append(text(_contents(room)))
    if review:
        if review.faults or review.unproven or not _is_quiz(room):
            blocks.append(_verdict(review))
        notices = [*notices, *([] if review.quiz else review.undrawn)]
    blocks += [*notes(notices), *_next_steps(entry, room)]
    looking = [room_button("Playtest", RoomAction.PLAY, entry, Tone.MAIN)]
    if room.questions:
        looking.append(room_button(ANSWER_KEY, RoomAction.QUESTIONS, entry))
    if not _is_quiz(room):
        looking.append(room_button("Flowchart", RoomAction.FLOWCHART, entry))
    managing = [room_button("Download", RoomAction.DOWNLOAD, entry)]
    if may_change:
        tone = Tone.QUIET if _is_quiz(room) else Tone.GO
        managing += [
            room_button("Unpublish", RoomAction.UNPUBLISH, entry)
            if entry.published
            else room_button("Publish", RoomAction.PUBLISH, entry, tone),
            room_button("Delete", RoomAction.ASK_TO_DELETE, entry, Tone.DANGER),
        ]
    rows = [looking, managing] if may_change else [looking + managing]
    return Screen(room.title, blocks, rows, byline=entry.name, colour=GOOD)


def _next_steps(entry: Entry, room: Room) -> list[Block]:
    steps = []
    if room.questions:
        how = code(f"/challenge create room:{entry.name}")
        steps.append(text(strong("To set it for a class,"), " use ", how, "."))
    if entry.published:
        return [*steps, text("Anyone here can play it: ", code(f"/escape room:{entry.name}"))]
    draft = " Only its uploader and Manage Server can see it."
    if room.questions:
        draft += (
            " A class can play a draft. Publish lets everyone here play it at any time, and so "
            "learn its answers."
        )
    return [*steps, text(strong("Draft."), draft)]


def _contents(room: Room) -> str:
    is_quiz = _is_quiz(room)
    counts = {
        "scene": 0 if is_quiz else len(room.scenes),
        "question": len(room.questions),
        "door": len(room.doors),
        "picture": len({picture.id for picture in room.illustrations}),
        "ending": 0 if is_quiz else sum(isinstance(one, Ending) for one in room.scenes.values()),
    }
    return " · ".join(count(number, noun) for noun, number in counts.items() if number)


def _verdict(review: Review) -> Block:
    if review.faults:
        first = shorten(str(review.faults[0]), LONGEST_FAULT)
        return text(
            f"⚠️ It has {count(len(review.faults), 'fault')} to mend. The first is at {first}"
        )
    if review.unproven:
        return text(f"⚠️ No fault found, but not proven. {review.unproven}")
    return text(f"✅ Proven. {PROMISE}")


def flowchart_screen(room: Room, chart: bytes) -> Screen:
    """A room's flowchart, in a message of its own."""
    file = Attachment("flowchart.png", chart, f"A flowchart of {room.title}: {_contents(room)}")
    advice = text("Tap the chart to enlarge it.")
    return Screen(room.title, [advice], files=[file], confidential=True)


def replaced_screen(entry: Entry, name: str, earlier: bytes) -> Screen:
    """What an upload did to the room of its name, with the file that brings that room back."""
    if entry.published:
        state = "It is still published, so anyone who starts it now gets the new one."
    else:
        state = "It is still a draft."
    blocks = [
        text(f"Your earlier room called {entry.name} has been replaced. {state}"),
        text(
            "To undo that, save the attached file, which is the earlier room, and ",
            code("/room add"),
            " it. The bot keeps no other copy.",
        ),
    ]
    files = [Attachment(name, earlier)]
    return Screen(f"Replaced {entry.name}", blocks, files=files, confidential=True)


def list_screen(entries: Sequence[Entry], page: int = 0) -> Screen:
    """A page of the rooms that somebody may see."""
    groups = {
        "Drafts": [one for one in entries if not one.published],
        "Published here": [one for one in entries if one.published and one.author is not None],
        "Shipped with the bot": [one for one in entries if one.author is None],
    }
    in_order = [entry for group in groups.values() for entry in group]
    shown, page, pages = paged(in_order, page, ROOMS_ON_A_PAGE)
    blocks = []
    for heading, group in groups.items():
        if listed := [piece for entry in group if entry in shown for piece in _listed(entry)]:
            blocks.append(text(strong(heading), *listed))
    blocks.append(
        text("Look at one with ", code("/room show"), ", or start with ", code("/room new"), ".")
    )
    buttons = page_buttons(Verb.ROOM, page, pages, Value(RoomAction.LIST))
    footer = f"Page {page + 1} of {pages}" if buttons else ""
    return Screen("Rooms", blocks, [buttons] if buttons else [], footer=footer)


def _listed(entry: Entry) -> tuple[str, Span]:
    return f"\n{shorten(entry.title, LONGEST_LISTED)} · ", code(entry.name)


def starter_screen() -> Screen:
    """A file to begin from."""
    steps = text(
        "One file is a branching story, and the other a chamber to search. Save either, and open "
        "it in any text editor. Its comments explain each part. "
        "When you are ready, ",
        code("/room add"),
        " checks it and lets you playtest it in private.",
    )
    files = [
        Attachment("my-room.toml", shipped.starter()),
        Attachment("my-chamber.toml", shipped.chamber_starter()),
    ]
    return Screen("A room to start from", [steps], files=files)


def download_screen(entry: Entry, name: str, data: bytes) -> Screen:
    """A room's file, or a zip of that and its pictures."""
    edit = "Edit it in any text editor, then "
    if name.endswith(".zip"):
        edit = "Unzip it, and edit the room in any text editor. Zip it with its pictures, then "
    advice = text(edit, code("/room add"), " it.")
    return Screen(entry.title, [advice], files=[Attachment(name, data)])


def delete_question(entry: Entry) -> Screen:
    """The question that comes before deleting."""
    buttons = [
        room_button("Keep it", RoomAction.KEEP, entry, Tone.MAIN),
        room_button("Yes, delete it", RoomAction.DELETE, entry, Tone.DANGER),
    ]
    warning = text("Its file goes for good, so download it first. Games under way carry on.")
    return Screen(f"Delete {entry.name}?", [warning], [buttons], colour=BAD)


def deleted_screen(entry: Entry) -> Screen:
    """After deleting."""
    return Screen(f"Deleted {entry.name}", [text("Games under way in it carry on.")])

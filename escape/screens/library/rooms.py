"""A room's card, the list of rooms, and a file's faults."""

from collections.abc import Sequence
from enum import StrEnum

from escape.common.wording import count, shorten
from escape.content.review import Review
from escape.content.roomfile.faults import Fault
from escape.content.stories import shipped
from escape.rules.rooms.entry import Entry
from escape.rules.rooms.model import Ending, Room
from escape.screens.controls import Button, Tone, Value, Verb
from escape.screens.model import (
    BAD,
    GOOD,
    Attachment,
    Block,
    Role,
    Screen,
    code,
    lines,
    strong,
    text,
)

FAULTS_SHOWN, LONGEST_FAULT, LONGEST_CAPTION = 8, 300, 55
NOTES_SHOWN, LONGEST_REASON = 4, 900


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


def unread_text_screen(reason: str, typed: str) -> Screen:
    """Why typed questions were not taken, with the text, which would otherwise be lost."""
    blocks = [
        text(shorten(reason, LONGEST_REASON)),
        text("Here is what you typed, to copy and try again."),
        text(typed, role=Role.CODE),
    ]
    return Screen("No questions were read", blocks, colour=BAD)


def notes(sentences: Sequence[str]) -> list[Block]:
    """A few things that its author should know of a room."""
    blocks = [text(f"⚠️ {shorten(one, LONGEST_FAULT)}") for one in sentences[:NOTES_SHOWN]]
    if more := len(sentences[NOTES_SHOWN:]):
        blocks.append(text(f"…and {count(more, 'more note')}."))
    return blocks


def room_card(
    entry: Entry,
    room: Room,
    may_change: bool,
    review: Review | None = None,
    notices: Sequence[str] = (),
) -> Screen:
    """A room, with what can be done to it. A review adds its verdict and its flowchart."""
    blocks = [text(room.summary)] if room.summary else []
    blocks.append(text(_contents(room)))
    files = []
    if review:
        blocks.append(_verdict(review))
        notices = [*notices, *([] if review.quiz else review.undrawn)]
        if review.flowchart:
            alt = f"A flowchart of {room.title}: {_contents(room)}"
            files.append(Attachment("flowchart.png", review.flowchart, alt))
    blocks += notes(notices)
    if entry.published:
        blocks.append(text("Anyone here can play it: ", code(f"/escape room:{entry.name}")))
    else:
        blocks.append(text(strong("Draft."), " Only its uploader and Manage Server can see it."))
    buttons = [
        room_button("Playtest", RoomAction.PLAY, entry, Tone.MAIN),
        room_button("Download", RoomAction.DOWNLOAD, entry),
    ]
    if room.questions:
        buttons.insert(1, room_button("Questions", RoomAction.QUESTIONS, entry))
    if may_change:
        buttons += [
            room_button("Unpublish", RoomAction.UNPUBLISH, entry)
            if entry.published
            else room_button("Publish", RoomAction.PUBLISH, entry, Tone.GO),
            room_button("Delete", RoomAction.ASK_TO_DELETE, entry, Tone.DANGER),
        ]
    return Screen(
        room.title,
        blocks,
        [buttons],
        byline=entry.name,
        colour=GOOD,
        files=files,
        keeps_files=not (review or room.illustrations),
    )


def _contents(room: Room) -> str:
    scenes = room.scenes.values()
    counts = {
        "scene": len(scenes),
        "door": len(room.doors),
        "question": len(room.questions),
        "picture": len({picture.id for picture in room.illustrations}),
        "ending": sum(isinstance(scene, Ending) for scene in scenes),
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
    return Screen(f"Delete {entry.name}?", [warning], [buttons], colour=BAD, keeps_files=True)


def deleted_screen(entry: Entry) -> Screen:
    """After deleting."""
    return Screen(f"Deleted {entry.name}", [text("Games under way in it carry on.")])

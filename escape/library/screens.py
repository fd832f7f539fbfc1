"""What `/room` shows. All of it is private."""

from collections.abc import Sequence

from escape.authoring.faults import Fault
from escape.library import shipped
from escape.library.review import Review
from escape.rooms.model import Ending, Quiz, Room
from escape.screens.model import (
    BAD,
    GOOD,
    Attachment,
    Block,
    Button,
    Screen,
    Tone,
    Verb,
    code,
    lines,
    strong,
    text,
)
from escape.storage.uploads import Entry
from escape.wording import count, shorten

PLAY, PUBLISH, UNPUBLISH, DOWNLOAD = "play", "publish", "unpublish", "download"
ASK_TO_DELETE, DELETE, KEEP = "delete?", "delete", "keep"
FAULTS_SHOWN, LONGEST_FAULT, LONGEST_CAPTION = 8, 300, 55


def _button(label: str, action: str, entry: Entry, tone: Tone = Tone.QUIET) -> Button:
    return Button(label, Verb.ROOM, f"{action} {entry.name}", tone)


def faults_screen(faults: Sequence[Fault]) -> Screen:
    """Why a file was not added."""
    blocks = [text(shorten(str(fault), LONGEST_FAULT)) for fault in faults[:FAULTS_SHOWN]]
    files = []
    if len(faults) > FAULTS_SHOWN or any(len(str(fault)) > LONGEST_FAULT for fault in faults):
        files.append(Attachment("faults.txt", "\n".join(map(str, faults)).encode("utf-8-sig")))
        blocks.append(text("The attached file has the whole list."))
    blocks.append(text("Nothing was added. Mend the file, then ", code("/room add"), " it again."))
    return Screen(count(len(faults), "fault"), blocks, colour=BAD, files=files)


def room_card(entry: Entry, room: Room, may_change: bool, review: Review | None = None) -> Screen:
    """A room, with what can be done to it. A review adds its verdict and its flowchart."""
    blocks = [text(room.summary)] if room.summary else []
    blocks.append(text(_contents(room)))
    files = []
    if review:
        blocks.append(_verdict(review))
        files += [Attachment("flowchart.png", review.flowchart)] if review.flowchart else []
    if entry.published:
        blocks.append(text("Anyone here can play it: ", code(f"/escape room:{entry.name}")))
    else:
        blocks.append(text(strong("Draft."), " Only its uploader and Manage Server can see it."))
    buttons = [_button("Playtest", PLAY, entry, Tone.MAIN), _button("Download", DOWNLOAD, entry)]
    if may_change:
        buttons += [
            _button("Unpublish", UNPUBLISH, entry)
            if entry.published
            else _button("Publish", PUBLISH, entry, Tone.GO),
            _button("Delete", ASK_TO_DELETE, entry, Tone.DANGER),
        ]
    return Screen(room.title, blocks, [buttons], byline=entry.name, colour=GOOD, files=files)


def _contents(room: Room) -> str:
    scenes = room.scenes.values()
    counts = {
        "scene": len(scenes),
        "door": len(room.doors),
        "question": sum(len(scene.questions) for scene in scenes if isinstance(scene, Quiz)),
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
        _button("Keep it", KEEP, entry, Tone.MAIN),
        _button("Yes, delete it", DELETE, entry, Tone.DANGER),
    ]
    warning = text("Its file goes for good, so download it first. Games under way carry on.")
    return Screen(f"Delete {entry.name}?", [warning], [buttons], colour=BAD)


def deleted_screen(entry: Entry) -> Screen:
    """After deleting."""
    return Screen(f"Deleted {entry.name}", [text("Games under way in it carry on.")])

"""An author's pictures and maths on a screen."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from msgspec.structs import replace

from escape.content.pictures.limits import MOST_PLATE_PICTURES
from escape.content.pictures.model import Plate, PlateEntry
from escape.rules.illustration import Illustration
from escape.rules.rooms.model import Question, Room
from escape.screens.controls import Button, Tone, Verb, buttons_in
from escape.screens.model import Picture, Screen, lines, picture_of

UNDESCRIBED = "A picture, which its author has not described."
SHOW_PICTURE = Button("Show the picture", Verb.SHOW, tone=Tone.QUIET)
MOST_ROWS = 5


def _picture(plate: Plate, shown: Sequence[tuple[str, Illustration]], maths: str) -> Picture:
    words = "\n".join(f"🖼️ {label}{picture.alt or UNDESCRIBED}" for label, picture in shown)
    picture = picture_of(plate, words.replace("🖼️ ", "") or maths)
    return replace(picture, in_words=words, is_needed=not all(one.alt for _, one in shown))


def has_drawn_options(room: Room, question: Question) -> bool:
    """Whether a question's options are in its picture, and so are lettered."""
    return bool(question.option_pictures) or any(one in room.formulas for one in question.options)


def question_picture(room: Room, question: Question, order: Sequence[int] = ()) -> Picture | None:
    """A question's pictures and maths, with its options in this order if they need drawing."""
    texts = (question.instruction, question.text, *question.prompts)
    maths = "\n".join(room.formulas[one] for one in texts if one in room.formulas)
    shown, entries = [("", picture) for picture in question.pictures], []
    for letter, index in zip(
        ascii_uppercase, order if has_drawn_options(room, question) else (), strict=False
    ):
        option = question.options[index]
        picture = question.option_pictures[index] if question.option_pictures else None
        caption = "" if option == f"Picture {letter}" else room.formulas.get(option, option)
        entries.append(PlateEntry(letter, caption, picture.id if picture else ""))
        shown += [(f"{letter}: ", picture)] if picture else []
    if not (maths or shown or entries):
        return None
    plate = Plate(maths, tuple([picture.id for picture in question.pictures]), tuple(entries))
    return _picture(plate, shown, question.text)


def passage_picture(
    room: Room, pictures: Iterable[Illustration | None], texts: Iterable[str]
) -> Picture | None:
    """Some of an author's pictures, with those of these texts whose maths is drawn."""
    words = "\n".join(texts) if room.formulas else ""
    drawn = {plain: tex for plain, tex in room.formulas.items() if plain in words}
    shown = list(dict.fromkeys(filter(None, pictures)))[:MOST_PLATE_PICTURES]
    if not (shown or drawn):
        return None
    plate = Plate("\n".join(drawn.values()), tuple([picture.id for picture in shown]))
    return _picture(plate, [("", picture) for picture in shown], "\n".join(drawn))


def without_picture(screen: Screen, *, is_late: bool) -> Screen:
    """A screen in words alone. A game offers to show an author's picture that was only late."""
    words, rows = screen.picture.in_words if screen.picture else "", screen.rows
    if not words:
        return replace(screen, picture=None)
    if is_late and screen.turn and not _has_refresh(screen):
        rows = [*rows, [SHOW_PICTURE]] if len(rows) < MOST_ROWS else rows
    said = "\n".join(block.plain for block in screen.blocks)
    unsaid = [line for line in words.split("\n") if line.removeprefix("🖼️ ") not in said]
    blocks = [*screen.blocks, lines(unsaid)] if unsaid else screen.blocks
    return replace(screen, picture=None, blocks=blocks, rows=rows)


def _has_refresh(screen: Screen) -> bool:
    return any(button.verb is Verb.SHOW for button in buttons_in(screen.rows))

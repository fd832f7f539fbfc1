"""The walk back through a finished game: an overview, then each question, riddle and slip."""

from collections.abc import Callable
from functools import partial

from escape.common.wording import count, shorten
from escape.rules.doors.maze import Maze
from escape.rules.doors.visit import Visit
from escape.rules.games import regrading
from escape.rules.games.hints import good_move
from escape.rules.games.state import Asked, Game
from escape.rules.marking.verdicts import Verdict
from escape.rules.rooms.questions import key_of
from escape.rules.scenery import SETTINGS
from escape.screens.chambers.ending import has_a_page, lock_line, locks_met, riddle_page
from escape.screens.controls import Verb, page_buttons, paged
from escape.screens.door import history, lock_blocks
from escape.screens.model import Block, Role, Screen, Span, lines, strong, text
from escape.screens.parts import prose, star_marks
from escape.screens.plates import passage_picture, question_picture
from escape.screens.question import VOID, question_text, tries_in_words

BUDGET = "A door's budget is the moves that are always enough, if you use each clue."
LONGEST_OVERVIEW = 25  # doors
LONGEST_ANSWER_SHOWN, TRIES_SHOWN = 200, 3


Page = Callable[[], tuple[str, list[Block]]]  # made only when it is turned to


def _pages(game: Game) -> list[Page]:
    visits = [*game.visits, *(latch.visit for latch in game.latches if latch.visit)]
    slips = [(n, visit, index) for n, visit in enumerate(visits, 1) for index in visit.slips]
    return [
        lambda: ("Debrief", _overview(game)),
        *(partial(_question_page, game, n, asked) for n, asked in enumerate(game.asked, 1)),
        *(partial(riddle_page, *met) for met in locks_met(game) if has_a_page(met[0], met[2])),
        *(partial(_slip_page, n, len(slips), *slip) for n, slip in enumerate(slips, 1)),
    ]


def _slip_page(
    nth: int, total: int, door: int, visit: Visit, index: int
) -> tuple[str, list[Block]]:
    return f"Slip {nth} of {total}: door {door}, move {index + 1}", _slip(visit, index)


def _question_page(game: Game, nth: int, asked: Asked) -> tuple[str, list[Block]]:
    return f"Question {nth} of {len(game.asked)}", _question(game, asked)


def debrief_pages(game: Game) -> int:
    """How many pages there are."""
    return len(_pages(game.without_repeats))


def debrief_screen(game: Game, page: int) -> Screen:
    """One page, counted from 0."""
    game = game.without_repeats
    (make,), page, pages = paged(_pages(game), page, 1)
    buttons = page_buttons(Verb.DEBRIEF, page, pages)
    title, blocks = make()
    picture = passage_picture(game.room, (), (block.plain for block in blocks))
    if 0 < page <= len(game.asked):
        asked = game.asked[page - 1]
        picture = question_picture(game.room, asked.question(game.room), asked.order) or picture
    return Screen(
        title, blocks, [buttons], colour=SETTINGS[game.room.setting].colour, picture=picture
    )


def _overview(game: Game) -> list[Block]:
    doors = [_door_line(number, visit) for number, visit in enumerate(game.visits, 1)]
    doors += [lock_line(plan, latch) for plan, _, latch in locks_met(game)]
    if len(doors) > LONGEST_OVERVIEW:
        doors[LONGEST_OVERVIEW:] = [f"…and {len(doors) - LONGEST_OVERVIEW} more."]
    blocks = [lines([*_subject_lines(game), *doors])]
    if game.visits:
        blocks.append(text(BUDGET))
    if game.asked:
        advice = "The next pages go over each question, with its answer."
    elif game.searches:
        advice = "The next pages explain each code."
    elif slips := sum(len(visit.slips) for visit in game.visits):
        advice = (
            "A slip is a move that puts the budget at risk, so bad luck is never one. "
            f"{'The next pages go over yours.' if slips > 1 else 'The next page goes over yours.'}"
        )
    elif not game.moves:
        advice = "You made no moves, so there is nothing to go over yet."
    else:
        advice = "You made no slips: every move was sound, whatever the luck."
    if (visit := game.visit) is not None:
        blocks.append(
            text(strong("Where you stopped"), f"\n{visit.door.proven()}\n{good_move(visit.door)}")
        )
    return [*blocks, text(advice)]


def _subject_lines(game: Game) -> list[str | Span]:
    """The questions as they are marked: a first meeting counts, and nothing that is void."""
    first_met = {asked.key: asked for asked in reversed(game.asked)}
    counted = [asked for asked in first_met.values() if not regrading.is_void(game, asked)]
    if not counted:
        return []
    right = sum(asked.tally.is_right_first_time for asked in counted)
    return [strong(f"{right} of {count(len(counted), 'question')} right first time")]


def _door_line(number: int, visit: Visit) -> str:
    door = visit.door
    facts = [f"{count(len(door.state.tries), 'move')} (budget {door.budget(door.state.size)})"]
    facts += [
        count(n, noun) for n, noun in ((len(visit.slips), "slip"), (visit.hints, "hint")) if n
    ]
    if not door.is_unlocked():
        facts.append("not opened")
    elif door.was_lucky():
        facts.append("a lucky guess")
    return f"{star_marks(visit.stars)} {number}. {door.title}: {', '.join(facts)}"


def _slip(visit: Visit, index: int) -> list[Block]:
    before, after = visit.door.rewound(index), visit.door.rewound(index + 1)
    tried, better = after.state.tries[-1], before.best_move()
    needed, left = before.moves_needed(), after.moves_needed()
    if needed == 1:
        cost = "You already had enough to open the door with this very move."
    elif left > needed:
        cost = f"That was a step back: from {count(needed, 'move')} to go, to {left}."
    else:
        cost = f"That spent a move, yet you could still need {left} more, just as before."
    return [
        text(before.reminder(), role=Role.LEAD),
        *lock_blocks(before, is_pictured=before.is_pictured or isinstance(before, Maze)),
        *history(before),
        text(strong("What you could tell"), f"\n{before.proven()}"),
        text(strong("What you tried"), f"\n{before.name(tried.move)} → {after.clue()}\n{cost}"),
        text(strong("A better move"), f"\n{before.name(better)}. {before.reason(better)}"),
    ]


def _question(game: Game, asked: Asked) -> list[Block]:
    question = regrading.amended(game, asked)
    tried = tries_in_words(question, asked, LONGEST_ANSWER_SHOWN)
    if asked.right:  # a ruling may have made an answer right that was not the last
        tried = tried[: asked.standing.index(Verdict.RIGHT) + 1 - asked.tally.passes]
    said: list[str | Span] = [strong("You said") if tried else "You did not answer."]
    said += tried[:TRIES_SHOWN]
    if asked.share and not asked.tally.is_right_first_time:
        said.append(f"Your first try was {asked.share}% right.")
    if regrading.is_void(game, asked):
        said.append(VOID)
    return [
        *question_text(question),
        lines(said),
        text(strong("The answer"), f"\n{shorten(key_of(question), 3 * LONGEST_ANSWER_SHOWN)}"),
        *prose(question.explanation),
    ]

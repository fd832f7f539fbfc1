"""The walk back through a finished game: an overview, then a page for each slip."""

from escape.games.hints import good_move
from escape.games.screens import history, star_marks
from escape.games.state import Game, Visit
from escape.scenery import SETTINGS
from escape.screen import Block, Role, Screen, Verb, lines, page_buttons, strong, text
from escape.wording import count

LONGEST_OVERVIEW = 25  # doors


def debrief_pages(game: Game) -> int:
    """How many pages there are."""
    return 1 + game.slips


def debrief_screen(game: Game, page: int) -> Screen:
    """One page, counted from 0."""
    slips = [
        (number, visit, index)
        for number, visit in enumerate(game.visits, 1)
        for index in visit.slips
    ]
    page = min(page, len(slips))
    if page:
        number, visit, index = slips[page - 1]
        title = f"Slip {page} of {len(slips)}: door {number}, move {index + 1}"
        blocks = _slip(visit, index)
    else:
        title, blocks = "Debrief", _overview(game)
    buttons = page_buttons(Verb.DEBRIEF, page, debrief_pages(game))
    return Screen(title, blocks, [buttons], colour=SETTINGS[game.room.setting].colour)


def _overview(game: Game) -> list[Block]:
    doors = [_door_line(number, visit) for number, visit in enumerate(game.visits, 1)]
    if len(doors) > LONGEST_OVERVIEW:
        doors[LONGEST_OVERVIEW:] = [f"…and {len(doors) - LONGEST_OVERVIEW} more."]
    blocks = [lines(doors)]
    if game.slips:
        advice = (
            "Every door has a budget: the moves that are always enough if you use each clue. "
            "A slip is a move that put that at risk. Bad luck alone is never one. "
            f"Let's look at {'yours' if game.slips > 1 else 'the one you made'}."
        )
    elif not game.moves:
        advice = "You made no moves, so there is nothing to go over yet."
    else:
        advice = "You made no slips: every move was sound, whatever the luck."
    blocks.append(text(advice))
    if (visit := game.visit) is not None:
        blocks.append(
            text(strong("Where you stopped"), f"\n{visit.door.proven()} {good_move(visit.door)}")
        )
    return blocks


def _door_line(number: int, visit: Visit) -> str:
    door = visit.door
    facts = [f"{count(len(door.state.tries), 'move')} (budget {door.budget(door.state.size)})"]
    facts += [
        count(n, noun) for n, noun in ((len(visit.slips), "slip"), (visit.hints, "hint")) if n
    ]
    if not door.is_unlocked():
        facts.append("not opened")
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
        text(before.examine_door(), role=Role.LEAD),
        text(before.picture(), role=Role.PICTURE),
        *history(before),
        text(strong("What you could tell"), f"\n{before.proven()}"),
        text(strong("What you tried"), f"\n{before.name(tried.move)} → {after.clue()}\n{cost}"),
        text(strong("A better move"), f"\n{before.name(better)}. {before.reason(better)}"),
    ]

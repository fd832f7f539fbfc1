"""A turn in a chamber, typed at a terminal."""

import re
from string import ascii_lowercase

from escape.common.errors import BadInput
from escape.common.wording import quote
from escape.rules.chambers.codes import DIRECTIONS
from escape.rules.chambers.riddle import CodeKind
from escape.rules.chambers.sight import LockFace, face_of
from escape.rules.chambers.state import Act, Deed
from escape.rules.doors.panel import RESTART, Gesture
from escape.rules.games.engine import advance, options
from escape.rules.games.solver import right_input
from escape.rules.games.state import Call, Game, Move
from escape.rules.rooms.model import Chamber
from escape.screens.chambers.controls import act_of
from escape.screens.controls import Button, Option, Select, Verb
from escape.screens.model import Screen
from escape.terminal.prompts import ask

RESTART_KEY = "<<"
LETTERS = ascii_lowercase.replace("q", "")


def menu_of(game: Game, screen: Screen) -> dict[str, tuple[str, Move]]:
    """What can be done, by what to type. A thing keeps its number, and the rest get letters."""
    controls: list[tuple[Verb, Button | Option]] = []
    for row in screen.rows:
        if isinstance(row, Select):
            controls += [(row.verb, option) for option in row.options]
        else:
            controls += [(button.verb, button) for button in row if button.enabled]
    menu: dict[str, tuple[str, Move]] = {}
    if not screen.prompt:
        menu |= {str(option): (label, option) for option, label in enumerate(options(game), 1)}
    letters = iter(LETTERS)
    for verb, control in controls:
        label, value = control.label, control.value
        if verb is Verb.HINT:
            menu["?"] = label, Call.HINT
        elif value.action == Gesture.RESTART:
            menu[RESTART_KEY] = label, RESTART
        elif verb is Verb.ACT and (act := act_of(Deed(value.action), value)).deed is Deed.LOOK:
            number, _, name = label.partition(" ")
            if not game.door:  # whose options have the numbers
                menu[number] = name, act
        elif verb is Verb.ACT and act.deed not in (Deed.KEY, Deed.UNDO, Deed.TRY):
            menu[next(letters)] = label, act
    return menu


def take_turn(game: Game, screen: Screen) -> Game:
    """Ask for a move until one can be made."""
    menu, face = menu_of(game, screen), _face(game)
    keys = face.keys if face else {}
    print("   ".join(f"[{key}] {label}" for key, (label, _) in menu.items()))
    wanted = screen.prompt.wanted if screen.prompt else "Your choice"
    if keys:
        wanted = f"The whole code, from {', '.join(keys.values())}"
    while True:
        typed = ask(f"{wanted} (q to quit): ").strip()
        try:
            if typed.lower() in menu and not _could_be_the_code(game, typed):
                return advance(game, menu[typed.lower()][1])
            if keys:
                return _key_in(game, keys, typed)
            if screen.prompt:
                return advance(game, typed)
            print("Type one of the numbers or letters in brackets.")
        except BadInput as problem:
            print(problem)


def _could_be_the_code(game: Game, typed: str) -> bool:
    """A written code can be as short as a thing's number or a menu's letter, and it comes first."""
    face = _face(game)
    if face is None or face.keys or len(typed) != face.length:
        return False
    return typed.isdigit() if face.kind is CodeKind.DIGITS else typed.isalpha()


def _face(game: Game) -> LockFace | None:
    latch = game.search and game.search.at_lock
    if latch and latch.code and isinstance(scene := game.here, Chamber):
        return face_of(scene.plan, latch)
    return None


def _key_in(game: Game, keys: dict[str, str], typed: str) -> Game:
    """Press a lock's buttons and then Try. The start of a name will do, if it is one name's."""
    has_phrases = "," in typed and any(" " in name for name in keys.values())
    words = re.findall(r"[^\s,][^,]*" if has_phrases else r"[^\s,]+", typed.casefold())
    words = [word.rstrip() for word in words]
    for word in words[0] if len(words) == 1 and keys is DIRECTIONS else words:
        named = [key for key, name in keys.items() if name.casefold() == word]
        named = named or [key for key, name in keys.items() if name.casefold().startswith(word)]
        if len(named) != 1:
            raise BadInput(f"{quote(word)} is not one button's name. That cost you nothing.")
        game = advance(game, Act(Deed.KEY, names=(named[0],)))
    return advance(game, Act(Deed.TRY))


def solver_turn(game: Game, screen: Screen) -> Game:
    """Make the solver's next move, and say what it was."""
    move, moves = right_input(game), game.moves
    assert move is not None
    label = next((label for label, other in menu_of(game, screen).values() if other == move), None)
    print(f"🤖 {label or 'Tries the lock.'}")
    game = advance(game, move)
    while game.moves == moves and (move := right_input(game)) is not None:
        game = advance(game, move)
    return game

"""Written chambers for tests."""

from escape.content.roomfile.room import read_room
from escape.rules.chambers.state import Act, Deed
from escape.rules.games import engine
from escape.rules.games.state import USUAL_TERMS

DOOR = 'things.door = { text = "A door." }\n'
PICTURES = {"Cell.PNG": "id-cell", "leaf.png": "id-leaf"}


def scene(body, name="a", to="out"):
    return f'[scenes.{name}]\nchamber = "study"\nway_out = "door"\nto = "{to}"\n{DOOR}{body}\n'


def source(*scenes):
    return f'format = 2\ntitle = "T"\n{"".join(scenes)}[scenes.out]\nending = "win"\n'


def draft_with(body):
    return read_room(source(scene(body)).encode(), PICTURES)


def start_with(body, terms=USUAL_TERMS):
    return engine.start(draft_with(body).require_room(), 1, terms)


def look(game, name):
    names = [thing.name for thing in game.here.plan.things]
    return engine.advance(game, Act(Deed.LOOK, names.index(name)))


def at_the_door(lock, terms=USUAL_TERMS):
    return look(start_with(f"locks.door = {{ {lock} }}", terms), "door")


def big_chamber(words="Look.", label="T"):
    """Forty things, with every text as long as `words`."""
    lines = []
    for wave in range(3):
        hidden = f', hidden_until = "safe{wave - 1}"' if wave else ""
        for n in range(12):
            about = f'name = "{label}{wave}x{n}", drawing = "desk", text = "{words}"{hidden}'
            scenery = ", scenery = true" if n > 5 else ""
            lines.append(f"things.t{wave}x{n} = {{ {about}{scenery} }}")
        for n in range(6):
            lines.append(
                f'clues.c{wave}x{n} = {{ found_in = "t{wave}x{n}", text = "{words[:280]}" }}'
            )
        lines.append(f'things.safe{wave} = {{ drawing = "safe", text = "A safe."{hidden} }}')
        needs = [f"c{wave}x{n}" for n in range(6)]
        lines.append(f'locks.safe{wave} = {{ digits = "1{wave}", needs = {needs} }}')
    buttons = [f"{label}{n}" for n in range(10)]
    lines.append('clues.last = { found_in = "safe2", text = "Count." }')
    lines.append(f'locks.door = {{ order = {buttons}, needs = ["last"], hints = ["{words}"] }}')
    return "\n".join(lines)


def full_bag():
    """Twelve items in one desk, which join one by one into the key."""
    lines = ['things.desk = { text = "A desk." }', 'locks.door = { item = "m11" }']
    lines += [f'items.p{n} = {{ found_in = "desk" }}' for n in range(12)]
    for n in range(1, 12):
        lines.append(f'items.m{n} = {{ made_from = ["{"m" if n > 1 else "p"}{n - 1}", "p{n}"] }}')
    return "\n".join(lines)


STORY = source(
    '[scenes.hall]\ntext = "A hall."\nchoices = [{ label = "Go in", to = "a", text = "In." }]\n',
    scene('text = "First."\nlocks.door = { digits = "12", opens = "Click." }', to="b"),
    scene('text = "Second."\nlocks.door = { door = "basic" }', name="b", to="quiz"),
    '[scenes.quiz]\nquestion = "2 + 2?"\nanswer = 4\nto = "out"\n',
)

"""Playing a chamber that somebody wrote."""

import io
import random

import pytest
from PIL import Image

from cogs import render
from escape.common.errors import BadInput
from escape.content.art.render import draw
from escape.content.art.subjects import pictures_in
from escape.content.pictures.model import Plate
from escape.content.roomfile.room import read_room
from escape.content.stories import shipped
from escape.rules.chambers.state import Act, Deed
from escape.rules.games import engine
from escape.rules.games.hints import next_hint
from escape.rules.games.marks import marks
from escape.rules.games.solver import right_input
from escape.rules.games.state import Call, Outcome, Terms
from escape.screens.controls import buttons_in
from escape.screens.debrief import debrief_pages, debrief_screen
from escape.screens.game import game_screen
from escape.storage import codec
from tests.support.chambers import acts_on, positions, shown
from tests.support.rules import after
from tests.support.written import STORY, at_the_door, big_chamber, full_bag, look, start_with

EXAM = Terms(nudges=1, forgiving=True, discreet=True)


def seen(game):
    return shown(game_screen(game, 0))


def labels(game):
    return [button.label for button in buttons_in(game_screen(game, 0).rows)]


def assert_fits(screen):
    sent = render.message(screen)
    assert not sent["embeds"][-1]["description"].endswith("…")
    assert len(sent["components"]) <= 4 + (not screen.title.endswith("in order"))
    for row in sent["components"]:
        assert len(row["components"]) <= 5
        assert all(len(part.get("options", ())) <= 25 for part in row["components"])


@pytest.mark.parametrize(
    ("words", "typed"),
    [
        ('["colour", "color"]', " COLOR. "),
        ('"Привет"', "привет"),
        ('"Straße"', "STRASSE"),
        ('"İzmir"', "izmir"),
        ('"पानी"', "पानी"),
        ('"red sea"', "RedSea"),
    ],
)
def test_a_word_is_of_any_alphabet(words, typed):
    assert engine.advance(at_the_door(f"word = {words}"), typed).outcome is Outcome.WON


def test_a_wrong_code_costs_once_and_a_misfit_is_free():
    game = after(at_the_door('word = "light"'), "night", "NIGHT")
    with pytest.raises(BadInput, match="5 letters"):
        engine.advance(game, "dark")
    game = look(engine.advance(game, Act(Deed.BACK)), "door")
    assert "Tried: NIGHT" in seen(game)
    assert engine.advance(game, "light").stars == 2


def test_an_order_is_never_shown_in_order():
    room = start_with('locks.door = { order = ["a", "b", "c"] }').room
    faces = {engine.start(room, seed).latches[0].face.words for seed in range(40)}
    assert len(faces) == 5
    assert ("a", "b", "c") not in faces


def test_a_lock_never_opens_to_pass():
    game = after(at_the_door('digits = "12"', EXAM), "10", "11", "13")
    assert "Pass" not in labels(game)
    with pytest.raises(BadInput, match="cannot be passed"):
        engine.advance(game, Call.PASS)


def test_hints_past_a_limit_cost_the_lock_and_lead_to_its_code():
    game = engine.advance(at_the_door('digits = "12", hints = ["One.", "Two."]', EXAM), Call.HINT)
    assert ("💡 One." in seen(game), "Hint (−6 points)" in labels(game)) == (True, True)
    game = engine.advance(game, Call.HINT)
    assert ("💡 Two." in seen(game), "Answer (free)" in labels(game)) == (True, True)
    game = engine.advance(game, Call.HINT)
    assert ("The code is 12." in seen(game), next_hint(game)) == (True, None)
    assert marks(engine.advance(game, "12"))["a#0"].stars == 0


def test_the_answer_costs_every_star_however_few_the_hints():
    game = engine.advance(at_the_door('digits = "12"'), Call.HINT)
    assert "Answer (−2 ★)" in labels(game)
    assert after(game, Call.HINT, "12").stars == 0


def test_a_door_keeps_giving_hints_in_a_challenge():
    game = after(at_the_door('door = "pegs"', EXAM), Call.HINT, Call.HINT, Call.HINT)
    assert "A good move" in seen(game)


def test_an_item_and_a_clue_stay_until_their_last_use():
    game = start_with(
        'things.desk.text = "D"\nthings.safe.text = "S"\nitems.key.found_in = "desk"\n'
        'clues.both = { found_in = "desk", text = "Twice." }\n'
        'clues.more = { found_in = "safe", text = "More." }\n'
        'locks.safe = { item = "key", needs = ["both"] }\n'
        'locks.door = { item = "key", needs = ["both", "more"] }'
    )
    use = Act(Deed.USE, names=("0",))
    game = after(look(look(game, "desk"), "safe"), use, use)
    assert (game.search.bag, len(game.search.notebook), game.opened) == (("0",), 2, 1)
    assert engine.advance(look(game, "door"), use).searches[0].bag == ()


@pytest.mark.parametrize("body", [big_chamber("word " * 100, "L" * 20), full_bag()], ids=len)
def test_the_largest_chambers_fit_discord_in_sound_and_in_aimless_play(body):
    game, rng = start_with(body), random.Random(1)
    while not game.outcome:
        assert_fits(screen := game_screen(game, 0))
        move = rng.choice(list(acts_on(screen))) if rng.random() < 0.3 else right_input(game)
        game = engine.advance(game, move)
    assert game.outcome is Outcome.WON
    for page in range(debrief_pages(game)):
        assert_fits(debrief_screen(game, page))


def test_guessing_past_unseen_things_still_leaves_them_all_in_reach():
    game = start_with(big_chamber())
    for wave in range(2):
        game = engine.advance(look(game, f"safe{wave}"), f"1{wave}")
    assert_fits(screen := game_screen(game, 0))
    assert sum(act.deed is Deed.LOOK for act in acts_on(screen)) == 38
    assert len({sprite.slot for sprite in screen.picture.subject.sprites}) == 14


def test_a_full_bag_offers_every_pair_in_two_steps():
    game = look(start_with(full_bag()), "desk")
    game = engine.advance(game, Act(Deed.HOLD, names=("11",)))
    pairs = [act.names for act in acts_on(game_screen(game, 0)) if act.deed is Deed.COMBINE]
    assert pairs == [(str(n), "11") for n in range(11)]


def test_a_story_runs_through_two_chambers_and_is_saved_on_the_way():
    game = engine.advance(engine.start(read_room(STORY.encode()).require_room(), 1), 1)
    assert seen(game).startswith("In.\nFirst.")
    game = engine.advance(look(game, "door"), "12")
    assert seen(game) == "Click.\nSecond."
    room = codec.load(type(game.room), *codec.dump(game.room))
    *_, game = positions(codec.load_game(*codec.dump(game), room))
    assert (game.outcome, game.stars) == (Outcome.WON, 9)


def test_an_authors_pictures_are_shown_framed_up_close_and_in_words():
    game = start_with(
        'things.poster = { text = "A poster.", picture = "leaf.png", alt = "A leaf" }\n'
        'clues.cell = { found_in = "poster", picture = "cell.png", alt = "A cell" }\n'
        'locks.door = { word = "cell", needs = ["cell"] }'
    )
    room = game_screen(game, 0).picture.subject
    assert pictures_in(room) == ["id-leaf"]
    Image.new("RGB", (300, 200), (0, 255, 0)).save(file := io.BytesIO(), "png")
    red, green, _ = draw(room, {"id-leaf": file.getvalue()}).getpixel((280, 210))
    assert green > 2 * red
    game = look(game, "poster")
    assert game_screen(game, 0).picture.subject == Plate(pictures=("id-leaf", "id-cell"))
    assert ("A leaf" in seen(game), "A cell" in seen(game)) == (True, True)
    assert game_screen(look(game, "door"), 0).picture.subject == Plate(pictures=("id-cell",))


def test_the_attics_codes_follow_from_its_clues():
    (plan,) = shipped.room("attic").chambers
    clues = {clue.name: clue for clue in plan.script.clues}
    codes = {thing.name: getattr(thing.lock, "answers", None) for thing in plan.things}

    hours, minutes = divmod(720 - 60 * clues["time"].figure.hour - clues["time"].figure.minute, 60)
    assert codes["wardrobe"] == (f"{hours}{minutes}",)

    text, arrows = clues["bedtime"].text.lower(), ("up", "down", "left", "right")
    hidden = [a[0].upper() for at in range(len(text)) for a in arrows if text.startswith(a, at)]
    assert codes["toy_house"] == ("".join(hidden),)

    assert ", ".join(codes["trunk"]) in clues["voyage"].text
    chart, quilt = (sum(clues[name].figure.rows, ()) for name in ("chart", "quilt"))
    assert codes["door"] == ("".join(quilt[chart.index(port)] for port in codes["trunk"][::-1]),)


def test_maths_on_a_lock_is_drawn_and_told():
    inscription = r"Find \(\frac{x^{2} + 1}{\sqrt{x}}\) at 1."
    screen = game_screen(at_the_door(f"digits = '2', text = '{inscription}'"), 0)
    assert screen.picture.subject == Plate(inscription)
    assert ("x²" in shown(screen), "\\" in shown(screen) + shown(screen.prompt)) == (True, False)

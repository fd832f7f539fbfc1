"""Every kind of button that a release sent, with what that release answered and saved."""

import json

import pytest

from cogs.custom_ids import decode, encode
from escape.rules.chambers.state import Deed
from escape.rules.doors.panel import Gesture
from escape.screens.challenges.panel import PanelAction
from escape.screens.controls import Value, Verb
from escape.screens.help import HomeAction
from escape.screens.library.editing import EditAction
from escape.screens.library.reading import ReadAction
from escape.screens.library.rooms import RoomAction
from escape.screens.parties.lobby import PartyAction
from escape.screens.practice import PracticeAction
from escape.screens.privacy import PrivacyAction
from escape.screens.stats import StatsAction
from tests.support.released import FIXTURES, replay

DATABASES = {"buttons-1.json": "format-6-buttons.db", "format-16-buttons.json": "format-16.db"}
RELEASED = [
    pytest.param(saved, FIXTURES / database, id=f"{saved['button']}{saved.get('chosen', '')}")
    for name, database in DATABASES.items()
    for saved in json.loads((FIXTURES / name).read_text(encoding="utf-8"))
]
# The values are in buttons already sent. A name may change here; a value never does.
VALUES = {
    Verb: "PICK pick TYPE type HINT hint PASS pass MORE more ASK_TO_GIVE_UP quit? GIVE_UP quit "
    "SHOW show AGAIN again AFRESH afresh DEBRIEF debrief SHARE share BOARD board ROOM room "
    "PARTY party ENROL enrol TEACH teach PRIVACY privacy ACT act FINISH finish "
    "START start SETTINGS settings READ read EDIT edit PRACTISE practise STATS stats "
    "TOUCH touch",
    Gesture: "PLACE place UNDO undo TRY try RESTART restart LEFT left RIGHT right OFFER offer "
    "MARK mark",
    StatsAction: "RECORD record BESTS bests STORIES stories STORY story",
    PracticeAction: "OPEN open CARRY_ON on",
    ReadAction: "SET set INSTRUCTION instruction COLUMNS columns ROLE role HEADER header READ read",
    EditAction: "LIST list QUESTION question WORDS words MARK mark MARK_ALL mark-all "
    "PICTURES pictures PICTURE picture NO_PICTURE no-picture ATTACH attach DO_WITHOUT without "
    "ADD add ASK_TO_DROP drop? DROP drop",
    Deed: "LOOK look USE use COMBINE combine KEY key UNDO undo TRY try NOTEBOOK notes BACK back "
    "PULL pull HOLD hold",
    HomeAction: "EXPLORE explore ESCAPE escape DAILY daily PARTY party SETTINGS settings",
    PartyAction: "JOIN join LEAVE leave START start PING ping PING_ON ping-on PING_OFF ping-off "
    "OWN_SCREEN mine OPTIONS options ROSTER roster ASK_TO_REMOVE remove? REMOVE remove "
    "ASK_TO_END end? END end REMATCH rematch AGREE agree ASK_TO_GIVE_UP quit? GIVE_UP quit "
    "CARRY_ON without",
    PanelAction: "PANEL panel START start PAUSE pause RESUME resume EXTEND extend LOCK lock "
    "ASK_TO_END end? END end DELETE delete LIST list REPORT report STATUS status "
    "STUDENTS students STUDENT student MORE_TIME time REMOVE remove ASK_RETAKE retake? "
    "RETAKE retake TEAMS teams PLACE place ITEMS items ITEM item VOID void ACCEPT accept "
    "REJECT reject SAVE_RULINGS keep CHOSEN chosen ASK_TO_DELETE delete? GIVE_TIME give "
    "POST_CARD card WRITE write SETTINGS settings SET set TIMES times ROSTER roster "
    "PICK_TEAMS pick PICK picked CLEAR_TEAMS draw LATE_WORK late ASK_LATE late? "
    "ALLOW_LATE allow REOPEN reopen",
    RoomAction: "PLAY play PUBLISH publish UNPUBLISH unpublish DOWNLOAD download "
    "ASK_TO_DELETE delete? DELETE delete KEEP keep QUESTIONS questions WRITE write "
    "RETYPE retype FLOWCHART flowchart LIST list KEY_FILE key-file",
    PrivacyAction: "SHOW show EXPORT export ASK ask DELETE delete",
}


@pytest.mark.parametrize("kind", VALUES, ids=lambda kind: kind.__name__)
def test_every_value_is_pinned(kind):
    words = VALUES[kind].split()
    assert {one.name: one.value for one in kind} == dict(zip(words[::2], words[1::2], strict=True))


@pytest.mark.parametrize(("saved", "database"), RELEASED)
async def test_a_released_button_does_what_it_did(saved, database, tmp_path, errors):
    title, changed = await replay(saved, database, tmp_path)
    assert changed == saved["changes"]
    if saved["button"].startswith("1:share"):  # now headed by the day's number, and not its date
        assert title.startswith("Daily #")
        return
    # Which door comes first in a new game is luck.
    assert title.partition(": The ")[0] == saved["answer"].partition(": The ")[0]


@pytest.mark.parametrize(
    ("old", "value"),
    [
        ("pick:1:0.0:12", Value(numbers=(12,))),
        ("teach:1::accept 1 451421352 1", Value("accept", (1, 451421352, 1))),
        ("party:1::ping-on", Value("ping-on")),
        ("room:0::questions-3 week-2", Value("questions", (3,), "week-2")),
        ("room:0::play 2027", Value("play", name="2027")),
        ("afresh:1:0.0:guess 50", Value(name="guess 50")),
    ],
)
def test_the_old_grammars_read_as_the_one_of_today(old, value):
    press = decode(f"1:{old}")
    assert press.value == value
    assert decode(encode(press.verb, press.target, press.turn, value)) == press

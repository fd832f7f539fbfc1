"""`/help`: the game in one screen."""

from collections.abc import Mapping
from enum import StrEnum

from escape.screens.controls import Button, Tone, Value, Verb
from escape.screens.model import Block, Screen, command, strong, text


class HomeAction(StrEnum):
    """These are in buttons already sent, so they never change."""

    EXPLORE = "explore"
    ESCAPE = "escape"
    DAILY = "daily"
    PARTY = "party"
    SETTINGS = "settings"


def _button(label: str, action: HomeAction, tone: Tone = Tone.MAIN) -> Button:
    return Button(label, Verb.START, Value(action), tone)


def _commands(heading: str, commands: Mapping[str, str]) -> Block:
    rows = (("\n", command(name), f" {purpose}") for name, purpose in commands.items())
    return text(strong(heading), *(piece for row in rows for piece in row))


def help_screen(*, teaching: bool, in_server: bool) -> Screen:
    """The home screen: what there is to play and, for a teacher, to teach with."""
    blocks = [
        text("You are locked in. Pick a way out below, or use a command to choose the details."),
        _commands(
            "Play",
            {
                "/explore": "search a room, find its clues and work out its locks",
                "/escape": "a run of puzzle doors, or a story",
                "/daily": "today's game, with one try",
                "/party": "play together: a crew, co-op, a race, or split clues",
                "/guess": "find the secret number",
                "/practice": "go over the questions that you missed in class",
            },
        ),
        text(
            strong("Torch and stars"),
            "\nA lock or a door is worth three stars. A hint costs one, and so does a slip: a "
            "wrong code, or a move that wastes your clues. Bad luck costs nothing. On easy, "
            "normal and hard, the game is lost when your torch goes out.",
        ),
        text(
            "Every move is saved. See also ",
            *(
                command("/stats"),
                ", ",
                command("/leaderboard"),
                ", ",
                command("/settings"),
                " and ",
            ),
            *(command("/privacy"), "."),
        ),
    ]
    if not in_server:
        blocks.append(
            text("Parties, leaderboards and class challenges need a server that has added the bot.")
        )
    if teaching:
        blocks.append(
            _commands(
                "Teach",
                {
                    "/challenge create": "a timed escape for a class, with a gradebook",
                    "/challenge status": "who is stuck, and the panel that steers it",
                    "/challenge report": "the results",
                    "/challenge gradebook": "a class's results across challenges",
                    "/challenge reopen": "take late work",
                    "/room write": "type a quiz, with no file",
                    "/room add": "upload a story, or a quiz file that you already have",
                },
            )
        )
    games = [
        _button("🔎 Search a room", HomeAction.EXPLORE, Tone.GO),
        _button("🚪 Three doors", HomeAction.ESCAPE),
    ]
    more = [_button("📅 Daily", HomeAction.DAILY)]
    if in_server:
        more.append(_button("👥 Party", HomeAction.PARTY))
    more.append(_button("Settings", HomeAction.SETTINGS, Tone.QUIET))
    return Screen("How to escape", blocks, [games, more])

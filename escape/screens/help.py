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
        text("You are locked in. Pick a way out below."),
        _commands(
            "Play",
            {
                "/explore": "search a room and open its locks",
                "/escape": "a run of puzzle doors, or a story",
                "/daily": "today's game, with one try",
                "/party": "play together, or race",
                "/guess": "find the secret number",
                "/practice": "redo what you missed in class",
            },
        ),
        text(
            strong("Torch and stars"),
            "\nEach lock is worth three stars. A hint costs one, as does a slip: a wrong "
            "code or a wasted move. Bad luck is free. If your torch goes out, you lose.",
        ),
        text(
            "See also ",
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
                    "/challenge create": "set a class an escape",
                    "/challenge status": "see who is stuck",
                    "/challenge report": "the results",
                    "/challenge gradebook": "marks for a term",
                    "/challenge reopen": "take late work",
                    "/room write": "type a quiz, with no file",
                    "/room add": "upload a quiz or a story",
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

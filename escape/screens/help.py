"""`/help`: the game in one screen."""

from collections.abc import Mapping

from escape.screens.model import Block, Screen, code, strong, text


def _commands(heading: str, commands: Mapping[str, str]) -> Block:
    rows = (("\n", code(name), f" {purpose}") for name, purpose in commands.items())
    return text(strong(heading), *(piece for row in rows for piece in row))


def help_screen(teaching: bool) -> Screen:
    """How to play and, for those who can use them, the teachers' commands."""
    blocks = [
        text(
            "You are locked in, and every door is a small puzzle. Read it and press a button. "
            "If it stays shut you get a clue, so use that to choose your next move."
        ),
        _commands(
            "Play",
            {
                "/escape": "three doors that cannot be lost, or pick a difficulty or a story room",
                "/daily": "today's doors, with one try",
                "/party": "play together: co-op, a race, or split clues",
                "/guess": "find the secret number",
                "/stats": "your record",
                "/leaderboard": "this server's best",
            },
        ),
        text(
            strong("Torch and stars"),
            "\nOn easy, normal and hard, each move burns your torch, and the game is lost when "
            "it goes out. A door is worth three stars. A hint costs one, and so does a slip: a "
            "move that wastes your clues. Bad luck costs nothing.",
        ),
        text(
            "Every move is saved. If your game scrolls away, ",
            code("/escape"),
            " brings it back. ",
            code("/privacy"),
            " shows what is stored.",
        ),
    ]
    if teaching:
        blocks.append(
            _commands(
                "Teach",
                {
                    "/challenge create": "a timed escape for a class, with a gradebook",
                    "/challenge status": "who is stuck, and the panel that steers it",
                    "/challenge report": "the results",
                    "/room add": "upload a story, or a quiz file that you already have",
                },
            )
        )
    return Screen("How to escape", blocks)

"""`/help`: the game in one screen."""

from escape.screen import Screen, code, strong, text


def help_screen() -> Screen:
    """How to play."""
    blocks = [
        text(
            "You are locked in, and every door is a small puzzle. Read it and press a button. "
            "If it stays shut you get a clue, so use that to choose your next move."
        ),
        text(
            *(strong("Play"), "\n"),
            *(code("/escape"), " three doors, and you cannot lose\n"),
            *(code("/guess"), " find the secret number"),
        ),
        text(
            "Every move is saved. If your game scrolls away, ",
            code("/escape"),
            " brings it back. ",
            code("/privacy"),
            " shows what is stored.",
        ),
    ]
    return Screen("How to escape", blocks)

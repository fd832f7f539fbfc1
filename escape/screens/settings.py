"""`/settings`."""

from escape.screens.controls import Button, Tone, Value, Verb
from escape.screens.model import Screen, strong, text

WORDS_ONLY = "words"  # in buttons already sent, so it never changes


def settings_screen(*, words_only: bool, host_allows: bool) -> Screen:
    """A player's own choices."""
    if not host_allows:
        return Screen(
            "Your settings",
            [text("Whoever runs this bot has turned pictures off, so every game is in words.")],
        )
    blocks = [
        text(
            strong("Your games are in words only." if words_only else "Your games have pictures.")
        ),
        text(
            "The words are always enough to win. A change shows at your next press, in every "
            "server. Messages that a whole party shares keep their pictures."
        ),
    ]
    label = "Show pictures" if words_only else "Use words only"
    return Screen(
        "Your settings",
        blocks,
        [[Button(label, Verb.SETTINGS, Value(WORDS_ONLY, (int(not words_only),)), Tone.MAIN)]],
    )

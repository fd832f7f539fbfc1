"""The one renderer: a screen becomes a message, and a prompt becomes a modal."""

from typing import Any

import discord

from escape.answers import LONGEST_ANSWER
from escape.screen import Prompt, Screen, Tone, Verb
from escape.wording import shorten

from . import custom_ids
from .markdown import escape, to_markdown

# Discord's limits, in characters.
CONTENT, TITLE, DESCRIPTION, FOOTER, LABEL, MODAL_LABEL, MODAL_TEXT = (
    2000,
    256,
    4096,
    512,
    80,
    45,
    4000,
)

_STYLES = {
    Tone.MAIN: discord.ButtonStyle.primary.value,
    Tone.QUIET: discord.ButtonStyle.secondary.value,
    Tone.GO: discord.ButtonStyle.success.value,
    Tone.DANGER: discord.ButtonStyle.danger.value,
}
_ROW, _BUTTON = discord.ComponentType.action_row.value, discord.ComponentType.button.value


class Buttons(discord.ui.View):
    """A screen's buttons, in a view that discord.py sends but does not keep.

    Presses are read from their `custom_id`, so `ui.Button` objects would only be built to be
    turned straight back into these dicts, at a cost that shows in every click.
    """

    def __init__(self, screen: Screen) -> None:
        super().__init__(timeout=None)
        self._screen = screen
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        target, turn = self._screen.target, self._screen.turn
        return [
            {
                "type": _ROW,
                "components": [
                    {
                        "type": _BUTTON,
                        "style": _STYLES[button.tone],
                        "label": shorten(button.label, LABEL),
                        "custom_id": custom_ids.encode(button.verb, target, turn, button.value),
                        "disabled": not button.enabled,
                    }
                    for button in row
                ],
            }
            for row in self._screen.rows
            if row
        ]


def message(screen: Screen, *, may_embed: bool = True) -> dict[str, Any]:
    """The arguments that send a screen, or edit a message into it."""
    title, body = escape(screen.title), to_markdown(screen.blocks)
    if not may_embed:
        parts = (escape(screen.byline), f"**{title}**", body, escape(screen.footer))
        if len(content := "\n".join(filter(None, parts))) <= CONTENT:
            return {"content": content, "embeds": [], "view": Buttons(screen)}
    embed = discord.Embed(
        title=shorten(title, TITLE), description=shorten(body, DESCRIPTION), colour=screen.colour
    )
    # Discord shows these two as plain text.
    if screen.byline:
        embed.set_author(name=shorten(screen.byline, TITLE))
    if screen.footer:
        embed.set_footer(text=shorten(screen.footer, FOOTER))
    return {"content": None, "embeds": [embed], "view": Buttons(screen)}


def modal(prompt: Prompt, verb: Verb, target: int, turn: str) -> discord.ui.Modal:
    """A modal that discord.py does not keep, so that its submit works after a restart."""
    form = discord.ui.Modal(
        title=shorten(prompt.title, MODAL_LABEL),
        custom_id=custom_ids.encode(verb, target, turn, ""),
    )
    form.add_item(discord.ui.TextDisplay(shorten(to_markdown(prompt.blocks), MODAL_TEXT)))
    box = discord.ui.TextInput[discord.ui.Modal](custom_id="answer", max_length=LONGEST_ANSWER)
    form.add_item(discord.ui.Label(text=shorten(prompt.wanted, MODAL_LABEL), component=box))
    form.stop()
    return form


def typed_answer(interaction: discord.Interaction) -> str:
    """The text in a submitted `modal`."""
    data: Any = interaction.data
    for part in data["components"]:
        if "value" in part.get("component", ()):
            return str(part["component"]["value"])
    raise custom_ids.UnknownButton

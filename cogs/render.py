"""The one renderer: a screen becomes a message, and a prompt becomes a modal."""

import re
from typing import Any

import discord

from escape.common.answers import LONGEST_ANSWER
from escape.common.wording import shorten
from escape.screens.model import Button, Prompt, Screen, Tone, Verb

from . import custom_ids
from .markdown import escape, to_markdown

Json = dict[str, Any]

# Discord's limits, in characters.
CONTENT, TITLE, DESCRIPTION, FOOTER, ALL_EMBEDS = 2000, 256, 4096, 2048, 6000
LABEL, MODAL_LABEL, MODAL_TEXT = 80, 45, 4000

_STYLES = {
    Tone.MAIN: discord.ButtonStyle.primary.value,
    Tone.QUIET: discord.ButtonStyle.secondary.value,
    Tone.GO: discord.ButtonStyle.success.value,
    Tone.DANGER: discord.ButtonStyle.danger.value,
}
_ROW, _BUTTON = discord.ComponentType.action_row.value, discord.ComponentType.button.value


def message(screen: Screen, *, may_embed: bool = True) -> Json:
    """A screen in the form that Discord's API takes."""
    title, body = escape(screen.title), to_markdown(screen.blocks)
    if not may_embed:
        parts = (escape(screen.byline), f"**{title}**", body, escape(screen.footer))
        if len(content := "\n".join(filter(None, parts))) <= CONTENT:
            return {"content": content, "embeds": [], "components": _rows(screen)}
    body = shorten(body, ALL_EMBEDS - len(title + screen.byline + screen.footer))
    embeds: list[Json] = [{"description": part, "color": screen.colour} for part in _split(body)]
    embeds[0]["title"] = shorten(title, TITLE)
    # Discord shows these two as plain text.
    if screen.byline:
        embeds[0]["author"] = {"name": shorten(screen.byline, TITLE)}
    if screen.footer:
        embeds[-1]["footer"] = {"text": shorten(screen.footer, FOOTER)}
    return {"content": None, "embeds": embeds, "components": _rows(screen)}


def _split(body: str) -> list[str]:
    """A text for one embed or, cut between paragraphs and outside code, for two."""
    if len(body) <= DESCRIPTION:
        return [body]
    gaps = (gap.start() for gap in re.finditer("\n\n", body[:DESCRIPTION]))
    cuts = [
        at for at in gaps if body.count("```", 0, at) % 2 == 0 and len(body) - at <= DESCRIPTION
    ]
    cut = cuts[-1] if cuts else DESCRIPTION
    return [body[:cut], body[cut:].lstrip("\n")]


def _rows(screen: Screen) -> list[Json]:
    return [
        {"type": _ROW, "components": [_button(button, screen) for button in row]}
        for row in screen.rows
        if row
    ]


def _button(button: Button, screen: Screen) -> Json:
    target, turn = (button.target, "") if button.target else (screen.target, screen.turn)
    return {
        "type": _BUTTON,
        "style": _STYLES[button.tone],
        "label": shorten(button.label, LABEL),
        "custom_id": custom_ids.encode(button.verb, target, turn, button.value),
        "disabled": not button.enabled,
    }


def modal(prompt: Prompt, verb: Verb, target: int, turn: str) -> discord.ui.Modal:
    """A modal that discord.py does not keep, so that its submit works after a restart."""
    form = discord.ui.Modal(
        title=shorten(prompt.title, MODAL_LABEL),
        custom_id=custom_ids.encode(verb, target, turn, ""),
    )
    if prompt.blocks:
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

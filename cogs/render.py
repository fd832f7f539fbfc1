"""The one renderer: a screen becomes a message, and a form becomes a modal."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import discord

from escape.common.answers import LONGEST_ANSWER
from escape.common.direction import contained
from escape.common.wording import is_visible, shorten
from escape.screens.controls import Button, Select, Tone, numbered
from escape.screens.model import Field, FieldKind, Form, Screen
from escape.services.pipeline.exchange import OpenForm

from . import custom_ids
from .command_links import linked
from .markdown import NO_MENTIONS, escape, escape_title, to_markdown

Json = dict[str, Any]

# Discord's limits, in characters.
CONTENT, TITLE, DESCRIPTION, FOOTER, ALL_EMBEDS = 2000, 256, 4096, 2048, 6000
LABEL, MODAL_LABEL, MODAL_TEXT = 80, 45, 4000
PLACEHOLDER, OPTION = 150, 100
ANSWER_BOX = "answer"
BLANK = "(blank)"  # Discord refuses a label that shows nothing

_STYLES = {
    Tone.MAIN: discord.ButtonStyle.primary.value,
    Tone.QUIET: discord.ButtonStyle.secondary.value,
    Tone.GO: discord.ButtonStyle.success.value,
    Tone.DANGER: discord.ButtonStyle.danger.value,
}
_ROW, _BUTTON = discord.ComponentType.action_row.value, discord.ComponentType.button.value
_SELECT, _LABEL = discord.ComponentType.select.value, discord.ComponentType.label.value
_LINK = discord.ButtonStyle.link.value
_TEXT = discord.ComponentType.text_display.value
_TEXT_INPUT = discord.ComponentType.text_input.value
_FILE = discord.ComponentType.file_upload.value


def fit(text: str, limit: int) -> str:
    """Text within one of Discord's limits, in which no change of direction is left open."""
    return contained(shorten(text, limit))


def message(
    screen: Screen, *, may_embed: bool = True, mentions: Mapping[str, str] = NO_MENTIONS
) -> Json:
    """A screen in the form that Discord's API takes."""
    title, body = escape_title(shorten(screen.title, TITLE)), to_markdown(screen.blocks, mentions)
    if not may_embed:
        parts = (escape(screen.byline), f"**{escape(screen.title)}**", body, escape(screen.footer))
        if len(content := "\n".join(filter(None, parts))) <= CONTENT:
            return {"content": content, "embeds": [], "components": _rows(screen)}
    body = fit(body, ALL_EMBEDS - len(title + screen.byline + screen.footer))
    embeds: list[Json] = [{"description": part, "color": screen.colour} for part in _split(body)]
    embeds[0]["title"] = fit(title, TITLE)
    # Discord shows these two as plain text.
    if is_visible(screen.byline):
        embeds[0]["author"] = {"name": fit(screen.byline, TITLE)}
    if screen.footer:
        embeds[-1]["footer"] = {"text": fit(screen.footer, FOOTER)}
    if (picture := screen.picture) and not picture.folded:
        embeds[-1]["image"] = {"url": f"attachment://{picture.name}"}
    elif picture:
        # A file that nothing refers to appears by itself, and a dropped one must be sent again.
        embeds[0]["thumbnail"] = {"url": f"attachment://{picture.name}"}
    return {"content": None, "embeds": embeds, "components": _rows(screen)}


def _label(words: str, limit: int) -> str:
    label = fit(words, limit)
    return label if is_visible(label) else BLANK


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
    address = custom_ids.address(screen.target, screen.turn)
    return [
        {
            "type": _ROW,
            "components": [_select(row, screen)]
            if isinstance(row, Select)
            else _buttons(row, address),
        }
        for row in screen.rows
        if row
    ]


def _buttons(row: Sequence[Button], address: str) -> list[Json]:
    return [
        {**look, "custom_id": f"{head}{own_address or address}{tail}"}
        for look, head, own_address, tail in map(_prepared, row)
    ]


@lru_cache(maxsize=2048)  # from one click to the next, little changes but the turn
def _prepared(button: Button) -> tuple[Json, str, str, str]:
    look = {
        "type": _BUTTON,
        "style": _STYLES[button.tone],
        "label": _label(button.label, LABEL),
        "disabled": not button.enabled,
    }
    head, tail = custom_ids.around_address(button.verb, button.value)
    return look, head, custom_ids.address(button.target, "") if button.target else "", tail


def _select(select: Select, screen: Screen) -> Json:
    several = select.several
    # Two selects of one verb need different ids, even if only the chosen entry's value is read.
    value = several.value if several else numbered(screen.rows.index(select))
    menu = {
        "type": _SELECT,
        "placeholder": fit(select.label, PLACEHOLDER),
        "custom_id": custom_ids.encode(select.verb, screen.target, screen.turn, value),
        "options": [
            {
                "label": _label(option.label, OPTION),
                "value": custom_ids.encode_value(option.value),
                "description": fit(option.description, OPTION) or None,
                "default": option.is_chosen,
            }
            for option in select.options
        ],
    }
    return menu | {"min_values": 0, "max_values": several.most} if several else menu


def modal(form: OpenForm) -> Json:
    """A form as Discord's API takes it. Nothing is kept, so its submit works after a restart."""
    prompt, submit = form.prompt, form.submit
    if isinstance(prompt, Form):
        parts = [*map(_field, prompt.fields)]
    else:
        parts = [_field(Field(ANSWER_BOX, prompt.wanted, required=True, longest=LONGEST_ANSWER))]
        if prompt.blocks:
            words = fit(to_markdown(prompt.blocks), MODAL_TEXT)
            parts.insert(0, {"type": _TEXT, "content": words})
    return {
        "title": _label(prompt.title, MODAL_LABEL),
        "custom_id": custom_ids.encode(submit.verb, submit.target, submit.turn, submit.value),
        "components": parts,
    }


def _field(field: Field) -> Json:
    box: Json = {"type": _FILE, "custom_id": field.name, "required": field.required}
    if field.kind is FieldKind.FILE:
        box |= {"min_values": int(field.required), "max_values": 1}
    else:
        style = 2 if field.kind is FieldKind.PARAGRAPH else 1
        box |= {"type": _TEXT_INPUT, "style": style, "max_length": field.longest}
        texts = {"value": field.value, "placeholder": fit(field.placeholder, OPTION)}
        box |= {key: text for key, text in texts.items() if text}
    label = {"type": _LABEL, "label": _label(field.label, MODAL_LABEL), "component": box}
    return label | ({"description": fit(field.advice, OPTION)} if field.advice else {})


def notice(
    words: str, mentions: Mapping[str, str] = NO_MENTIONS, *, invite: str | None = None
) -> Json:
    """A message that is only a sentence or two, and perhaps the link that adds the bot."""
    rows = []
    if invite:
        link = {"type": _BUTTON, "style": _LINK, "label": "Add the bot to a server", "url": invite}
        rows.append({"type": _ROW, "components": [link]})
    return {"content": fit(linked(words, mentions), CONTENT), "embeds": [], "components": rows}


def ping(users: Sequence[int], words: str) -> Json:
    """The only message that pings, and it pings nobody but these."""
    mentions = " ".join(f"<@{user}>" for user in users)
    only_them = {"parse": [], "users": [str(user) for user in users]}
    return {"content": f"{mentions} {escape(words)}", "allowed_mentions": only_them}

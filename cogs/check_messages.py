"""The check that posts, edits and deletes one of every kind of message."""

import asyncio
from collections.abc import Sequence

import discord

from escape.common.wording import count
from escape.screens.model import Screen
from escape.screens.plates import without_picture
from escape.services.checkup import Checklist
from escape.services.rehearsal import rehearse

from . import parcels, render, troubles, wire
from .check_channel import Postable
from .client import EscapeBot
from .wire import Parcel

# By name: what is posted, and what it is edited to.
Trials = dict[str, Sequence[Parcel]]

REQUEST_SECONDS = 45.0  # which outlasts the library's own retries
SILENT = {"flags": discord.MessageFlags(suppress_notifications=True).value}
SHUT_OUT = (10003, 50001, 50083, 160005)  # whatever else is posted would be refused too
NOTICE = "This is a test of the bot, and will be deleted in a moment."


def _inert(parcel: Parcel) -> Parcel:
    """The same message with every control disabled, since a running bot would get the press."""
    rows = [
        row | {"components": [control | {"disabled": True} for control in row["components"]]}
        for row in parcel.message.get("components", ())
    ]
    return Parcel(parcel.message | {"components": rows}, parcel.uploads)


async def _pack(
    report: Checklist, bot: EscapeBot, screens: Sequence[Screen], *, pictures: bool
) -> list[Parcel]:
    """A message's life. As in a game, a picture that it holds already is not sent again."""
    packed: list[Parcel] = []
    held: list[str] = []
    for screen in screens:
        picture, drawn = screen.picture, None
        if picture and not parcels.holds_picture(screen, held):
            if (pictures or picture.is_needed) and not picture.folded:
                drawn = await bot.services.painter.paint(picture)
                if drawn is None:
                    report.fail(
                        f"Messages: the picture for “{screen.title}” could not be drawn.",
                        "Install the bot afresh, or set ESCAPE_PICTURES=off to play in words.",
                    )
            if drawn is None:
                screen = without_picture(screen, is_late=False)
        packed.append(parcels.pack(screen, drawn))
        held = [screen.picture.name] if screen.picture else []
    return packed


async def prepare(report: Checklist, bot: EscapeBot, *, pictures: bool) -> Trials:
    """Make every kind of message, which also tries this machine's drawing and its workers."""
    failures, samples = report.failures, await rehearse(bot.services)
    trials: Trials = {"a notice": [Parcel(render.notice(NOTICE))] * 2}
    for name, screens in samples.items():
        life = screens if len(screens) > 1 else [screens[0], screens[0]]
        trials[name] = await _pack(report, bot, life, pictures=pictures)
    in_words = [without_picture(screen, is_late=False) for screen in samples["puzzle doors"]]
    trials["a game without embeds"] = [parcels.pack(one, may_embed=False) for one in in_words]
    if bot.user:
        trials["a ping, of the bot itself"] = [Parcel(render.ping([bot.user.id], NOTICE))] * 2
    if report.failures == failures:
        report.ok(
            f"Messages: made {count(len(trials), 'kind')}, from games played on this machine."
        )
    return {name: [*map(_inert, life)] for name, life in trials.items()}


async def _send(bot: EscapeBot, channel: int, parcel: Parcel, editing: int | None = None) -> int:
    async with asyncio.timeout(REQUEST_SECONDS):
        return await wire.to_channel(bot, channel, parcel, editing=editing)


def _refused(report: Checklist, what: str, parcel: Parcel, error: Exception) -> None:
    embeds, rows = parcel.message.get("embeds", ()), parcel.message["components"]
    parts = [count(len(embeds), "embed"), count(len(rows), "row")]
    parts += [f"{file.name} ({len(file.data):,} bytes)" for file in parcel.uploads]
    report.fail(
        f"{what} failed: {troubles.cause(error)}\nIt held: {', '.join(parts)}.",
        troubles.remedy(error),
    )


async def _delete(report: Checklist, message: discord.PartialMessage) -> None:
    for is_last_try in (False, True):
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                await message.delete()
        except discord.NotFound:
            return
        except troubles.REQUEST_ERRORS as error:
            if is_last_try:
                report.fail(
                    f"Deleting a test message failed: {troubles.cause(error)}",
                    f"Delete it by hand: {message.jump_url}",
                )
        else:
            return


async def _try(
    report: Checklist, bot: EscapeBot, channel: Postable, name: str, life: Sequence[Parcel]
) -> bool:
    """Post, edit and delete one message. Returns whether another is worth trying."""
    first, *edits = life
    posting = asyncio.create_task(
        _send(bot, channel.id, Parcel(first.message | SILENT, first.uploads))
    )
    try:
        # Shielded, since only Discord's answer says which message to delete after Ctrl-C.
        message = await asyncio.shield(posting)
        for number, parcel in enumerate(edits, 1):
            try:
                await _send(bot, channel.id, parcel, editing=message)
            except troubles.REQUEST_ERRORS as error:
                _refused(report, f"Edit {number} of {name}", parcel, error)
                if not _is_about_one_message(error):
                    return False
    except troubles.REQUEST_ERRORS as error:
        _refused(report, f"Posting {name}", first, error)
        if not isinstance(error, discord.HTTPException) or error.status >= 500:
            report.note("It may have arrived all the same.", "If so, delete it by hand.")
        return _is_about_one_message(error)
    finally:
        await asyncio.wait([posting])
        if posting.exception() is None:
            await _delete(report, channel.get_partial_message(posting.result()))
    return True


def _is_about_one_message(error: Exception) -> bool:
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status in (400, 403, 404, 413) and error.code not in SHUT_OUT


async def try_all(report: Checklist, bot: EscapeBot, channel: Postable, trials: Trials) -> None:
    """Try each kind of message in a channel, and leave none behind."""
    for name, life in trials.items():
        failures = report.failures
        if not await _try(report, bot, channel, name, life):
            report.note("Messages: the rest were not tried.", "Mend that, and run this again.")
            return
        if report.failures == failures:
            report.ok(f"Posted, edited and deleted {name}.")

"""The check of one channel: that it takes messages, and what the bot may do there."""

import discord

from escape.common.wording import series
from escape.services.checkup import Checklist

from .permissions import PERMISSIONS, names_of

Postable = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread

_IN_THREADS = discord.Permissions(send_messages_in_threads=True)
_IN_CHANNELS = discord.Permissions(send_messages=True)
_EXTRAS = discord.Permissions(embed_links=True, attach_files=True)


async def find(
    report: Checklist, bot: discord.Client, channel_id: int, only_server: int | None
) -> Postable | None:
    """The channel, if it is one where a game could be."""
    channel = await bot.fetch_channel(channel_id)
    if not isinstance(channel, Postable):
        report.fail(
            "Channel: that is a category, a forum or a direct message.",
            "Give a server's text channel, or a thread.",
        )
        return None
    if only_server and channel.guild.id != only_server:
        report.fail(
            f"Channel: #{channel.name} is outside the one server that is offered the commands.",
            f"Unset DISCORD_GUILD_ID, or set it to {channel.guild.id}.",
        )
    return channel


async def check_permissions(report: Checklist, bot: discord.Client, channel: Postable) -> bool:
    """Report what the bot lacks in a channel, and return whether it can post there at all."""
    assert bot.user
    # With no gateway nothing is cached, so the roles come with a server that is fetched whole.
    server = await bot.fetch_guild(channel.guild.id, with_counts=False)
    member = await server.fetch_member(bot.user.id)
    is_thread = isinstance(channel, discord.Thread)
    ruling = await server.fetch_channel(
        channel.parent_id if isinstance(channel, discord.Thread) else channel.id
    )
    assert isinstance(ruling, discord.abc.GuildChannel)
    # A channel's own method also drops whatever depends on a missing permission, hiding the cause.
    granted_to = discord.abc.GuildChannel.permissions_for
    granted, page = granted_to(ruling, member), f"Edit Channel > Permissions for #{ruling.name}"
    lacking = PERMISSIONS & ~granted & ~(_IN_CHANNELS if is_thread else _IN_THREADS)
    if member.is_timed_out():
        report.fail("Permissions: the bot is timed out.", "Remove that in the member list.")
    elif lacking.value:
        report.fail(
            f"Permissions: in #{channel.name}, the bot lacks {series(names_of(lacking))}.",
            f"Allow what is missing to the bot's role, under {page}.",
        )
    else:
        report.ok(f"Permissions: the bot has all that it needs in #{channel.name}.")
    if not (is_thread or granted.send_messages_in_threads):
        report.note(
            "Permissions: the bot cannot keep a board in this channel's threads.",
            f"Allow it Send Messages in Threads, under {page}.",
        )
    if not granted_to(ruling, server.default_role).use_application_commands:
        report.note(
            "Permissions: @everyone may not use commands here.",
            f"See that your players' role has Use Application Commands, under {page}.",
        )
    return not (lacking & ~_EXTRAS).value

"""Why a request to Discord failed, and what the host can do about it."""

import sys

import aiohttp
import discord

REQUEST_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

REJECTED_TOKEN = (
    "Discord rejected DISCORD_TOKEN: reset it on your application's Bot page and "
    "paste the new one over the old, in .env or wherever you set it."
)
OUR_FAULT = "This is a fault in the bot: please send this report to its developers."
NO_ACCESS = (
    "Invite the bot to that server, and let it view the channel. "
    "To add it to a private thread, mention it there."
)
_MAC_CERTIFICATES = (
    "Python from python.org has no root certificates on macOS until you run "
    "Install Certificates.command, in its folder under Applications."
)
_CERTIFICATES = (
    "Discord's certificate could not be verified. Check this machine's clock and its root "
    "certificates (the package ca-certificates). Behind a filter that opens HTTPS, as in many "
    "schools, set SSL_CERT_FILE in the environment to the filter's certificate."
)
_AUTOMOD = "This server's AutoMod blocked it. Exempt the bot's role or this channel."
_BY_CODE = {
    10003: "No channel has that id. In Discord, right-click the channel and choose Copy Link.",
    10004: NO_ACCESS,
    10008: "Somebody, or another bot, deleted the message first. Run this again.",
    40005: "This server takes only smaller files. ESCAPE_PICTURES=off sends games in words.",
    50001: NO_ACCESS,
    50013: "Allow the bot's role View Channel, Send Messages, Embed Links and Attach Files here.",
    50083: "The thread is archived. Post in it, and run this again.",
    160005: "The thread is locked. Unlock it, or use another channel.",
    200000: _AUTOMOD,
    200001: _AUTOMOD,
}


def cause(error: Exception) -> str:
    """What went wrong, in Discord's own words if it answered."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}: {error.text[:1000]}"
    return str(error) or type(error).__name__


def remedy(error: Exception) -> str:
    """What to do about a failed request."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return _MAC_CERTIFICATES if sys.platform == "darwin" else _CERTIFICATES
    if not isinstance(error, discord.HTTPException):
        return "Check this machine's connection, and that no firewall blocks discord.com."
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status >= 500:
        return "Discord itself is failing. See https://discordstatus.com, and try again later."
    return {
        401: REJECTED_TOKEN,
        403: "Check the bot's permissions there, and that no filter blocks discord.com.",
        429: "Discord is limiting this machine's address. Wait an hour, or use another host.",
    }.get(error.status, OUR_FAULT)

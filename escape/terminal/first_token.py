"""Taking a new host's token at the prompt."""

import re
from getpass import getpass
from pathlib import Path

from escape.common.errors import SetupError
from escape.config import load_config, save_token

WHERE_TO_GET_ONE = """\
DISCORD_TOKEN is not set. To play in Discord:
  1. Create an application at https://discord.com/developers/applications
  2. On its Bot page, press Reset Token and copy the token."""
NOT_A_TOKEN = (
    "That is not a bot's token, which has three parts with dots between them. Copy it from the "
    "Bot page, and not the Client Secret or the Public Key. If Ctrl-V does not paste, right-click."
)


def _token_in(pasted: str) -> str | None:
    try:
        token = load_config({"DISCORD_TOKEN": pasted.removeprefix("DISCORD_TOKEN=")}).token
    except SetupError:
        return None
    return token if re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token) else None


def ask_for_token(file: Path) -> str:
    """Ask until a token is pasted, and save it in `file`. Returns nothing if they skip."""
    print(f"{WHERE_TO_GET_ONE}\n  3. Paste it here, to save it in {file}. It will not be shown.")
    while True:
        try:
            pasted = getpass("Token (or just Enter, to go on without one): ").strip()
        except EOFError:
            return ""
        if not pasted:
            return ""
        if token := _token_in(pasted):
            save_token(token, file)
            print(f"Saved in {file.absolute()}.", flush=True)
            return token
        print(NOT_A_TOKEN)

"""A room or a quiz file that came with a command."""

from pathlib import PurePath

import discord

from escape.common.errors import Refusal
from escape.content.quizzes.builder import Recipe
from escape.content.quizzes.model import LARGEST_QUIZ
from escape.content.review import Review, review
from escape.content.roomfile.limits import LARGEST_FILE
from escape.content.text_files import require_size
from escape.screens import library as screens
from escape.screens.model import Diversion
from escape.services.worker import Workers

from .replies import NETWORK_ERRORS

DRAW = "With a quiz file: play only this many of its questions, drawn at random"
DOORS = "With a quiz file: put puzzle doors between its locks (yes unless you say)"


def stem_of(file: discord.Attachment) -> str:
    """A file's name without its ending."""
    return PurePath(file.filename).stem


async def reviewed(
    interaction: discord.Interaction, workers: Workers, file: discord.Attachment, recipe: Recipe
) -> Review:
    """Refuse a file that is too large at once; otherwise defer privately, and check it."""
    is_room = file.filename.lower().endswith(".toml")
    require_size(file.filename, file.size, LARGEST_FILE if is_room else LARGEST_QUIZ)
    await interaction.response.defer(ephemeral=True, thinking=True)
    try:
        data = await file.read()
    except NETWORK_ERRORS:
        raise Refusal("Discord would not give me that file. Please attach it again.") from None
    found = await workers.run(review, file.filename, data, recipe)
    if found.faults:
        raise Diversion(screens.faults_screen(found.faults))
    return found

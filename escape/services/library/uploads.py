"""A room or a quiz file that came with a command."""

from escape.content.quizzes.builder import Recipe
from escape.content.quizzes.model import LARGEST_QUIZ
from escape.content.review import Review, review
from escape.content.roomfile.limits import LARGEST_FILE
from escape.content.text_files import require_size
from escape.screens.library import faults_screen
from escape.screens.model import Diversion
from escape.services.pipeline.exchange import Upload
from escape.services.worker import Workers


def require_fit(file: Upload) -> None:
    """Refuse a file that is too large, before anything fetches it."""
    is_room = file.name.lower().endswith(".toml")
    require_size(file.name, file.size, LARGEST_FILE if is_room else LARGEST_QUIZ)


async def reviewed(workers: Workers, file: Upload, recipe: Recipe) -> Review:
    """Fetch and check a file. One with faults is refused, with a screen that lists them."""
    found = await workers.run(review, file.name, await file.read(), recipe)
    if found.faults:
        raise Diversion(faults_screen(found.faults))
    return found

"""Screenshots of the simulated Discord. Needs the `screenshots` extra and a Chromium."""

import os
import shutil
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import partialmethod
from unittest.mock import patch

from playwright.async_api import BrowserType

PHONE = {"width": 440, "height": 1000}


@asynccontextmanager
async def camera(world, *people, size=PHONE):
    """Yields `shoot(path, person, target)`. The target, a message or a modal, is optional."""
    browser = os.environ.get("CHROMIUM") or shutil.which("chromium")
    launch = partialmethod(BrowserType.launch, executable_path=browser)
    viewers = [person.member for person in people]
    with patch.object(BrowserType, "launch", launch):
        now = datetime.fromtimestamp(world.clock.now, UTC)
        async with world.env.preview(
            world.channel, viewers=viewers, presentation_time=now, **size
        ) as preview:

            async def shoot(path, person, target=None):
                await preview.refresh()
                await preview.screenshot(
                    path,
                    viewer=person.member,
                    target=target or person.message,
                    allow_incomplete=True,
                )

            yield shoot

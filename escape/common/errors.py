"""Failures that are nobody's bug. Each message is written to be shown as it is."""


class Refusal(Exception):
    """A request that we turn down. Nothing has changed, and the message says what to do next."""


class BadInput(Refusal, ValueError):
    """An answer that cannot be understood. It is asked for again and costs nothing."""


class NeedsBot(Refusal):
    """A request that needs a server which has the bot. The invite link is shown with it."""


class SetupError(Exception):
    """Something that the host must put right before the program can run."""


class StorageError(Exception):
    """The database could not do its job, and nothing has changed.

    It is no `Refusal`, so that code which shrugs off a refusal never hides a failing disk.
    """

    def __init__(self, cause: str, effect: str = "Nothing was changed") -> None:
        super().__init__(
            f"{effect}, because {cause}. Nothing is lost: try again in a moment, and tell "
            "whoever runs the bot if it keeps happening."
        )
        self.cause = cause


class Unreadable(Exception):
    """Saved bytes that do not make a game or a room."""

"""Failures that are nobody's bug. Each message is written to be shown as it is."""


class Refusal(Exception):
    """A request that we turn down. Nothing has changed, and the message says what to do next."""


class BadInput(Refusal, ValueError):
    """An answer that cannot be understood. It is asked for again and costs nothing."""


class SetupError(Exception):
    """Something that the host must put right before the program can run."""

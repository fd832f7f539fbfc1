"""How much of a file decides the way that all of it is read."""

SAMPLE_CHARACTERS = 30_000
SAMPLE_ROWS = 50

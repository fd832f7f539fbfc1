"""The Discord front end: interactions become moves, and screens become messages."""

"""Locks whose clues are shared out among a party, so that nobody can open one alone."""

"""Chambers: scenes that are searched, with things, clues, items and locks."""

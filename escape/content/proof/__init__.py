"""Proving that a room can be played, or finding its faults."""

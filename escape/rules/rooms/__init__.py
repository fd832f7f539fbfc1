"""Rooms: what is played."""

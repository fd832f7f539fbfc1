"""A channel's multiplayer games: the lobby, and the co-op, race and split modes."""

"""The rules of a game: a move goes in and a new state comes out. No I/O, no clock."""

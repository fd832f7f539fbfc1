"""Class challenges: a teacher's timed event over one room, with a board and a report."""

"""The rules of every game and gathering, as data and functions. No I/O and no clock."""

"""The rooms that can be played in a server: ours, and those that its authors upload."""

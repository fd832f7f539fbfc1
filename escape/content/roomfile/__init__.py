"""Reading a room file, with each fault at its line."""

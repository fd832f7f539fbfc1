"""Teachers' quiz files: reading each format, and building a room from the questions."""

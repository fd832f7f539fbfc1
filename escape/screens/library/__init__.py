"""What `/room` and a quiz file's preview show. All of it is private."""

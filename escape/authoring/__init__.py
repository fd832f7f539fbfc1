"""Room files: reading them, proving them, and drawing and listing their paths."""

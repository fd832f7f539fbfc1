"""Drawing a room, as a picture and as Mermaid."""

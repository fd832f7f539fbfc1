"""Our drawings, and the pictures composed from them."""

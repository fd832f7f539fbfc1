"""A room's test plan, for its author."""

"""Services: live games, the one move pipeline, and the modes that drive it."""

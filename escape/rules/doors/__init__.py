"""The doors: the interface, what our kinds share, and one file for each kind."""

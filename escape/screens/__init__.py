"""What people see, as plain data: the model, and the screens of a game."""

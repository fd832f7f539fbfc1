"""What is kept about players, and what they can see of it."""

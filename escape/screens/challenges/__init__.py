"""What a challenge shows its students and its teacher."""

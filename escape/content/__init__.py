"""Files in and out: rooms, quizzes, pictures and reports."""

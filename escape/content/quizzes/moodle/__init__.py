"""Moodle's XML export, and its Cloze gaps."""

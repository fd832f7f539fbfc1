"""Judging a typed answer against its key. Nothing typed is ever evaluated."""

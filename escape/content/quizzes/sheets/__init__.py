"""Quizzes in rows and columns, from a workbook or from delimited text."""

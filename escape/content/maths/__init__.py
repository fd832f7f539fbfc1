"""Maths written as TeX: finding it, putting it in words, and drawing it."""

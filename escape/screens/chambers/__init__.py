"""A chamber as its player sees it."""

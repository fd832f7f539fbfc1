"""The pictures that authors bring."""

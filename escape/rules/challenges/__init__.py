"""A class challenge as data: its clock, its marking scheme and its gradebook."""

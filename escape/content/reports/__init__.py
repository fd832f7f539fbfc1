"""A challenge's results as tables and charts."""

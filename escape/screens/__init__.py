"""Everything that people see, as plain data. Nothing here knows of storage."""

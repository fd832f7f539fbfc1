"""The rules of playing together: parties and challenges as data, with no I/O and no clock."""

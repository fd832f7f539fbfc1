"""Use cases: what each command and press does, over the rules and the storage."""

"""A file a rule: its settings, its equation and the lines that run it."""

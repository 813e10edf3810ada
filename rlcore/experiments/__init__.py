"""Methods run on worlds, and their results."""

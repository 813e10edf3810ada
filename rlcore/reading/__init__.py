"""Typed and pasted text, read into episodes, maps, chains and numbers."""

"""Altair charts. Each is built once, and after that only its data changes."""

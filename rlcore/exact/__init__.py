"""Answers worked out from a world's model, with no sampling."""

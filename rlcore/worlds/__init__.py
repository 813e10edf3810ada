"""The worlds that methods learn in, and the episodes that they give."""

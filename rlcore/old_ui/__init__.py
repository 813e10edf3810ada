"""What the pages share: the cached calls, controls, charts and navigation."""

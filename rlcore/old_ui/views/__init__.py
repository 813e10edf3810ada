"""A module a tab: a cached call, its charts and its takeaway."""

"""The compiled loops. They check nothing and allocate nothing: their callers do both."""

"""The pages' shape, their settings and link, and cached calls into the library."""

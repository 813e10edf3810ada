"""Checking a student's own update function against the lab's rule. It runs their code, so no page may call it."""

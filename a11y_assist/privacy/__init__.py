"""Keeps passwords, and all that is not the app, out of every result."""

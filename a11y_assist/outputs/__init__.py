"""Renders results. Nothing here decides what is a fault."""

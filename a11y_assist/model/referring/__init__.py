"""Referring expressions: which of a screen's stops a phrase means."""

"""Recognises a screen, an element or an icon again in another capture."""

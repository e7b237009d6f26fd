"""Reads text from pixels."""

"""Captures on disk: single files, folders and zips."""

from a11y_assist.sources.capture import DEMO_FOLDER, RECORDING_FILE, RECORDING_FORMAT, Capture
from a11y_assist.sources.search import find_captures

__all__ = ["DEMO_FOLDER", "RECORDING_FILE", "RECORDING_FORMAT", "Capture", "find_captures"]

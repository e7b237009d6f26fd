"""Makes screens from captures: files, folders, zips, recordings and a test's own session."""

from a11y_assist.sources.capture import DEMO_FOLDER, Capture, build_screen, find_captures
from a11y_assist.sources.recording import RECORDING_FILE

__all__ = ["DEMO_FOLDER", "RECORDING_FILE", "Capture", "build_screen", "find_captures"]

"""One model call a screen."""

from pathlib import Path

from a11y_assist.model.ocr import read_screen
from a11y_assist.screen import Screen
from a11y_assist.understanding import Understanding


class ScreenReader:
    def __init__(self, folder: Path | None = None, provider: str = "auto") -> None:
        self.provider = provider

    def understand(self, screen: Screen, whole_screen_ocr: bool = False) -> Understanding:
        return Understanding(text_lines=read_screen(screen.image) if whole_screen_ocr and screen.image else None)

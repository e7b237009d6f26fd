"""One model call a screen, and a second where a nameless control turns out to show words."""

from pathlib import Path

from a11y_assist.model.crops import cut_line
from a11y_assist.model.encoder import Encoder, Encoding
from a11y_assist.model.inspector import Inspector
from a11y_assist.model.nodes import NO_CROP
from a11y_assist.model.ocr import read_line
from a11y_assist.model.suggestions import suggest
from a11y_assist.model.sync import in_sync
from a11y_assist.model.view import View, view_of
from a11y_assist.screen import Screen
from a11y_assist.understanding import Understanding

_LOOKS_LIKE_WORDS = 0.5
_MOST_LINES = 24
"""OCR costs about as much a line as the model does a screen."""


class ScreenReader:
    def __init__(self, folder: Path | None = None, provider: str = "auto") -> None:
        self.encoder = Encoder(folder, provider)
        self.provider = self.encoder.network.provider

    def understand(self, screen: Screen) -> Understanding:
        view, encoding = self.look(screen)
        calibration = self.encoder.record.calibration
        return Understanding(
            suggestions={
                view.elements[place]: suggest(screen, view, place, guess, calibration)
                for place, guess in encoding.guesses.items()
            },
            inspector=Inspector(self.encoder, view, encoding),
        )

    def in_sync(self, screen: Screen) -> bool:
        return in_sync(screen, self.encoder)

    def look(self, screen: Screen) -> tuple[View, Encoding]:
        view = view_of(screen, self.encoder.record.crop_side)
        encoding = self.encoder.encode(view.nodes, view.crops, only_subjects=True)
        if _add_drawn_words(screen, view, encoding, self.encoder):
            encoding = self.encoder.encode(view.nodes, view.crops, only_subjects=True)
        return view, encoding


def _add_drawn_words(screen: Screen, view: View, encoding: Encoding, encoder: Encoder) -> bool:
    """Gives OCR tokens to the nameless stops whose picture is of words. False if there are none."""
    nameless = {stop.element for stop in screen.stops if not stop.label}
    lines: dict[int, str] = {}
    for place, guess in encoding.guesses.items():
        element, node = view.elements[place], view.nodes[place]
        wordy = guess.icon_chances.get("text", 0) >= _LOOKS_LIKE_WORDS and node.crop != NO_CROP
        # What covers a control may be a notification, whose words must not become its label.
        if wordy and element in nameless and screen.image and not screen.visibility.obscured(element):
            if not lines and not in_sync(screen, encoder):  # the words could be a password that the mask missed
                return False
            if node.crop not in lines and len(lines) < _MOST_LINES:
                lines[node.crop] = read_line(cut_line(screen.image, element.box.intersection(screen.display)))
            view.nodes[place] = node._replace(ocr=lines.get(node.crop, ""))
    return any(lines.values())

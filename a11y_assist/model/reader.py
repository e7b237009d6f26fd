"""One model call a screen, and a second where a nameless control turns out to show words."""

from itertools import islice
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
from a11y_assist.screen.drawn_secrets import could_be_secret
from a11y_assist.screen.secrets import names_secret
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
    wordy = [
        place
        for place, guess in encoding.guesses.items()
        if guess.icon_chances.get("text", 0) >= _LOOKS_LIKE_WORDS
        and view.nodes[place].crop != NO_CROP
        and view.elements[place] in nameless
        # What covers a control may be a notification, whose words must not become its label.
        and not screen.visibility.obscured(view.elements[place])
        and not names_secret(" ".join(view.nodes[place].id_words))
    ]
    if not (wordy and screen.image and in_sync(screen, encoder)):  # out of sync, a mask may have missed a password
        return False
    boxes = {view.nodes[place].crop: view.elements[place].box.intersection(screen.display) for place in wordy}
    lines = [(box, read_line(cut_line(screen.image, box))) for box in islice(boxes.values(), _MOST_LINES)]
    verdicts = zip(boxes, lines, could_be_secret(lines, screen), strict=False)
    safe = {crop: text for crop, (_, text), secret in verdicts if text and not secret}
    for place in wordy:
        view.nodes[place] = view.nodes[place]._replace(ocr=safe.get(view.nodes[place].crop, ""))
    return bool(safe)

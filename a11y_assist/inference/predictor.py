"""The predictor that runs an exported ONNX model."""

from collections.abc import Set
from dataclasses import replace
from itertools import islice
from pathlib import Path

from a11y_assist.inference.crops import cut_line
from a11y_assist.inference.encoder import EncodedScreen, Encoder, Encoding, unit
from a11y_assist.inference.guesses import Guess
from a11y_assist.inference.inputs import NO_CROP, ModelInput, model_input_of
from a11y_assist.inference.prediction import Glyph, Head, Prediction, Predictor
from a11y_assist.inference.sync import in_sync
from a11y_assist.inference.tree import group_lines
from a11y_assist.inference.widgets import predict_widgets
from a11y_assist.language.detection import ENGLISH
from a11y_assist.ocr.engine import TextLine, read_line
from a11y_assist.privacy.ocr_text import could_be_secret
from a11y_assist.privacy.words import names_secret
from a11y_assist.results import CONFIDENT, PLAUSIBLE, Origin, Suggestion
from a11y_assist.screen import Box, Screen, Widget

# The probability of the class `text` from which a control is read by OCR: likelier than not.
_LOOKS_LIKE_WORDS = 0.5
_MOST_LINES = 24
"""OCR costs about as much a line as the model does a screen."""

_HEDGED = CONFIDENT - 0.05
_WITHHELD = PLAUSIBLE - 0.1
_NO_GLYPH = frozenset({Widget.FIELD, Widget.SLIDER, Widget.SPINNER})

_SURE_OF_ICON = 0.6  # set by judgement
# Material Design mirrors these in a right-to-left layout, but never media controls.
_MIRRORED_ICONS = frozenset(
    {"arrow_backward", "arrow_forward", "backspace", "launch", "list", "logout", "redo", "reply", "send", "undo"}
)
_MEDIA_ICONS = frozenset({"av_forward", "av_rewind", "play", "skip_next", "skip_previous"})


class OnnxPredictor(Predictor):
    """Predicts with an exported model folder: by default, the one that ships."""

    def __init__(self, folder: Path | None = None, provider: str = "auto") -> None:
        self._encoder = Encoder(folder, provider)

    @property
    def encoder(self) -> Encoder:
        return self._encoder

    def predict(self, screen: Screen, heads: Set[Head] = frozenset()) -> Prediction:
        inputs, encoding = encoded = self.encode(screen)
        answered = {head for head in heads if head in (Head.LABELS, Head.TOKENS) or self.encoder.head(head)}
        guesses = {inputs.elements[index]: (index, guess) for index, guess in encoding.guesses.items()}
        return Prediction(
            suggestions={it: _suggest(screen, inputs, *guess) for it, guess in guesses.items()},
            heads={Head.LABELS, *answered},
            icons={
                it: guess.icon
                for it, (_, guess) in guesses.items()
                if guess.icon_probabilities[guess.icon] >= _SURE_OF_ICON
            },
            glyphs={
                inputs.elements[index]: Glyph(inputs.crops[inputs.nodes[index].crop], unit(vector))
                for index, vector in encoding.glyphs.items()
                if index not in inputs.blank
            },
            widgets=predict_widgets(screen, encoded, self.encoder) if Head.ELEMENT_CLASS in answered else {},
            tokens=self.encoder.complete(encoded) if Head.TOKENS in heads else None,
        )

    def in_sync(self, screen: Screen) -> bool:
        return in_sync(screen, self.encoder)

    def group_lines(self, lines: list[TextLine], display: Box) -> list[list[TextLine]]:
        return group_lines(lines, display, self.encoder) or super().group_lines(lines, display)

    def encode(self, screen: Screen) -> EncodedScreen:
        """Runs the encoder on what needs a name: again if an icon turns out to be mirrored, or to show words."""
        inputs = model_input_of(screen, self.encoder.record.crop_side)
        encoding = self.encoder.encode(inputs.ltr_nodes, inputs.crops, only_subjects=True)
        if inputs.rtl and self._unmirror_icons(inputs, encoding):
            encoding = self.encoder.encode(inputs.ltr_nodes, inputs.crops, only_subjects=True)
        if _add_ocr_words(screen, inputs, encoding, self.encoder):
            encoding = self.encoder.encode(inputs.ltr_nodes, inputs.crops, only_subjects=True)
        return EncodedScreen(inputs, encoding)

    def _unmirror_icons(self, inputs: ModelInput, as_shown: Encoding) -> bool:
        """Flips the crops that a right-to-left layout has mirrored, such as a back arrow. False if there are none."""
        flipped = [crop[:, ::-1] for crop in inputs.crops]
        mirrored = {
            inputs.nodes[index].crop
            for index, guess in self.encoder.encode(inputs.ltr_nodes, flipped, only_subjects=True).guesses.items()
            if guess.icon in _MIRRORED_ICONS and as_shown.guesses[index].icon not in _MEDIA_ICONS
        } - {NO_CROP}
        for crop in mirrored:
            inputs.crops[crop] = flipped[crop]
        return bool(mirrored)


def _add_ocr_words(screen: Screen, inputs: ModelInput, encoding: Encoding, encoder: Encoder) -> bool:
    """Gives OCR tokens to the nameless stops whose picture is of words. False if there are none."""
    nameless = {stop.element for stop in screen.stops if not stop.label}
    wordy = [
        index
        for index, guess in encoding.guesses.items()
        if guess.icon_probabilities.get("text", 0) >= _LOOKS_LIKE_WORDS
        and inputs.nodes[index].crop != NO_CROP
        and inputs.elements[index] in nameless
        # What covers a control may be a notification, whose words must not become its label.
        and not screen.visibility.obscured(inputs.elements[index])
        and not names_secret(" ".join(inputs.nodes[index].id_words))
    ]
    if not (wordy and screen.image and in_sync(screen, encoder)):  # out of sync, a mask may have missed a password
        return False
    boxes = {inputs.nodes[index].crop: inputs.elements[index].box.intersection(screen.display) for index in wordy}
    lines = [(box, read_line(cut_line(screen.image, box))) for box in islice(boxes.values(), _MOST_LINES)]
    verdicts = zip(boxes, lines, could_be_secret(lines, screen), strict=False)
    safe = {crop: text for crop, (_, text), secret in verdicts if text and not secret}
    for index in wordy:
        inputs.nodes[index] = inputs.nodes[index]._replace(ocr=safe.get(inputs.nodes[index].crop, ""))
    return bool(safe)


def _suggest(screen: Screen, inputs: ModelInput, index: int, guess: Guess) -> Suggestion:
    element = inputs.elements[index]
    # A field is named by its id or the text beside it, so it matters little that its picture says nothing.
    glyphless, blank = element.widget in _NO_GLYPH, index in inputs.blank
    # The confidence is calibrated on controls in plain sight, and promises nothing of the others.
    if screen.visibility.hidden(element) or (blank and not glyphless):
        most = _WITHHELD
    else:
        most = _HEDGED if blank or inputs.nodes[index].crop == NO_CROP or screen.visibility.obscured(element) else 1.0
    confidence, icon = round(min(guess.confidence, most), 3), "other" if glyphless or blank else guess.icon
    suggestion = Suggestion.from_words(guess.text, confidence, icon, Origin.MODEL, copied=guess.copied)
    language = suggestion.language if guess.copied else ENGLISH  # the model writes no other
    return replace(suggestion, language=language, alternatives=guess.alternatives, basis=guess.basis)

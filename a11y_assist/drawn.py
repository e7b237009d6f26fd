"""What a result says of text that is drawn on a screen but is not in its dump."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from a11y_assist.results import Control, Origin, Suggestion
from a11y_assist.screen import Box, Screen
from a11y_assist.screen.drawn_secrets import takes_typing
from a11y_assist.screen.masking import paint_over
from a11y_assist.understanding import PixelText

_BLIND = "Most of the screen is drawn but is not in the dump: a screen reader misses it, and it is not checked."
_TYPING = "A keyboard is up, so what is drawn is withheld: it could show a password."
_WITHHELD = "Some text in the pixels is withheld, as it could be a password."


def drawn_controls(text: PixelText) -> Iterator[Control]:
    """The app gives these no label, so their words are a suggestion."""
    for box, words, confidence in text.lines:
        guess = Suggestion(words, confidence, "text", Origin.PIXELS, copied=True)
        yield Control(box, None, guess, f"{words}, read from pixels", "", "", "", "", "", from_pixels=True)


def unread(screen: Screen, region: Box) -> PixelText:
    """What is known of a blind region without OCR."""
    return PixelText(withheld=(region,), typing=True) if takes_typing(screen) else PixelText()


def drawn_notes(screen: Screen, blind: Box | None, text: PixelText) -> Iterator[str]:
    if blind and screen.stops:  # without stops it is "not inspectable", which says as much
        yield _BLIND
    if text.withheld:
        yield _TYPING if text.typing else _WITHHELD


def with_masks(screen: Screen, boxes: Sequence[Box]) -> Screen:
    if not (boxes and screen.image):
        return screen
    image = screen.image.copy()
    paint_over(image, boxes)
    return replace(screen, image=image, masked=(*screen.masked, *boxes))

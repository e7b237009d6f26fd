"""From a Screen to its result. `describe`, `audit`, `watch` and the Python API all run this."""

import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from a11y_assist.drawn import drawn_controls, drawn_notes, unread, with_masks
from a11y_assist.gate.config import Config
from a11y_assist.gate.judge import Judge
from a11y_assist.results import Control, ScreenResult, Suggestion
from a11y_assist.screen import Box, Screen, Stop
from a11y_assist.screen.app_only import app_only
from a11y_assist.screen.blind import blind_region
from a11y_assist.screen.speech import suggested_speech, usage_hint
from a11y_assist.understanding import PixelText, Understanding

if TYPE_CHECKING:
    from a11y_assist.model.reader import ScreenReader

_PICTURE_SIDE = 600


@dataclass(frozen=True)
class Settings:
    """Plain data, so that it can be sent to a worker process."""

    use_model: bool = True
    model_folder: Path | None = None
    provider: str = "auto"
    ocr: bool = False
    """Read each whole screenshot by OCR."""
    run_rules: bool = True
    keep_pictures: bool = False
    config: Config = field(default_factory=Config)
    keep_marks: bool = False
    """Give each finding that has a remedy what `review` and `fix` need."""
    read_blind: bool = False
    """Read the text of a region that the dump says nothing of. `ocr` implies it."""


class Pipeline:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @cached_property
    def model(self) -> "ScreenReader":
        from a11y_assist.model.reader import ScreenReader

        return ScreenReader(self.settings.model_folder, self.settings.provider)

    def understand(self, screen: Screen) -> Understanding:
        understanding = self.model.understand(screen) if self.settings.use_model else Understanding()
        if not (self.settings.ocr and screen.image):
            return understanding
        from a11y_assist.model.pixel_text import read_region

        text = read_region(screen, screen.display, quick=False)
        return understanding if text.typing else replace(understanding, text_lines=text.lines)

    def read_blind(self, screen: Screen, region: Box) -> PixelText:
        if not (self.settings.use_model or self.settings.ocr):
            return unread(screen, region)
        if self.settings.use_model and not self.model.in_sync(screen):  # its masks may have missed a password
            return PixelText()
        from a11y_assist.model.blind_text import read_blind

        return read_blind(screen, region, self.model.encoder if self.settings.use_model else None)

    def in_sync(self, screen: Screen) -> bool:
        """False if the screenshot is of another screen. Suggestions alone are not worth the time that this takes."""
        settings = self.settings
        wanted = settings.use_model and (settings.run_rules or settings.keep_pictures or settings.ocr)
        return not wanted or self.model.in_sync(screen)

    def run(self, screen: Screen, read_blind: Callable[[Screen, Box], PixelText] | None = None) -> ScreenResult:
        """`read_blind` is for a caller that decides for itself when a blind region is read."""
        read_blind = read_blind or (self.read_blind if self.settings.read_blind or self.settings.ocr else unread)
        if not self.in_sync(screen):
            screen = screen.judged(in_sync=False)
        blind = blind_region(screen)
        drawn = read_blind(screen, blind) if blind else PixelText()
        screen = with_masks(screen, drawn.withheld)
        judge = Judge(screen, self.settings.config)
        guessed = self.understand(screen)
        understanding = judge.with_team_labels(guessed)
        result = ScreenResult(
            source=screen.source,
            package=screen.package,
            title=screen.title,
            size=(screen.display.width, screen.display.height),
            dpi=screen.dpi,
            elements=(*_controls(screen, understanding), *drawn_controls(drawn)),
            notes=(*screen.notes, *drawn_notes(screen, blind, drawn)),
            blind=blind,
            withheld=drawn.withheld,
            picture=report_picture(screen) if self.settings.keep_pictures else None,
        )
        if guessed.inspector:
            from a11y_assist.twins.survey import icons_of

            icons = icons_of(judge, guessed.inspector, guessed.suggestions, understanding, self.settings.run_rules)
            result = replace(result, icons=tuple(icons))
        if not self.settings.run_rules:
            return result
        return judge.audit(result, understanding, use_model=self.settings.use_model, marks=self.settings.keep_marks)


def report_picture(screen: Screen) -> bytes | None:
    """A small WebP. Reports are passed around, so it shows nothing but the app."""
    image = app_only(screen).image
    if image is None or not screen.windows.app:
        return None
    encoded = io.BytesIO()
    factor = max(1, round(min(image.size) / _PICTURE_SIDE), max(image.size) // 4000)  # WebP ends at 16,383 px
    image.reduce(factor).save(encoded, "WEBP", quality=70, method=1)
    return encoded.getvalue()


def _controls(screen: Screen, understanding: Understanding) -> Iterator[Control]:
    for stop in screen.stops:
        node = stop.element
        suggestion = None if stop.label else understanding.suggestions.get(node)
        yield Control(
            bounds=node.box,
            label=stop.label,
            suggestion=suggestion,
            speech=_speech(stop, suggestion),
            speech_as_is=stop.utterance.as_is(),
            usage_hint=usage_hint(node),
            role=stop.utterance.role,
            resource_id=node.resource_id,
            class_name=node.class_name,
        )


def _speech(stop: Stop, suggestion: Suggestion | None) -> str:
    if stop.label:
        return stop.utterance.as_is()
    return suggested_speech(stop.utterance, suggestion.hedged if suggestion else None)

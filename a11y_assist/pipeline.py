"""Turns screens into final results. Every command and both API classes run this.

Each screen is first analysed alone, which a worker process can do. The analyses then come together in their own order
and are compared with each other, so the way the work was shared out changes nothing.
"""

import io
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from enum import Flag, auto
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar
from uuid import UUID, uuid4

from a11y_assist.config import Config
from a11y_assist.errors import AssistError, BadInput, describe_bug
from a11y_assist.identity.locators import Locators
from a11y_assist.identity.screens import Signature
from a11y_assist.inference.prediction import Head, Prediction, Predictor
from a11y_assist.labels.review import with_selector
from a11y_assist.labels.rows import row_texts
from a11y_assist.labels.team import with_team_labels
from a11y_assist.labels.translation import language_for, translated
from a11y_assist.labels.twins import Icon, Twins, icons_of
from a11y_assist.language.catalogue import require_language
from a11y_assist.language.detection import ENGLISH
from a11y_assist.ocr.banners import words_on_cards
from a11y_assist.ocr.canvas import canvas_region, shows_ink
from a11y_assist.ocr.reader import (
    OcrText,
    drawn_secrets,
    ocr_controls,
    ocr_notes,
    read_canvas,
    read_region,
    unread_canvas,
)
from a11y_assist.privacy.fields import SecretFields
from a11y_assist.privacy.masks import app_only, with_masks
from a11y_assist.results import Control, Finding, Match, Origin, ScreenResult
from a11y_assist.rules import app_not_shown, enabled_rules
from a11y_assist.rules.engine import check_screen, coverage_of, fingerprinted, sightings
from a11y_assist.rules.rule import Rule
from a11y_assist.screen import Box, Direction, Screen, Stop
from a11y_assist.screen.speech import Utterance, suggested_speech, usage_hint
from a11y_assist.screen.windows import apps_beside, focused_on
from a11y_assist.sources.capture import Capture, gather_captures, known_secrets
from a11y_assist.sources.parcel import Parcel
from a11y_assist.workers import map_chunks, map_on_cluster, with_progress_bar

if TYPE_CHECKING:
    from a11y_assist.find.search import Search

LOOK_AHEAD = 40
"""How many later captures may lend a label to a screen. It bounds the results that wait in memory."""
_CHUNK_SIZE = 4
_PICTURE_SIDE = 600
_NAMELESS_RULES = ("missing-label", "unlabelled-image")

CanvasReader = Callable[[Screen, Box], OcrText]
_Item = TypeVar("_Item", Finding, Match)
_Done = TypeVar("_Done")


class Output(Flag):
    """What a result holds beyond its stops and their suggestions."""

    FINDINGS = auto()
    NAMELESS = auto()
    """Findings of nameless controls only, with the selectors and thumbnails that `review` and `fix` need."""
    PICTURE = auto()
    CANVAS_TEXT = auto()
    EMBEDDINGS = auto()
    SIGHTINGS = auto()
    """Each element's label and verdicts, and the hashes of nameless icons, which a baseline compares."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The pipeline's options. They are plain data, so that they can be sent to a worker process."""

    outputs: Output = Output.FINDINGS
    config: Config = field(default_factory=Config)
    use_model: bool = True
    model_folder: Path | None = None
    provider: str = "auto"
    ocr: bool = False
    """Read each whole screenshot by OCR."""
    phrase: str | None = None
    """Fill `ScreenResult.matches` with the stops that this may mean."""
    package: str | None = None
    """The app to audit. None is every app that a capture shows."""
    language: str | None = None
    """A language tag to suggest in, or "app". By default, the app's where the device's locale is known."""

    def __post_init__(self) -> None:
        require_language(self.language)


class _Analysis(NamedTuple):
    """One screen's result before it is compared with other screens."""

    result: ScreenResult
    nameless: Mapping[int, Utterance] = {}
    """What is said on each stop that has no label, by its index."""
    icons: Sequence[Icon] = ()
    language: str = ENGLISH


class Pipeline:
    """Runs the predictor, the team's labels and the rules. `predictor` replaces the one that the settings name."""

    def __init__(self, settings: Settings, predictor: Predictor | None = None) -> None:
        self.settings, self._given_predictor = settings, predictor
        self._twins = Twins()
        rules = enabled_rules(settings.config.on, settings.config.off)
        if Output.FINDINGS not in settings.outputs:
            rules = [rule for rule in rules if Output.NAMELESS in settings.outputs and rule.id in _NAMELESS_RULES]
        self._rules: Sequence[Rule] = rules

    @cached_property
    def predictor(self) -> Predictor:
        if self._given_predictor or not self.settings.use_model:
            return self._given_predictor or Predictor()
        from a11y_assist.inference.predictor import OnnxPredictor

        return OnnxPredictor(self.settings.model_folder, self.settings.provider)

    def load(self) -> None:
        """Loads the model now, so that a bad model or phrase is reported before a device is touched."""
        _ = self.predictor, self._search

    def run(self, screen: Screen, canvas_reader: CanvasReader | None = None) -> ScreenResult:
        """Returns one screen's result, given the earlier ones. `canvas_reader` decides when a canvas is read."""
        analysis = self._analyse(screen, canvas_reader)
        self._twins.remember(analysis.icons)
        return self._finish(analysis, self._twins)

    def run_apps(self, screen: Screen) -> list[ScreenResult]:
        """Returns a result for each app that is audited on a screen: two in split screen, and else one."""
        analyses = [self._analyse(it) if isinstance(it, Screen) else it for it in self._apps(screen)]
        for analysis in analyses:
            self._twins.remember(analysis.icons)
        return [self._finish(analysis, self._twins) for analysis in analyses]

    def run_files(
        self,
        paths: Sequence[Path] | None,
        *,
        dpi: int | None = None,
        jobs: int | None = 1,
        scheduler: str | None = None,
        progress: bool = False,
    ) -> Generator[ScreenResult, None, None]:
        """Yields a result for each capture under `paths`, or for the demo. An unreadable one gets `error`."""
        captures, unusable = gather_captures(paths)
        yield from (ScreenResult(str(path), error=error) for path, error in unusable.items())
        size = 1 if self.settings.ocr else _CHUNK_SIZE
        chunks = [captures[start : start + size] for start in range(0, len(captures), size)]
        job = _Job(self, dpi, known_secrets(captures))
        remote = _Job(self, dpi, SecretFields())
        running = (
            map_on_cluster(remote, map(job.pack, chunks), scheduler) if scheduler else map_chunks(job, chunks, jobs)
        )
        with closing(running) as done:
            shown = progress and len(chunks) > 3 and sys.stderr.isatty()
            yield from self._finish_all(chain.from_iterable(with_progress_bar(done, len(captures)) if shown else done))

    def in_sync(self, screen: Screen) -> bool:
        """Returns False if the screenshot is of another screen."""
        if not self._checks_sync:
            return True
        return self._surely_in_sync(screen) if self.settings.ocr else self.predictor.in_sync(screen)

    def shareable(self, screen: Screen, already_read: Box | None = None) -> Screen:
        """Returns the screen as it may be stored or sent: the app alone, with every secret painted over.

        Every report, recording and cluster gets its pixels from here, whatever the settings. `already_read` is a
        canvas whose secrets are masked already.
        """
        if screen.image and not self._surely_in_sync(screen) and shows_ink(app_only(screen)):
            screen = screen.judged(in_sync=False)
        return app_only(with_masks(screen, [*drawn_secrets(screen, already_read), *words_on_cards(screen)]))

    @property
    def reads_canvases(self) -> bool:
        return self.settings.use_model or self.settings.ocr

    @property
    def _checks_sync(self) -> bool:
        """Suggestions alone are not worth the time that it takes."""
        return bool(self._rules) or Output.PICTURE in self.settings.outputs or self.settings.ocr

    def _surely_in_sync(self, screen: Screen) -> bool:
        """Judges even without the model, since the masks fit only the dump's own picture."""
        if self.settings.use_model:
            return self.predictor.in_sync(screen)
        from a11y_assist.inference.sync import in_sync

        return in_sync(replace(screen, in_sync=None) if screen.in_sync else screen)  # unjudged so far, if True

    def read_canvas(self, screen: Screen, region: Box) -> OcrText:
        """Reads a canvas by OCR, unless the settings rule that out or its masks may have missed a password."""
        if not self.reads_canvases:
            return unread_canvas(screen, region)
        return read_canvas(screen, region, self.predictor.group_lines) if self.predictor.in_sync(screen) else OcrText()

    def __reduce__(self) -> tuple[object, ...]:
        """Sends a worker the settings, and not the loaded model. It keeps one pipeline for all that this one sends."""
        return _worker_pipeline, (self._id, self.settings, self._given_predictor)

    @cached_property
    def _id(self) -> UUID:
        return uuid4()

    @cached_property
    def _search(self) -> "Search | None":
        if self.settings.phrase is None:
            return None
        from a11y_assist.find.search import Search

        return Search(self.settings.phrase, self.predictor.encoder)

    def _apps(self, screen: Screen) -> Sequence[Screen | _Analysis]:
        """Returns the screen as each app that is to be audited has it, or the finding that there is none."""
        package = self.settings.package
        if Output.FINDINGS not in self.settings.outputs:
            return [screen]
        if package and screen.package != package:
            screen = replace(screen, windows=focused_on(screen.windows, package))
        if absence := app_not_shown.finding(screen, package):
            findings = () if absence.rule in self.settings.config.off else (absence,)
            size = screen.display.width, screen.display.height
            result = ScreenResult(screen.source, screen.package, size=size, dpi=screen.dpi, audited=False)
            return [_Analysis(replace(result, findings=findings))]
        beside = [] if package else apps_beside(screen.windows, screen.display)
        return [screen, *(replace(screen, windows=focused_on(screen.windows, other)) for other in beside)]

    def _analyse(self, screen: Screen, canvas_reader: CanvasReader | None = None) -> _Analysis:
        outputs, labels = self.settings.outputs, self.settings.config.labels
        if not self.in_sync(screen):
            screen = screen.judged(in_sync=False)
        elif screen.image and self._checks_sync:  # so that neither OCR nor `shareable` asks the model again
            screen = screen.judged(in_sync=True)
        reads_canvas = Output.CANVAS_TEXT in outputs or self.settings.ocr
        canvas_reader = canvas_reader or (self.read_canvas if reads_canvas else unread_canvas)
        canvas = canvas_region(screen)
        canvas_text = canvas_reader(screen, canvas) if canvas else OcrText()
        screen = with_masks(screen, canvas_text.withheld)
        locators, guessed = Locators(screen), self._predict(screen)
        prediction = with_team_labels(guessed, labels, locators) if labels else guessed
        rows = row_texts(screen)
        result = ScreenResult(
            source=screen.source,
            package=screen.package,
            title=screen.announced_title,
            size=(screen.display.width, screen.display.height),
            dpi=screen.dpi,
            state=replace(screen.state, direction=Direction.RTL if screen.rtl else Direction.LTR),
            elements=(
                *(_control(stop, prediction, rows.get(stop.element)) for stop in screen.stops),
                *ocr_controls(canvas_text),
            ),
            notes=(*screen.notes, *ocr_notes(screen, canvas, canvas_text)),
            blind=canvas,
            withheld=canvas_text.withheld,
            standard=self.settings.config.standard,
        )
        if Output.PICTURE in outputs:
            shared = self.shareable(screen, canvas if reads_canvas and self.reads_canvases else None)
            notes = (*result.notes, *shared.notes[len(screen.notes) :])
            result = replace(result, picture=report_picture(shared), notes=notes)
        if outputs & (Output.FINDINGS | Output.NAMELESS):
            result = self._with_findings(result, prediction, locators)
        if self._search and prediction.tokens:
            result = replace(
                result, matches=tuple(self._search.matches(screen, prediction.tokens, prediction.suggestions))
            )
        if Output.EMBEDDINGS in outputs and prediction.tokens:
            from a11y_assist.inference.encoder import embed

            result = replace(result, embeddings=embed(screen, prediction.tokens, self.predictor.encoder))
        nameless = {index: stop.utterance for index, stop in enumerate(screen.stops) if not stop.label}
        language = language_for(screen, self.settings.language) if nameless else ENGLISH
        return _Analysis(result, nameless, list(icons_of(locators, guessed, labels)), language)

    def _predict(self, screen: Screen) -> Prediction:
        heads = {rule.head for rule in self._rules if rule.head and (screen.image or not rule.needs_screenshot)}
        if self._search or Output.EMBEDDINGS in self.settings.outputs:
            heads.add(Head.TOKENS)
        prediction = self.predictor.predict(screen, heads)
        if not (self.settings.ocr and screen.image):
            return prediction
        text = read_region(screen, screen.display, quick=False)
        return prediction if text.typing else replace(prediction, text_lines=text.lines)

    def _with_findings(self, result: ScreenResult, prediction: Prediction, locators: Locators) -> ScreenResult:
        found, skipped = check_screen(locators.screen, prediction, self._rules, result.blind, result.standard)
        if Output.NAMELESS in self.settings.outputs:
            found = [(with_selector(finding, element, locators), element) for finding, element in found]
        coverage = coverage_of(self._rules, skipped, locators)
        if for_baseline := Output.SIGHTINGS in self.settings.outputs:
            coverage = replace(coverage, sightings=sightings((finding for finding, _ in found), skipped, locators))
        return replace(
            result,
            findings=tuple(fingerprinted(*each, locators, for_baseline=for_baseline) for each in found),
            skipped=tuple(skipped),
            signature=Signature.of(locators),
            coverage=coverage,
        )

    def _finish_all(self, analyses: Iterable[_Analysis]) -> Iterator[ScreenResult]:
        twins, waiting = Twins(), deque[_Analysis]()
        for analysis in analyses:
            twins.remember(analysis.icons)
            waiting.append(analysis)
            while waiting and (len(waiting) > LOOK_AHEAD or not waiting[0].icons):
                yield self._finish(waiting.popleft(), twins)
        yield from (self._finish(analysis, twins) for analysis in waiting)

    def _finish(self, analysis: _Analysis, twins: Twins) -> ScreenResult:
        """Borrows labels from other screens, words each suggestion, and applies the team's configuration."""
        result, icons = analysis.result, {icon.stop: icon for icon in analysis.icons}
        controls, final = list(result.elements), {}
        for index, utterance in analysis.nameless.items():
            control, icon = controls[index], icons.get(index)
            suggestion = control.suggestion
            if icon and not (suggestion and suggestion.origin is Origin.TEAM):
                suggestion = twins.borrow(icon) or suggestion
            suggestion = suggestion and translated(suggestion, analysis.language)
            speech = suggested_speech(utterance, suggestion.hedged if suggestion else None, control.row_text)
            controls[index] = final[_key(control)] = replace(control, suggestion=suggestion, speech=speech)
        shown, hidden = self.settings.config.filter(_as_its_control(finding, final) for finding in result.findings)
        matches = tuple(_as_its_control(match, final) for match in result.matches)
        return replace(result, elements=tuple(controls), findings=shown, hidden=hidden, matches=matches)


@dataclass(frozen=True)
class _Job:
    """The work on a chunk of captures, which is the same in this process, a worker and a cluster."""

    pipeline: Pipeline
    dpi: int | None
    secrets: SecretFields

    def __call__(self, chunk: Sequence[Capture | Parcel | _Analysis]) -> list[_Analysis]:
        return [analysis for item in chunk for analysis in self._each_app(item, self.pipeline._analyse)]

    def pack(self, captures: Sequence[Capture]) -> list[Parcel | _Analysis]:
        """Reads captures on this computer, so that only what may be shared goes to a cluster."""

        def pack(screen: Screen) -> Parcel:
            return Parcel.pack(self.pipeline.shareable(screen))

        return [parcel for capture in captures for parcel in self._each_app(capture, pack)]

    def _each_app(self, item: Capture | Parcel | _Analysis, work: Callable[[Screen], _Done]) -> list[_Done | _Analysis]:
        if isinstance(item, _Analysis):
            return [item]
        try:
            if isinstance(item, Parcel):
                return [work(item.unpack())]
            try:
                screen = item.load(self.dpi, SecretFields(self.secrets), self.pipeline.settings.package)
            except BadInput as error:
                return [_Analysis(ScreenResult(item.source, error=str(error)))]
            return [work(it) if isinstance(it, Screen) else it for it in self.pipeline._apps(screen)]
        except AssistError:  # such as a missing model, which no other capture would get past
            raise
        except Exception as error:
            return [_Analysis(ScreenResult(item.source, error=describe_bug(error)))]


_worker_pipelines: dict[UUID, Pipeline] = {}


def _worker_pipeline(key: UUID, settings: Settings, predictor: Predictor | None) -> Pipeline:
    """Returns this process's copy of a pipeline, so that the model loads once."""
    if not (pipeline := _worker_pipelines.get(key)):
        _worker_pipelines.clear()
        pipeline = _worker_pipelines[key] = Pipeline(settings, predictor)
    return pipeline


def report_picture(screen: Screen) -> bytes | None:
    """Encodes the screenshot of what `Pipeline.shareable` returned as a small JPEG. WebP would take 7 times as long."""
    image = screen.image
    if image is None or not screen.windows.app:
        return None
    encoded = io.BytesIO()
    factor = max(1, round(min(image.size) / _PICTURE_SIDE), max(image.size) // 4000)  # for very long ones
    (image.reduce(factor) if factor > 1 else image).save(encoded, "JPEG", quality=70)
    return encoded.getvalue()


def _control(stop: Stop, prediction: Prediction, row_text: str | None) -> Control:
    element, as_is = stop.element, stop.utterance.as_is()
    suggestion = None if stop.label else prediction.suggestions.get(element)
    return Control(
        bounds=element.box,
        label=stop.label,
        suggestion=suggestion,
        speech=as_is,
        speech_as_is=as_is,
        usage_hint=usage_hint(element),
        role=stop.utterance.role,
        resource_id=element.resource_id,
        class_name=element.class_name,
        row_text=row_text,
    )


def _key(item: Control | Finding | Match) -> object:
    return item.bounds, item.resource_id, item.class_name


def _as_its_control(item: _Item, nameless: Mapping[object, Control]) -> _Item:
    """Gives a finding or a match the final suggestion of its control."""
    if item.label or not (control := nameless.get(_key(item))):
        return item
    item = replace(item, suggestion=control.suggestion)
    return replace(item, row_text=control.row_text) if isinstance(item, Finding) else item

"""The audit as one self-contained page. Its template, style and script are in `page/`."""

import re
import tempfile
from base64 import b64encode
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from hashlib import sha256
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import IO, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from a11y_assist.fix.snippets import code_for
from a11y_assist.outputs import wording
from a11y_assist.outputs.conformance import Checked, Verdict, how_checked
from a11y_assist.outputs.marks import TagLayout, crop_around
from a11y_assist.outputs.problems import Problem
from a11y_assist.outputs.summary import NO_CLAIM, NOUNS, STANDARDS, ReportOptions, Summary
from a11y_assist.outputs.terminal import printable
from a11y_assist.results import Control, Finding, ScreenResult
from a11y_assist.rules.criteria import EN_301_549
from a11y_assist.rules.rule import digest
from a11y_assist.screen import Box
from a11y_assist.version import __version__

_PAGE = Path(__file__).parent / "page"
_COLOUR = re.compile(r"#[0-9A-Fa-f]{6}")
_MOST_UNFOLDED = 30
"""With more screens than this, their table and their transcripts start folded."""
_MOST_APPS = 3
_MOST_BADGES = 6
_MOST_CROPS = 4
_MOST_SITES = 3
_PICTURE_BYTES_IN_MEMORY = 40 * 2**20
"""About 700 screens' worth, so that a usual report does not depend on room in the temporary folder."""


class _Anchors:
    """Names parts of the page by what they show, so that a link holds in the next run's report too."""

    def __init__(self) -> None:
        self._used: Counter[str] = Counter()

    def name(self, kind: str, *parts: object) -> str:
        name = f"{kind}-{digest(*parts)[:10]}"
        self._used[name] += 1
        return name if self._used[name] == 1 else f"{name}-{self._used[name]}"


class _Pictures:
    """Keeps the screenshots in a file until the page needs them, as those of thousands of screens fill the memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.spans: list[tuple[int, int]] = []
        """Each screen's offset and length."""

    def take(self, result: ScreenResult) -> ScreenResult:
        self.spans.append((self._file.tell(), self._file.write(result.picture or b"")))
        return replace(result, picture=None)

    def url(self, offset: int, length: int) -> Markup:
        self._file.seek(offset)
        return Markup(f"data:image/jpeg;base64,{b64encode(self._file.read(length)).decode()}")


class _Mark(NamedTuple):
    card: "_Card"
    box: Box
    tag: Box | None
    """Where its number goes, unless the picture is too crowded there."""


class _Sheet:
    """A screen, with its problems drawn on it."""

    def __init__(self, screen: ScreenResult, name: str, span: tuple[int, int], anchors: _Anchors) -> None:
        self.screen, self.name, self.title = screen, name, screen.title or screen.package or "Screen"
        self.span, self.has_picture = span, span[1] > 0
        self.anchor = anchors.name("screen", screen.package, PureWindowsPath(screen.source).name, screen.title)
        self.checked = how_checked(screen)
        self.display = Box(0, 0, *screen.size)
        self.tags = TagLayout(self.display)
        self.marks: list[_Mark] = []
        self.cards: Counter[_Card] = Counter()
        self._cards_at: dict[tuple[Box, str], dict[_Card, None]] = defaultdict(dict)

    @property
    def outlines(self) -> list[_Mark]:
        """The marks in the order of painting: no large one may keep the pointer from a small one."""
        return sorted(self.marks, key=lambda mark: (mark.box.area, mark.card.number), reverse=True)

    def mark(self, card: "_Card", finding: Finding) -> None:
        """Marks must come worst first, as the first ones get the best spots for their tags."""
        self.cards[card] += 1
        self._cards_at[finding.bounds, finding.class_name][card] = None
        self.marks.append(_Mark(card, finding.bounds, self.tags.place(finding.bounds, card.number)))

    def cards_of(self, stop: Control) -> "Iterable[_Card]":
        """Returns a stop's worst problems. There is a limit, as thousands of stops can share their bounds."""
        return islice(self._cards_at.get((stop.bounds, stop.class_name), ()), _MOST_BADGES)


class _Crop(NamedTuple):
    sheet: _Sheet
    finding: Finding
    view: Box
    caption: str


class _Card:
    """A problem, with the number that marks it on screenshots."""

    def __init__(
        self, number: int, problem: Problem, sheets: list[_Sheet], anchors: _Anchors, options: ReportOptions
    ) -> None:
        self.number, self.problem, self.finding = number, problem, problem.finding
        self.anchor = anchors.name("problem", *problem.key)
        self.name, self.label = wording.element_name(self.finding), self.finding.offered_label
        self.places = [(sheets[here[0].screen], len(here)) for here in problem.by_screen]
        self.crops = list(islice(_crops(problem, sheets), _MOST_CROPS))
        self.snippets = code_for(
            self.finding, options.tracer, self.places[0][0].screen, varies=bool(problem.other_labels)
        )
        self.sites = options.locate(self.finding.resource_id)[:_MOST_SITES]
        facts = [(name.replace("_", " "), value) for name, value in self.finding.evidence.items()]
        self.colours = [(name, value) for name, value in facts if _COLOUR.fullmatch(str(value))]
        self.facts = [(name, _fact(value)) for name, value in facts if str(value).strip()]

    @property
    def keywords(self) -> str:
        """What Find should match, beyond the card's own text."""
        words = [self.problem.package, *(sheet.title for sheet, _ in self.places)]
        for _, _, finding in self.problem.occurrences:
            words += finding.resource_id, finding.fingerprint, finding.label or "", finding.row_text or ""
        return " ".join(dict.fromkeys(filter(None, words)))


def _crops(problem: Problem, sheets: list[_Sheet]) -> Iterator[_Crop]:
    """Yields a crop of each control that the problem covers, but one for a control that only recurs."""
    seen: set[object] = set()
    for index, _, finding in problem.occurrences:
        sheet, label = sheets[index], finding.offered_label
        caption = finding.label or (label.text if label else "")
        view = crop_around(finding.bounds, sheet.display)
        control = caption or bool(finding.row_text) or view
        if view and sheet.has_picture and control not in seen:
            seen.add(control)
            yield _Crop(sheet, finding, view, caption)


def _fact(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


class _Inline(NamedTuple):
    code: Markup
    digest: str
    """For the page's content security policy, which lets nothing else run."""


def render(results: Iterable[ScreenResult], options: ReportOptions) -> Iterator[str]:
    with tempfile.SpooledTemporaryFile(_PICTURE_BYTES_IN_MEMORY) as file:
        pictures = _Pictures(file)
        yield from _page(Summary(map(pictures.take, results), options.exploration), pictures, options)


def _page(summary: Summary, pictures: _Pictures, options: ReportOptions) -> Iterator[str]:
    anchors = _Anchors()
    sheets = [_Sheet(*each, anchors) for each in zip(summary.screens, summary.names, pictures.spans, strict=True)]
    cards = [_Card(number, problem, sheets, anchors, options) for number, problem in enumerate(summary.problems, 1)]
    for card in cards:
        for occurrence in card.problem.occurrences:
            sheets[occurrence.screen].mark(card, occurrence.finding)
    apps = sorted(share.name for share in summary.by_app if share.name)
    as_text = cache(lambda text: escape(printable(text)))
    templates = Environment(
        loader=FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: as_text(value) if type(value) is str else value,  # Markup is our own
    )
    page = templates.get_template("report.html.jinja").stream(
        summary=summary,
        cards=cards,
        sheets=sheets,
        picture_url=pictures.url,
        apps=apps,
        subject=wording.counted(len(apps), "app") if len(apps) > _MOST_APPS else ", ".join(apps),
        unfolded=len(sheets) <= _MOST_UNFOLDED,
        standard=STANDARDS[summary.standard],
        style=_inline("report.css"),
        script=_inline("report.js"),
        version=__version__,
        nouns=NOUNS,
        wording=wording,
        no_claim=NO_CLAIM,
        en_301_549=EN_301_549,
        Checked=Checked,
        Verdict=Verdict,
    )
    page.enable_buffering(1000)
    return page


def _inline(name: str) -> _Inline:
    code = (_PAGE / name).read_text("utf-8")
    return _Inline(Markup(code), f"sha256-{b64encode(sha256(code.encode()).digest()).decode()}")

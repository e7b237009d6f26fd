"""The audit as one self-contained page. Its template, style and script are in `page/`."""

import io
import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from PIL import Image

from a11y_assist.fix.snippets import snippets
from a11y_assist.outputs import wording
from a11y_assist.outputs.summary import NOUNS, Problem, ReportOptions, Summary
from a11y_assist.outputs.terminal import printable
from a11y_assist.results import Finding, ScreenResult
from a11y_assist.screen import Box
from a11y_assist.version import __version__

_PAGE = Path(__file__).parent / "page"
_COLOUR = re.compile(r"#[0-9A-Fa-f]{6}")
_CROP_SIZE = 224, 160
_MOST_UNFOLDED = 150
"""With more problems and screens than this, lists start folded."""
_MOST_APPS = 3


class _Card:
    """A problem, with the number that marks it on screenshots."""

    def __init__(self, number: int, problem: Problem) -> None:
        self.number, self.problem, self.finding = number, problem, problem.finding
        self.label = self.finding.offered_label
        self.snippets = snippets(self.finding, varies=bool(problem.other_labels))
        evidence = self.finding.evidence.items()
        self.colours = [(name.replace("_", " "), value) for name, value in evidence if _COLOUR.fullmatch(str(value))]
        self.crop = ""


class _Mark(NamedTuple):
    card: _Card
    box: Box
    tag: Box
    """Where its number goes."""


@dataclass
class _Sheet:
    """A screen, with its problems drawn on it."""

    screen: ScreenResult
    name: str
    marks: list[_Mark] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.width, self.height = (max(1, side) for side in self.screen.size)
        self.unit = max(2, self.width // 16)
        self.picture = _data_url(self.screen.picture) if self.screen.picture else ""
        self.wireframe = [] if self.picture else [control.bounds for control in self.screen.elements]
        self._tag_ends: dict[tuple[int, int], int] = {}

    @property
    def cards(self) -> list[tuple[_Card, int]]:
        return list(Counter(mark.card for mark in self.marks).items())

    def mark(self, card: _Card, finding: Finding) -> None:
        """Tags sit side by side on the outline's top edge: on a wide one at the right, clear of its text."""
        box, unit = finding.bounds, self.unit
        width = unit * (3 + 2 * len(str(card.number))) // 5
        start = box.right - 2 * width if box.width > self.width // 2 else box.left - unit // 2
        left = self._tag_ends.get(box[:2], max(0, start))
        left, top = min(left, self.width - width), max(0, box.top - 3 * unit // 4)
        self._tag_ends[box[:2]] = left + width
        self.marks.append(_Mark(card, box, Box(left, top, left + width, top + unit)))

    def crop_for_cards(self) -> None:
        """Gives its crop to each of this screen's problems that has none yet."""
        waiting = [mark for mark in self.marks if not mark.card.crop]
        if not (waiting and self.screen.picture):
            return
        image = Image.open(io.BytesIO(self.screen.picture))
        scale = image.width / self.width
        for card, box, _ in waiting:
            shown = Box(*(round(edge * scale) for edge in box)).intersection(Box(0, 0, *image.size))
            if not card.crop and not shown.empty:
                crop, encoded = image.crop(shown), io.BytesIO()
                crop.thumbnail(_CROP_SIZE)
                crop.save(encoded, "WEBP", quality=85, method=1)
                card.crop = _data_url(encoded.getvalue())


class _Inline(NamedTuple):
    code: Markup
    digest: str
    """For the page's content security policy, which lets nothing else run."""


def render(results: Iterable[ScreenResult], _: ReportOptions) -> Iterator[str]:
    summary = Summary(results)
    cards = [_Card(number, problem) for number, problem in enumerate(summary.problems, 1)]
    sheets = [_Sheet(screen, name) for screen, name in zip(summary.screens, summary.names, strict=True)]
    for card in cards:
        for occurrence in card.problem.occurrences:
            sheets[occurrence.screen].mark(card, occurrence.finding)
    for sheet in sheets:
        sheet.crop_for_cards()
    apps = list(dict.fromkeys(screen.package for screen in summary.screens if screen.package))
    templates = Environment(
        loader=FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,  # Markup is our own
    )
    return templates.get_template("report.html.jinja").generate(
        summary=summary,
        cards=cards,
        sheets=sheets,
        apps=wording.counted(len(apps), "app") if len(apps) > _MOST_APPS else ", ".join(apps),
        unfolded=len(cards) + len(sheets) <= _MOST_UNFOLDED,
        style=_inline("report.css"),
        script=_inline("report.js"),
        version=__version__,
        nouns=NOUNS,
        wording=wording,
    )


def _inline(name: str) -> _Inline:
    code = (_PAGE / name).read_text("utf-8")
    return _Inline(Markup(code), f"sha256-{b64encode(sha256(code.encode()).digest()).decode()}")


def _data_url(webp: bytes) -> str:
    return Markup(f"data:image/webp;base64,{b64encode(webp).decode()}")

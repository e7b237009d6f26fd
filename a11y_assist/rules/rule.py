"""What a rule is, and what it reports."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from a11y_assist.results import Remedy, Severity
from a11y_assist.rules.subject import Subject
from a11y_assist.screen import Box, Element

Evidence = Mapping[str, str | int | float | bool]

_CRITERIA = {
    "1.1.1": "Non-text Content",
    "1.3.1": "Info and Relationships",
    "1.4.3": "Contrast (Minimum)",
    "1.4.11": "Non-text Contrast",
    "2.4.3": "Focus Order",
    "2.4.4": "Link Purpose (In Context)",
    "2.4.6": "Headings and Labels",
    "2.5.3": "Label in Name",
    "2.5.5": "Target Size (Enhanced)",
    "3.2.4": "Consistent Identification",
    "4.1.2": "Name, Role, Value",
}


@dataclass(frozen=True, slots=True)
class Fault:
    element: Element
    message: str
    evidence: Evidence = field(default_factory=dict)
    severity: Severity | None = None
    """Set where doubt makes this one milder than its rule."""
    remedy: Remedy | None = None
    bounds: Box | None = None
    """Set where the fault is only a part of the element."""


class Aside(NamedTuple):
    """Something that a rule could not judge: one element or, with None, the whole screen."""

    element: Element | None
    reason: str


Verdicts = Iterable[Fault | Aside]


@dataclass(frozen=True, kw_only=True)
class Rule:
    id: str
    wcag: str
    """The number of a WCAG 2.2 success criterion."""
    severity: Severity
    summary: str
    details: str
    """Why it matters, and exactly what is reported."""
    fix_views: str
    fix_compose: str
    check: Callable[[Subject], Verdicts]
    """Faults on covered elements are set aside for it."""
    needs_screenshot: bool = False
    english_only: bool = False
    from_model: bool = False
    on_by_default: bool = True

    def runs(self, on: Collection[str], off: Collection[str]) -> bool:
        """`on` and `off` are rule ids; `off` wins."""
        return self.id not in off and (self.on_by_default or self.id in on)

    @property
    def wcag_title(self) -> str:
        return _CRITERIA[self.wcag]

    @property
    def wcag_url(self) -> str:
        page = self.wcag_title.lower().translate(str.maketrans(" ", "-", "(),"))
        return f"https://www.w3.org/WAI/WCAG22/Understanding/{page}.html"

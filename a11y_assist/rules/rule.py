"""What a rule is, and what it reports."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2s
from typing import NamedTuple

from a11y_assist.identity.locators import Locator
from a11y_assist.inference.prediction import Head, Prediction
from a11y_assist.language.words import spoken
from a11y_assist.results import WHOLE_SCREEN, Finding, Remedy, Severity, SkipReason, Standard
from a11y_assist.rules.criteria import CRITERIA
from a11y_assist.rules.embedded import embedded_elements
from a11y_assist.screen import Box, Element, Screen, Stop, Widget
from a11y_assist.screen.element import IMAGES, SCROLLERS, TOGGLES
from a11y_assist.screen.screenshot import colour_range, is_dim, lit_panel
from a11y_assist.screen.speech import own_text

# Android's tablet layouts start at 600 dp, and its lowest density is 120. The rest is set by judgement.
_WIDEST_PHONE_DP = 600
_WIDEST_TABLET_DP = 1000
_PHONE_ASPECT = 1.75
_LOWEST_DPI = 120
_PAGE_HEIGHT = 0.8
_FLAT = 10
_GLANCE = 12
# The least room that text takes, at about 10 sp.
_LETTER_DP, _LINE_DP = 4, 24
_MAY_DRAW_WORDS = TOGGLES | {Widget.VIEW, Widget.BUTTON}
_MAY_BE_INVISIBLE = {Widget.VIEW, Widget.LAYOUT, Widget.TEXT, Widget.IMAGE}

Evidence = Mapping[str, str | int | float | bool]


def shown_text(element: Element) -> str:
    """Returns the words that a node draws. On the web, an image's text is its description."""
    if element.widget in IMAGES or element.widget is Widget.WEB or not (element.text or element.hint):
        return ""
    words = own_text(element) or (spoken(element.hint) if element.widget is Widget.FIELD else "")
    return words if any(map(str.isalnum, words)) else ""


@dataclass(frozen=True, eq=False)
class RuleContext:
    screen: Screen
    prediction: Prediction
    canvas: Box | None = None
    """Where the app draws what its dump says nothing of."""
    standard: Standard = Standard.ANDROID

    @cached_property
    def elements(self) -> list[Element]:
        """The app's nodes that have a place on the screen, parents first."""
        return [element for element in self.screen.elements if element.visible and not element.box.empty]

    @cached_property
    def exposed(self) -> list[Element]:
        """The `elements` that the app has not hidden from screen readers."""
        return [element for element in self.elements if element.important is not False]

    @cached_property
    def targets(self) -> list[Element]:
        """What a tap can reach. A list that is clickable only passes taps on to its rows."""
        tappable = (element for element in self.elements if element.tappable and element.widget not in SCROLLERS)
        return [element for element in tappable if not self.screen.visibility.hidden(element)]

    @cached_property
    def embedded(self) -> set[Element]:
        return embedded_elements(self.elements)

    @property
    def from_agent(self) -> bool:
        return any(window.from_agent for window in self.screen.windows.app)

    @cached_property
    def stop_at(self) -> dict[Element, Stop]:
        return {stop.element: stop for stop in self.screen.stops}

    @cached_property
    def stop_around(self) -> dict[Element | None, Stop]:
        """The nearest stop at or above each element."""
        around: dict[Element | None, Stop] = {}
        for element in self.screen.elements:
            if stop := self.stop_at.get(element) or around.get(element.parent):
                around[element] = stop
        return around

    @cached_property
    def disabled(self) -> set[Element | None]:
        """The disabled elements, and everything in them."""
        disabled: set[Element | None] = set()
        for element in self.screen.elements:
            if not element.enabled or element.parent in disabled:
                disabled.add(element)
        return disabled

    @cached_property
    def showing_text(self) -> set[Element]:
        """Nodes with words to read in or below them."""
        showing: set[Element] = set()
        for element in reversed(self.elements):
            if element in showing or shown_text(element):
                showing.update((element, element.parent or element))
        return showing

    @cached_property
    def dpi(self) -> float:
        """The density or, where it is unknown, the lowest plausible one: the one that makes things largest."""
        if self.screen.dpi:
            return self.screen.dpi
        short, long = sorted((self.screen.display.width, self.screen.display.height))
        widest = _WIDEST_PHONE_DP if long >= _PHONE_ASPECT * short else _WIDEST_TABLET_DP
        return max(_LOWEST_DPI, 160 * short / widest)

    def dp(self, pixels: int) -> int:
        return int(pixels * 160 / self.dpi + 0.5)

    def is_blank(self, element: Element) -> bool:
        """Tells whether the screenshot shows that nothing is drawn there."""
        image, box = self.screen.image, element.box.intersection(self.screen.display)
        if image is None or box.empty or colour_range(image, box, _GLANCE) > _FLAT:  # which settles it for most views
            return False
        return not self.screen.visibility.obscured(element) and colour_range(image, box) <= _FLAT

    def is_dimmed(self, element: Element) -> bool:
        """Tells whether the screenshot shows a scrim over the element, which a dump need not list."""
        if self._lit_panel and self._lit_panel.intersection(element.box).empty:
            return True
        if not self._dim_margins.isdisjoint(element.ancestors()):
            return True
        over = [scrim for scrim in self._scrims if scrim.box.contains(element.box)]
        return bool(over) and not set(over).isdisjoint(self.screen.visibility.in_front_of(element))

    @cached_property
    def _scrims(self) -> list[Element]:
        """The large, empty views that take taps, and under which nothing is bright."""
        screen = self.screen
        empty = (it for it in self.elements if it.clickable and not (it.children or it.text or it.description))
        return [it for it in empty if screen.is_page(it) and screen.image and is_dim(screen.image, it.box)]

    @cached_property
    def _dim_margins(self) -> set[Element]:
        """What still shows of a page that a sliding menu has pushed aside, where nothing in it is bright."""
        image, display = self.screen.image, self.screen.display
        tall = (it for it in self.elements if it.children and it.box.height >= _PAGE_HEIGHT * display.height)
        aside = (it for it in tall if it.box.left >= display.centre[0] or it.box.right <= display.centre[0])
        return {it for it in aside if image and is_dim(image, it.box)}

    @cached_property
    def _lit_panel(self) -> Box | None:
        return lit_panel(self.screen.image) if self.screen.image else None

    def is_invisible(self, element: Element) -> bool:
        """Tells a view that draws nothing. A field may be empty, and a button's picture may be still to come."""
        if element.widget not in _MAY_BE_INVISIBLE or element.checkable or element in self.showing_text:
            return False
        return self.is_blank(element) and self._shows_its_text

    @cached_property
    def _shows_its_text(self) -> bool:
        """False where the whole screenshot is faded or empty, which says nothing of any one view."""
        return any(not self.is_blank(element) for element in self.elements if shown_text(element))

    def may_draw(self, element: Element, description: str) -> bool:
        """Tells whether a description may be the words that the node draws, as in Flutter and older web views."""
        if element.widget not in _MAY_DRAW_WORDS or element.children or element.text:
            return False
        width, height = self.dp(element.box.width), self.dp(element.box.height)
        return width * max(1, height // _LINE_DP) >= _LETTER_DP * len(description) and width > height


@dataclass(frozen=True, slots=True)
class Violation:
    element: Element
    message: str
    evidence: Evidence = field(default_factory=dict)
    severity: Severity | None = None
    """Set where doubt makes this one milder than its rule."""
    remedy: Remedy | None = None
    bounds: Box | None = None
    """Set where the fault is only a part of the element."""


class Skip(NamedTuple):
    """What a rule could not judge: one element or, with None, the whole screen."""

    element: Element | None
    reason: SkipReason
    detail: str = ""
    """Words to use in place of the reason's own, such as what covers the element."""


Verdicts = Iterable[Violation | Skip]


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
    check: Callable[[RuleContext], Verdicts] = lambda _: ()
    """Faults on covered elements are set aside for it. A rule that needs more than one screen has none."""
    whole_screen: bool = False
    """It judges the screen as a whole, and names the app's window as its element."""
    needs_screenshot: bool = False
    english_only: bool = False
    head: Head | None = None
    """The model's answer that it reads."""
    on_by_default: bool = True

    @property
    def wcag_title(self) -> str:
        return CRITERIA[self.wcag].title

    @property
    def wcag_url(self) -> str:
        return CRITERIA[self.wcag].url


def digest(*parts: object) -> str:
    return blake2s(ascii(parts).encode(), digest_size=8).hexdigest()


def screen_finding(rule: Rule, message: str, bounds: Box, name: object, severity: Severity | None = None) -> Finding:
    """Makes a finding about a screen that was not audited. `name` tells it from the rule's other findings."""
    mark, locator = digest(rule.id, name), Locator(WHOLE_SCREEN)
    return Finding(rule.id, severity or rule.severity, bounds, message, fingerprint=mark, group=mark, locator=locator)

"""Text and controls that another setting cuts off, overlaps or removes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from a11y_assist.identity.locators import Locators
from a11y_assist.results import Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation, shown_text
from a11y_assist.screen import Element, Screen
from a11y_assist.screen.element import SCROLLERS

# All set by judgement: there are no real captures of one screen under two settings to fit them to.
_INK = 64  # of 255, from the background
_KEPT_LENGTH = 0.75
_EDGE_INK = 0.03, 0.7  # of the width: less is a speck, and more a border
_OVERLAP = 0.2  # of the smaller
_MOST_COMPARED = 300


class _Ink(NamedTuple):
    length: float
    """The lines laid end to end, in line heights. It stays about the same when text grows or wraps."""
    at_edge: bool


def check(context: RuleContext) -> Verdicts:
    screen = context.screen
    if not (usual := screen.usual):
        return
    now, before = Locators(screen), Locators(usual)
    pairs = _counterparts(now, before)
    yield from _cut_off(screen, usual, pairs)
    yield from _overlapping(screen, usual, pairs)
    yield from _vanished(now, before)


def _counterparts(now: Locators, before: Locators) -> dict[Element, Element]:
    """Pairs elements by name: those with the same text, or else in order where there are as many of them."""
    named: dict[str, tuple[list[Element], list[Element]]] = defaultdict(lambda: ([], []))
    for side, locators in enumerate((now, before)):
        for element in _placed(locators.screen):
            named[locators.name(element)][side].append(element)
    pairs: dict[Element, Element] = {}
    for here, there in named.values():
        texts = Counter(element.text for element in there)
        by_text = {element.text: element for element in there if element.text and texts[element.text] == 1}
        if len(here) == len(there):
            pairs.update(zip(here, there, strict=True))
        pairs.update((element, by_text[element.text]) for element in here if element.text in by_text)
    return pairs


def _placed(screen: Screen) -> list[Element]:
    return [element for element in screen.elements if element.visible and not element.box.empty]


def _cut_off(screen: Screen, usual: Screen, pairs: dict[Element, Element]) -> Iterator[Violation]:
    """A dump holds the whole text however little of it is drawn, so only the pixels tell."""
    for element, former in pairs.items():
        same_text = element.text == former.text
        if not (element.text and shown_text(element)) or element.children:
            continue
        if same_text and element.box == former.box and screen.state.font_scale == usual.state.font_scale:
            continue
        if not ((ink := _ink(screen, element)) and (had := _ink(usual, former))):
            continue
        if ink.at_edge and not had.at_edge:
            yield Violation(element, "Its text runs over its top or bottom edge, and is cut off.", {"fault": "cut"})
        elif same_text and ink.length < _KEPT_LENGTH * had.length:
            share = round(100 * ink.length / had.length)
            yield Violation(element, f"Only about {share}% of its text is drawn.", {"fault": "cut", "percent": share})


def _ink(screen: Screen, element: Element) -> _Ink | None:
    if screen.visibility.obscured(element) or any(screen.visibility.cut(element)):
        return None
    if (crop := screen.crop(element.box)) is None:
        return None
    grey = np.asarray(crop.convert("L"), dtype=np.int16)
    ink = np.abs(grey - np.median(grey)) > _INK
    # A button's corners show what is behind it. They come in from the sides, which text does not.
    ink &= ~(np.logical_and.accumulate(ink, axis=1) | np.logical_and.accumulate(ink[:, ::-1], axis=1)[:, ::-1])
    edges = np.flatnonzero(np.diff(ink.any(axis=1), prepend=False, append=False)).reshape(-1, 2)
    if not len(edges):
        return None
    height = int(np.diff(edges).max())
    lines = (np.flatnonzero(ink[top:bottom].any(axis=0)) for top, bottom in edges if 2 * (bottom - top) >= height)
    at_edge = any(_EDGE_INK[0] < row.mean() < _EDGE_INK[1] for row in (ink[0], ink[-1]))
    return _Ink(sum(int(columns[-1] - columns[0]) + 1 for columns in lines) / height, at_edge)


def _overlapping(screen: Screen, usual: Screen, pairs: dict[Element, Element]) -> Iterator[Violation]:
    """Compares only what scrolls together, since a list passes under a floating button by design."""
    together: dict[Element, list[Element]] = defaultdict(list)
    for element in screen.elements:
        shown = element in pairs and not usual.visibility.hidden(pairs[element])
        if shown and (shown_text(element) or element.clickable) and not screen.is_page(element) and element.parent:
            scroller = next(
                it for it in element.ancestors() if it.widget in SCROLLERS or it.scrollable or not it.parent
            )
            together[scroller].append(element)
    for elements in together.values():
        over: dict[Element, Element] = {}
        for first, second in combinations(elements[:_MOST_COMPARED], 2):
            shared = first.box.intersection(second.box).area
            is_new = shared > _OVERLAP * min(first.box.area, second.box.area) and first not in second.ancestors()
            if is_new and pairs[first].box.intersection(pairs[second].box).empty:
                over.setdefault(second, first)
        for element, other in over.items():
            yield Violation(element, f"It overlaps {_named(other)}.", {"fault": "overlap"})


def _vanished(now: Locators, before: Locators) -> Iterator[Violation]:
    """Reports what is gone on the nearest view around it that is left. What scrolls may only be out of view."""
    placed = _placed(now.screen)
    left = {now.name(element): element for element in placed}
    words = {words for element in placed for words in (element.text, element.description) if words}
    arrivals = [element for element in placed if now.name(element) not in before.names]
    lost: dict[Element, list[str]] = defaultdict(list)
    for element in _placed(before.screen):
        if not (shown_text(element) or element.clickable) or before.name(element) in left:
            continue
        if before.locator(element).scrolls or before.screen.visibility.hidden(element):
            continue
        around = next((left[name] for it in element.ancestors() if (name := before.name(it)) in left), None)
        # Something new in its place, such as an overflow menu or a scroller, may hold it now.
        if around and not {element.text, element.description} & words:
            replaced = around.scrollable or any(around in arrival.ancestors() for arrival in arrivals)
            lost[around] += [] if replaced else [_named(element)]
    for around, names in lost.items():
        if names:
            yield Violation(around, f"It no longer shows {', '.join(names[:3])}.", {"fault": "vanished"})


def _named(element: Element) -> str:
    words = shown_text(element) or element.description
    return f'"{words[:40]}"' if words else f"#{element.id_name}" if element.id_name else f"a {element.widget}"


RULE = Rule(
    id="broken-layout",
    wcag="1.4.4",
    severity=Severity.WARNING,
    summary="Under another setting, text or a control is cut off, overlaps another or is gone.",
    details="People with low vision use large fonts, and some mount their phone sideways. `explore --also` compares a "
    "screen with its usual self. Text is cut off if its ink newly runs into its top or bottom edge, or a quarter of "
    "its length is missing. Two views overlap if they were apart and now share a fifth of the smaller. A view is gone "
    "if it does not scroll, and nothing new has taken its place.",
    fix_views="Give text `wrap_content` or `minHeight` in place of a fixed size, drop `maxLines`, and put the screen "
    "in a `ScrollView`.",
    fix_compose="Use `heightIn(min = …)` in place of `height`, `FlowRow` for buttons in a row, and `verticalScroll`.",
    check=check,
    on_by_default=False,
)

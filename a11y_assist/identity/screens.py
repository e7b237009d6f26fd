"""Decides whether two captures are the same. There are four answers, from the loosest to the strictest.

- `same_screen`: one layout of the app, whatever data it shows. Baselines use it.
- `same_page`: also about the same words. Narration uses it to tell a new page from a changed one.
- `state_key`: exactly the same stops and findings, but for clocks and positions. Recordings keep one of each.
- `node_states`: nothing has moved. Capturing uses it to wait until a screen has settled.
"""

import hashlib
from collections.abc import Callable, Hashable, Set
from dataclasses import dataclass
from typing import NamedTuple

from a11y_assist.identity.locators import UNNAMED, Locators, without_numbers
from a11y_assist.identity.peers import short_hash
from a11y_assist.language.words import without_counters
from a11y_assist.screen import Box, Element, Screen, Stop, Widget
from a11y_assist.screen.windows import Windows, painted_box

# How much of their frame two captures of one screen share, and of their content. benchmarks/baseline_matching.py
# measures these settings.
_FRAME_UNDER_ONE_TITLE = 0.6
_FRAME_THAT_GREW = 0.8
_FRAME_WITH_REPLACEMENTS = 0.92
_CONTENT = 0.6
_CONTENT_WITH_OTHER_DATA, _TELLING_IDS = 0.9, 4
# How many of their words two screens without ids share, where their titles differ. Set by judgement.
_WORDS_UNDER_OTHER_HEADINGS = 0.7
_WORDS_AFTER_A_SCROLL = 0.3
# The same for one page, set by judgement: a listener would rather hear a page again than miss a new one.
_SAME_PAGE = 0.5
_SAME_UNTITLED_PAGE = 0.3
FEW_STOPS = 4
"""A ticker or carousel changes this many stops at most. More is a scroll or a new page."""
_TITLE_LENGTH = 60


@dataclass(frozen=True, slots=True)
class Signature:
    """What tells a screen from the app's others, since a dump holds no activity name."""

    frame: frozenset[str] = frozenset()
    """The elements that do not scroll."""
    content: frozenset[str] = frozenset()
    """The elements that do."""
    title: str = ""
    heading: str = ""
    """With `words`, only for a screen that has hardly any ids: its first text that does not scroll."""
    words: frozenset[str] = frozenset()
    """Hashes of its texts."""

    @classmethod
    def of(cls, locators: Locators) -> "Signature":
        title = locators.screen.title[:_TITLE_LENGTH]
        frame, content = locators.features(scrolling=False), locators.features(scrolling=True)
        return cls(frame, content, title, locators.heading, frozenset(map(short_hash, locators.words)))


def same_screen(first: Signature, second: Signature) -> bool:
    """Tells whether two captures show one layout. An equal title counts in favour.

    Another title proves nothing, except between screens that have no ids to tell them apart.
    """
    same_title = bool(first.title) and first.title == second.title
    if same_title:
        needed = _FRAME_UNDER_ONE_TITLE
    elif first.frame <= second.frame or second.frame <= first.frame:  # controls come and go with a screen's state
        needed = _FRAME_THAT_GREW
    else:
        needed = _FRAME_WITH_REPLACEMENTS
    if _overlap(first.frame, second.frame, _mean) < needed and not _one_control_apart(first.frame, second.frame):
        return False
    return same_title or (_content_overlap(first, second) >= _CONTENT and not _worded_apart(first, second))


def _worded_apart(first: Signature, second: Signature) -> bool:
    if (first.title or second.title) and without_numbers(first.title) == without_numbers(second.title):
        return False
    if first.heading and second.heading:
        shared = _overlap(first.words, second.words, _mean)
        return first.heading != second.heading and shared < _WORDS_UNDER_OTHER_HEADINGS
    return _overlap(first.words, second.words, min) < _WORDS_AFTER_A_SCROLL and not _shows_other_data(first, second)


def _shows_other_data(first: Signature, second: Signature) -> bool:
    """Tells lists or pages that are built alike, and that either have ids to prove it or no title to gainsay it."""
    ids = sum(UNNAMED not in name for name in first.content & second.content)
    named = first.title or second.title or first.heading or second.heading
    alike = bool(first.content) and _overlap(first.content, second.content, _mean) >= _CONTENT_WITH_OTHER_DATA
    return alike and (ids >= _TELLING_IDS or not named)


def closeness(first: Signature, second: Signature) -> tuple[float, bool, float]:
    """Sorts the screens that are the same as one, the best match last."""
    return _overlap(first.frame, second.frame, _mean), first.title == second.title, _content_overlap(first, second)


def _content_overlap(first: Signature, second: Signature) -> float:
    """Measures against the smaller content, since scrolling shows only a part of each."""
    return _overlap(first.content, second.content, min)


def _overlap(first: Set[Hashable], second: Set[Hashable], size: Callable[[int, int], float]) -> float:
    """Returns what two sets share, as a fraction of the `size` of their two lengths."""
    total = size(len(first), len(second))
    return len(first & second) / total if total else 1


def _mean(first: int, second: int) -> float:
    return (first + second) / 2


def _one_control_apart(first: Set[str], second: Set[str]) -> bool:
    """Tells whether just one element differs, which on a small screen is a large share."""
    return len(first ^ second) == 1 and bool(first & second)


class StopState(NamedTuple):
    """What is remembered of a stop. It leaves out suggestions, which change with the pixels behind them."""

    kind: tuple[str, str]
    state: tuple[object, ...]
    words: str
    slot: Hashable
    """Its place, which stays the same while its words change."""
    name: str
    typed_in: bool
    spinner: bool

    @classmethod
    def of(cls, stop: Stop) -> "StopState":
        element, said = stop.element, stop.utterance
        return cls(
            kind=(element.class_name, element.resource_id),
            state=(element.selected, element.checked, element.enabled),
            words=", ".join(said.content),
            slot=(element.class_name, element.resource_id, element.depth, element.branch, element.box.top),
            name=stop.label or f"unlabelled {said.role.lower() or 'control'}",
            typed_in=element.widget is Widget.FIELD and element.focused,
            spinner=element.widget is Widget.PROGRESS,
        )

    @property
    def content(self) -> Hashable:
        return self.kind, self.state, self.words

    @property
    def timeless_content(self) -> Hashable:
        return self.kind, self.state, self.words if self.typed_in else without_counters(self.words)


class Page(NamedTuple):
    """A screen with what it says."""

    package: str
    signature: Signature
    stops: list[StopState]

    @classmethod
    def of(cls, screen: Screen) -> "Page":
        return cls(screen.package, Signature.of(Locators(screen)), [StopState.of(stop) for stop in screen.stops])


def same_page(before: Page, after: Page) -> bool:
    """Tells whether a listener would take the second for the first, changed or scrolled."""
    if before.package != after.package or bool(before.stops) != bool(after.stops):
        return False
    said_before, said_after = ({stop.timeless_content for stop in page.stops} for page in (before, after))
    words, first, second = _overlap(said_before, said_after, max), before.signature, after.signature
    if words >= _SAME_PAGE:  # a page's first text passes for its title, so scrolling can change that
        return True
    if without_counters(first.title) != without_counters(second.title):  # tabs share their layout
        return False
    if not second.title and words < _SAME_UNTITLED_PAGE and len(after.stops) > FEW_STOPS:
        return False
    return _overlap(first.frame | first.content, second.frame | second.content, max) >= _SAME_PAGE


def state_key(screen: Screen, *more: object) -> str:
    """Hashes what a screen says, with `more`. Clocks and positions do not count; the device's state does."""
    stops = [StopState.of(stop).timeless_content for stop in screen.stops]
    content = (screen.package, screen.display, screen.dpi, screen.state.variant, screen.image is None, stops, more)
    return hashlib.blake2b(repr(content).encode(), digest_size=6).hexdigest()


class NodeState(NamedTuple):
    """What counts of a node."""

    box: Box
    words: str = ""
    progress: str = ""
    states: tuple[bool, ...] = ()
    masked: bool = False
    """It decides which pixels are hidden, so a picture taken while it moves is never used."""


NodeStates = dict[int, NodeState]


def node_states(windows: Windows) -> NodeStates:
    """Maps each element's path to its state. Of other windows only the outline counts, so never their clock."""
    states_by_key = {
        hash(("keyboard", n)): NodeState(painted_box(root), masked=True) for n, root in enumerate(windows.keyboards)
    }
    states_by_key |= {
        hash((root.package, n)): NodeState(root.box, masked=True) for n, root in enumerate(windows.others)
    }
    for number, root in enumerate(windows.app):
        keys: dict[Element | None, int] = {None: hash((number, root.package))}
        for element in root.walk():
            key = keys[element] = hash((keys[element.parent], element.branch, element.class_name, element.resource_id))
            states = (
                element.checked,
                element.selected,
                element.enabled,
                element.focused,
                element.clickable,
                element.shown_as_dots,
            )
            words = f"{element.text}\n{element.description}\n{element.hint}"
            states_by_key[key] = NodeState(
                element.box, words, element.range_value, (*states, element.visible), element.secret
            )
    return states_by_key

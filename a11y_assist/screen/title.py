"""Finds what to call a screen when it is announced."""

from collections.abc import Iterator, Sequence
from itertools import islice

from a11y_assist.language.words import id_words, spoken
from a11y_assist.screen.element import IMAGES, SCROLLERS, TOGGLES, WITHHELD, Element, Widget
from a11y_assist.screen.speech import Stop, own_text, window_title

# Set by judgement: the share of the window in which a title is sought, and the most characters that one has.
TITLE_BAND = 0.2
_LONGEST = 60
_TITLE_WORDS = {"title", "heading", "headline", "header"}
_CONTROLS = TOGGLES | {Widget.BUTTON, Widget.FIELD, Widget.SPINNER}


def announced_title(windows: Sequence[Element], stops: Sequence[Stop]) -> str:
    """Returns the title that TalkBack would announce or, failing that, the words that best stand for one."""
    return next((title for title in _titles(windows, stops) if title and WITHHELD not in title), "")


def _titles(windows: Sequence[Element], stops: Sequence[Stop]) -> Iterator[str]:
    """Yields candidates, the best first."""
    if not windows:
        return
    window = next((it for it in windows if it.window_active), windows[0])
    elements = [element for element in window.walk() if element.visible and not element.box.empty]
    yield from (spoken(element.pane_title) for element in reversed(elements) if element.pane_title)
    # An activity with no title of its own has the app's name, which does not tell its screens apart.
    if "".join(filter(str.isalnum, window_title(window).casefold())) not in window.package.casefold().replace(".", ""):
        yield window_title(window)
    yield from (
        stop.label for stop in stops if stop.element.heading and stop.label and _is_near_top(stop.element, window)
    )
    texts = [element for element in elements if element.text and element.widget not in _CONTROLS]
    texts = [element for element in texts if any(map(str.isalpha, own_text(element)))]
    top = [element for element in texts if _is_near_top(element, window) and len(element.text) <= _LONGEST]
    # A title can be clickable, to scroll to the top, and is then told from a control by its id.
    top = [it for it in top if not it.clickable or not _TITLE_WORDS.isdisjoint(id_words(it.resource_id))]
    yield from (own_text(element) for element in top if not _is_in_a_row(element))
    tabs = [stop for stop in stops if stop.element.selected and stop.label and stop.element.widget not in _CONTROLS]
    for tab in sorted(tabs, key=lambda tab: -tab.box.top):  # a navigation bar outranks the tabs within a page
        yield _shortened(tab.label or "")
    yield window_title(window)
    yield from (_shortened(own_text(element)) for element in texts)
    for stop in stops:  # "Back" or a field's value would mislead
        if stop.label and (stop.element.hint or stop.element.widget not in _CONTROLS | IMAGES):
            yield _shortened(stop.label)


def _is_near_top(element: Element, window: Element) -> bool:
    return element.box.top < window.box.top + TITLE_BAND * max(window.box.height, window.box.width)


def _is_in_a_row(element: Element) -> bool:
    """Tells the text of a list's row from the screen's own."""
    nearest = islice(element.ancestors(), 3)
    return any(above.clickable and above.parent and above.parent.widget in SCROLLERS for above in nearest)


def _shortened(words: str) -> str:
    first = words.partition(", ")[0]
    return first if len(first) <= _LONGEST else f"{first[:_LONGEST].rpartition(' ')[0] or first[:_LONGEST]}…"

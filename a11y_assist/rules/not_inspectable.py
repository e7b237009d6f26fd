"""A screen, or most of one, that no rule could check."""

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation
from a11y_assist.screen import Box, Element, Screen, Widget
from a11y_assist.screen.windows import overlay_box


def check(context: RuleContext) -> Verdicts:
    screen = context.screen
    window = screen.windows.app[0]
    if not screen.stops:
        yield Violation(window, "A screen reader finds nothing to stop on, so nothing was checked.")
    elif context.canvas:
        message = "Most of it is drawn but is not in the dump, so a screen reader misses it and it was not checked."
        yield Violation(window, message, bounds=context.canvas)
    elif screen.cut_short:
        yield Violation(window, screen.cut_short)
    elif screen.image is None and (view := _silent_view(context)):
        yield Violation(window, "Most of it is a view whose content is not in the dump.", bounds=view.box)
    elif all(screen.visibility.hidden(stop.element) for stop in screen.stops) or _is_covered(screen):
        yield Violation(window, "Most of its controls are covered or off the screen, so they were not checked.")


def _silent_view(context: RuleContext) -> Element | None:
    """Finds a web view or a surface that is nearly all there is, and so is likely to be a canvas."""
    screen = context.screen
    for element in context.elements:
        if element.widget in (Widget.WEB, Widget.SURFACE) and 2 * element.box.area > screen.windows.app[0].box.area:
            others = (stop for stop in screen.stops if stop.element is not element)
            bare = not any(stop.box.intersection(element.box).area for stop in others)
            if bare and not any(it.text for it in element.walk()) and not screen.visibility.hidden(element):
                return element
    return None


def _is_covered(screen: Screen) -> bool:
    covers = [overlay_box(window, screen.display) for window in screen.windows.others]
    centres = (Box(*stop.box.centre, *stop.box.centre) for stop in screen.stops)
    covered = sum(any(cover.contains(centre) for cover in covers if not cover.empty) for centre in centres)
    return 2 * covered > len(screen.stops)


RULE = Rule(
    id="not-inspectable",
    wcag="4.1.2",
    severity=Severity.ERROR,
    summary="A screen could not be checked, as its dump says little or nothing of it.",
    details="The screen has no stop, is mostly a canvas or an empty web view, is mostly covered by another window, "
    "or is cut short in the dump. If it was still loading or was covered, capture it again. If not, a screen reader "
    "misses it too.",
    fix_views="Expose what a custom view draws through `ExploreByTouchHelper`.",
    fix_compose="Give what a `Canvas` draws its `Modifier.semantics`.",
    check=check,
    whole_screen=True,
)

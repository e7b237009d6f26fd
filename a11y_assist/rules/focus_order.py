"""A reading order that jumps back up the screen."""

from itertools import pairwise

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation
from a11y_assist.screen import Element

_JUMP_SHARE = 0.25  # of the display's height; set by judgement


def check(context: RuleContext) -> Verdicts:
    screen = context.screen
    shown = [stop for stop in screen.stops if not screen.is_page(stop.element)]
    shown = [stop for stop in shown if not screen.visibility.hidden(stop.element)]
    for last, stop in pairwise(shown):
        rise = last.box.top - stop.box.bottom
        # Going up to the start of the next column, or into another window, is no fault.
        next_column = screen.from_start(stop.box).left >= screen.from_start(last.box).right
        same_window = _window_of(stop.element) is _window_of(last.element)
        if rise > _JUMP_SHARE * screen.display.height and not next_column and same_window:
            after = f'"{last.label}"' if last.label else "a nameless stop"
            message = f"This is read right after {after}, which is far below it."
            yield Violation(stop.element, message, {"rise_dp": context.dp(rise)})


def _window_of(element: Element) -> Element:
    return [element, *element.ancestors()][-1]


RULE = Rule(
    id="focus-order",
    wcag="2.4.3",
    severity=Severity.WARNING,
    summary="The reading order jumps back up the screen.",
    details="A listener expects to go from top to bottom. A step up of over a quarter of the display is reported, "
    "unless it starts a new column. Such an order may be meant, and only the agent's dumps hold the links that "
    "mend it.",
    fix_views="Put the views in reading order in the layout, or set `android:accessibilityTraversalBefore`.",
    fix_compose="Group what belongs together with `isTraversalGroup`, and order it with `traversalIndex`.",
    check=check,
    on_by_default=False,
)

"""A part of the screen that the Tab key cannot leave."""

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation
from a11y_assist.screen import Element, Widget

_BY_ARROWS = frozenset({Widget.LIST, Widget.GRID, Widget.TAB_BAR, Widget.WEB})


def unreached(context: RuleContext) -> list[Element]:
    """Returns the controls that Tab missed, but for those that the arrow keys reach from one that it did not miss."""
    if not (walk := context.screen.tab_walk):
        return []
    around = {above for element in walk.reached for above in element.ancestors()}
    with_a_reached_peer = {element.parent for element in walk.reached if element.selected or element.checked}

    def is_missed(element: Element) -> bool:
        if element in walk.reached or element in around or element.parent in with_a_reached_peer:
            return False
        return not any(it.widget in _BY_ARROWS and (it in walk.reached or it in around) for it in element.ancestors())

    controls = (it for it in context.elements if it.clickable and it not in context.disabled)
    shown = (it for it in controls if not context.screen.is_page(it) and not context.screen.visibility.hidden(it))
    return list(filter(is_missed, shown))


def is_trapped(context: RuleContext) -> bool:
    walk = context.screen.tab_walk
    if not (walk and walk.loop) or (len(walk.loop) > 1 and walk.reached == set(walk.loop)):
        return False
    return any(element.focusable for element in unreached(context))


def check(context: RuleContext) -> Verdicts:
    if (walk := context.screen.tab_walk) and is_trapped(context):
        where = "stays on this view" if len(walk.loop) == 1 else f"goes round {len(walk.loop)} views from here"
        missed = sum(element.focusable for element in unreached(context))
        message = f"Tab {where}, and never gets to {missed} of the screen's controls."
        yield Violation(walk.loop[0], message, {"unreached": missed})


RULE = Rule(
    id="keyboard-trap",
    wcag="2.1.2",
    severity=Severity.WARNING,
    summary="The Tab key cannot leave a part of the screen.",
    details="People who use a keyboard or a switch are stuck there. `explore --also keyboard` presses Tab until the "
    "focus repeats, and reports a loop that leaves out focusable controls. It does not try other keys.",
    fix_views="Do not consume `KEYCODE_TAB` in a key listener, and mend the `android:nextFocusForward` that loops.",
    fix_compose="Return false for Tab from `onKeyEvent`, and mend `focusProperties { next = … }`.",
    check=check,
    on_by_default=False,
)

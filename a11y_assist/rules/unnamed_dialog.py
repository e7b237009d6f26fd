"""A dialog with no title."""

from a11y_assist.results import Severity, SkipReason
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation
from a11y_assist.screen.speech import window_title
from a11y_assist.screen.visibility import is_dialog

_LARGEST_SHARE = 0.8  # of the display's height, as an activity leaves out only the bars; set by judgement


def check(context: RuleContext) -> Verdicts:
    screen = context.screen
    if not any(window.from_agent or window.window_type for window in screen.windows.app):
        yield Skip(None, SkipReason.NEEDS_AGENT)
        return
    for window in screen.windows.app:
        box = window.box
        # With no screenshot the display may be known only from the dialog, whose margins then give it away.
        floats = box.left > 0 and box.top > 0 and screen.image is None and box.right == screen.display.right
        if not (floats or (is_dialog(window, screen.display) and box.height < _LARGEST_SHARE * screen.display.height)):
            continue
        if not window_title(window) and not any(element.pane_title for element in window.walk()):
            yield Violation(window, "This dialog has no title, so a screen reader announces only the app's name.")


RULE = Rule(
    id="unnamed-dialog",
    wcag="2.4.2",
    severity=Severity.WARNING,
    summary="A dialog has no title.",
    details="A screen reader announces a new window by its title or pane title. It needs a dump from the agent or "
    "from `uiautomator dump --windows`. TalkBack can also take a title from the event that opens the window, which no "
    "dump shows.",
    fix_views="Call `setTitle` on the dialog, or set `android:accessibilityPaneTitle` on its content.",
    fix_compose='Add `Modifier.semantics { paneTitle = "…" }` to the dialog\'s content.',
    check=check,
    on_by_default=False,
)

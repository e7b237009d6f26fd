"""A class name that screen readers have no role for."""

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation
from a11y_assist.screen.focus import is_important

_PLATFORM = ("app", "appwidget", "inputmethodservice", "support", "view", "webkit", "widget")
_KNOWN = ("androidx", *(f"android.{package}" for package in _PLATFORM))


def check(context: RuleContext) -> Verdicts:
    for element in context.elements:
        if not element.class_name.startswith(_KNOWN) and is_important(element):
            what = f"the class {element.class_name}" if element.class_name else "no class"
            message = f"This view reports {what}, so a screen reader may not know its role."
            yield Violation(
                element, message, {"class": element.class_name}, None if element.actionable else Severity.INFO
            )


RULE = Rule(
    id="unknown-class",
    wcag="4.1.2",
    severity=Severity.WARNING,
    summary="A view reports a class that screen readers do not know.",
    details="The role comes from the class name, which must be one of Android's or AndroidX's. On a view with no "
    "action it is only `info`.",
    fix_views="Return the nearest platform class, such as `Button`, from `getAccessibilityClassName()`.",
    fix_compose="Set `Modifier.semantics { role = Role.Button }`, or the role that fits.",
    check=check,
)

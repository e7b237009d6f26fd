"""A class name that screen readers have no role for."""

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject
from a11y_assist.screen.focus import is_important

_PLATFORM = ("app", "appwidget", "inputmethodservice", "support", "view", "webkit", "widget")
_KNOWN = ("androidx", *(f"android.{package}" for package in _PLATFORM))


def check(subject: Subject) -> Verdicts:
    for node in subject.elements:
        if not node.class_name.startswith(_KNOWN) and is_important(node):
            what = f"the class {node.class_name}" if node.class_name else "no class"
            message = f"This view reports {what}, so a screen reader may not know its role."
            yield Fault(node, message, {"class": node.class_name}, None if node.actionable else Severity.INFO)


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

"""A text field with a content description."""

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject
from a11y_assist.screen import Widget
from a11y_assist.screen.words import spoken


def check(subject: Subject) -> Verdicts:
    for node in subject.elements:
        if node.widget is Widget.FIELD and (description := spoken(node.description)):
            message = f'This field is named by the description "{description}"; use a hint or a caption.'
            yield Fault(node, message, {"description": description})


RULE = Rule(
    id="editable-description",
    wcag="4.1.2",
    severity=Severity.ERROR,
    summary="A text field has a content description.",
    details="A screen reader says either the description or what was typed, so the user misses one of them.",
    fix_views="Remove `android:contentDescription`; use `android:hint`, or `android:labelFor` on the caption.",
    fix_compose="Remove `contentDescription` from the field's semantics, and give the `TextField` a `label`.",
    check=check,
)

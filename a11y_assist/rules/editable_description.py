"""A text field with a content description."""

from a11y_assist.language.words import spoken
from a11y_assist.results import Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation
from a11y_assist.screen import Widget


def check(context: RuleContext) -> Verdicts:
    for element in context.exposed:
        if element.widget is Widget.FIELD and (description := spoken(element.description)):
            message = f'This field is named by the description "{description}"; use a hint or a caption.'
            yield Violation(element, message, {"description": description})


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

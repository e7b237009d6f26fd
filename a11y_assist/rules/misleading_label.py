"""A description that names another icon than the one shown."""

from a11y_assist.results import Severity
from a11y_assist.rules.english import seems_english
from a11y_assist.rules.rule import Aside, Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject


def check(subject: Subject) -> Verdicts:
    inspector = subject.inspector
    if not subject.in_english:
        return
    icons = [stop for stop in subject.screen.stops if stop.label and stop.element in subject.understanding.suggestions]
    for stop, icon, fit in inspector.label_doubts(icons):
        node = stop.element
        if fit is None or not seems_english(stop.label or ""):
            yield Aside(node, "the label is not in English words that the model knows")
        elif reason := subject.screen.visibility.obscured(node):
            yield Aside(node, reason)
        else:
            message = (
                f'The model sees the {icon.replace("_", " ")} icon here, which "{stop.label}" does not seem to name.'
            )
            yield Fault(node, message, {"icon": icon, "fit": round(fit, 3)})


RULE = Rule(
    id="misleading-label",
    wcag="2.4.6",
    severity=Severity.WARNING,
    summary="An icon's description seems to name another icon.",
    details="A bin described as “Share” passes a check for missing labels, and sends the listener to the wrong action. "
    "The model names the icon without reading its description, and reports a description that it knows as the name "
    "of something else. Logos, photos and icons that it is unsure of are left alone, as are sentences and "
    "descriptions that share a word with the view's id.",
    fix_views="Set `android:contentDescription` to what the control does, and set it again wherever the icon changes.",
    fix_compose="Choose `contentDescription` from the same state as the icon.",
    check=check,
    needs_screenshot=True,
    english_only=True,
    from_model=True,
    on_by_default=False,
)

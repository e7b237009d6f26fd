"""A description that names another icon than the one shown."""

from a11y_assist.inference.prediction import Head
from a11y_assist.language.detection import ENGLISH, detect_language
from a11y_assist.results import Severity, SkipReason
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation


def check(context: RuleContext) -> Verdicts:
    for element, (icon, fit) in context.prediction.label_doubts.items() if context.screen.may_be_english else ():
        label = context.stop_at[element].label or ""
        if fit is None or detect_language(label) not in (None, ENGLISH):
            yield Skip(element, SkipReason.UNKNOWN_WORDS)
        elif detail := context.screen.visibility.obscured(element):
            yield Skip(element, SkipReason.OBSCURED, detail)
        else:
            message = f'The model sees the {icon.replace("_", " ")} icon here, which "{label}" does not seem to name.'
            yield Violation(element, message, {"icon": icon, "fit": round(fit, 3)})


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
    head=Head.LABEL_FIT,
    on_by_default=False,
)

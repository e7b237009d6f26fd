"""One control with different names on different screens."""

from collections.abc import Sequence
from dataclasses import replace

from a11y_assist.inference.prediction import Head
from a11y_assist.language.meanings import STATES_BY_MEANING, language_of_label, meaning_of
from a11y_assist.language.words import words_of
from a11y_assist.results import Finding, Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation


def check(context: RuleContext) -> Verdicts:
    """Puts forward every labelled icon in plain sight, for `after` to judge."""
    for stop in context.screen.stops:
        if (
            stop.label
            and stop.element in context.prediction.glyphs
            and not context.screen.visibility.hidden(stop.element)
        ):
            yield Violation(stop.element, "")


def after(finding: Finding, labels: Sequence[str]) -> Finding | None:
    """Confirms the finding if the oldest of its twins' labels, in the same language, says something else."""
    own = finding.label or ""
    usual = next((label for label in labels if language_of_label(label) in (language_of_label(own), None)), own)
    own_words, usual_words = set(words_of(own)), set(words_of(usual))
    own_states, usual_states = (STATES_BY_MEANING.get(meaning_of(label) or "") for label in (own, usual))
    # "Search" and "Search contacts" are consistent, and so are "Open panel" and "Close panel".
    if own_words <= usual_words or usual_words <= own_words or (own_states and own_states is usual_states):
        return None
    message = f'The model takes this for the control that the app elsewhere calls "{usual}"; give both one name.'
    return replace(finding, message=message, evidence={"elsewhere": usual})


RULE = Rule(
    id="inconsistent-label",
    wcag="3.2.4",
    severity=Severity.WARNING,
    summary="One control has different names on different screens.",
    details="A listener who has learnt “Basket” does not know “My order” for the same button. The model compares the "
    "app's icons across a folder or a `watch`, and reports one that has the look, and the id or place, of an earlier "
    "one but another name. Toggles, rows and names that hold data are left alone.",
    fix_views="Use one string resource for the control's `android:contentDescription` on every screen.",
    fix_compose="Use one `stringResource` for the control's `contentDescription` on every screen.",
    check=check,
    after=after,
    head=Head.LABELS,
    on_by_default=False,
)

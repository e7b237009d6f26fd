"""One control with different names on different screens. `twins` finds the look-alikes, as a check sees one screen."""

from collections.abc import Sequence
from dataclasses import replace

from a11y_assist.results import Finding, Severity
from a11y_assist.rules.english import WORD, seems_english
from a11y_assist.rules.rule import Rule

_TWO_STATES = ({"open", "close"}, {"show", "hide"}, {"enable", "disable"}, {"on", "off"}, {"expand", "collapse"})


def same_wording(first: str, second: str) -> bool:
    return WORD.findall(first.casefold()) == WORD.findall(second.casefold())


def compare(draft: Finding, labels: Sequence[str]) -> Finding | None:
    """`labels` are those of the control's look-alikes, oldest first. The oldest is taken as the right one."""
    own = draft.label or ""
    usual = next((label for label in labels if _language(label) == _language(own)), own)
    own_words, usual_words = (set(WORD.findall(label.casefold())) for label in (own, usual))
    # "Search" and "Search contacts" are consistent, though not identical.
    if own_words <= usual_words or usual_words <= own_words or own_words ^ usual_words in _TWO_STATES:
        return None
    message = f'The model takes this for the control that the app elsewhere calls "{usual}"; give both one name.'
    return replace(draft, message=message, evidence={"elsewhere": usual})


def _language(label: str) -> tuple[bool, bool]:
    """Roughly, so that captures in two languages are not held against each other."""
    return label.isascii(), seems_english(label)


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
    check=lambda _: (),
    from_model=True,
    on_by_default=False,
)

"""Several stops with one name."""

from collections import defaultdict

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation
from a11y_assist.screen import Element
from a11y_assist.screen.element import WITHHELD
from a11y_assist.screen.speech import role_of


def check(context: RuleContext) -> Verdicts:
    groups: dict[str, list[Element]] = defaultdict(list)
    captions = {stop.element.labeled_by for stop in context.screen.stops}  # each rightly shares its control's name
    for stop in context.screen.stops:
        if stop.element in captions:
            continue
        # Names that differ only in a withheld password are not known to be the same.
        if stop.label and WITHHELD not in stop.label and not stop.element.text_withheld:
            groups[stop.label].append(stop.element)
    for label, group in groups.items():
        if len(group) < 2:
            continue
        elements = [element for element in group if not context.screen.visibility.hidden(element)]
        if len(elements) < 2:
            continue
        clickable = dict.fromkeys(element for element in elements if element.clickable)
        controls = [element for element in clickable if element.parent not in clickable]  # nested, they are one
        message = f'{len(elements)} stops are named "{label}", so a listener cannot tell them apart.'
        severity = None if len(set(map(role_of, controls))) < len(controls) else Severity.INFO
        yield Violation(
            (controls or elements)[0], message, {"count": len(elements), "controls": len(controls)}, severity
        )


RULE = Rule(
    id="duplicate-label",
    wcag="2.4.6",
    severity=Severity.WARNING,
    summary="Several controls have the same name.",
    details="Ten buttons named “Delete” do not say what each deletes. There is one finding for each name. It is only "
    "`info` unless two are clickable and have one role, since a heading may well repeat its tab or button.",
    fix_views="Put the item in the name: `contentDescription = getString(R.string.delete_item, item.name)`.",
    fix_compose="Put the item in the name: `contentDescription = stringResource(R.string.delete_item, item.name)`.",
    check=check,
)

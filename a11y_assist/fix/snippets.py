"""Code for a developer to adapt, where no patch can be made."""

from a11y_assist.fix.objections import Reason
from a11y_assist.fix.occurrences import Occurrences
from a11y_assist.fix.xml_file import string_element, string_name
from a11y_assist.results import Finding, Remedy
from a11y_assist.screen import Widget
from a11y_assist.screen.element import TOGGLES, widget_of

UNFOCUS_IN_LAYOUT = 'android:clickable="false" android:focusable="false" android:importantForAccessibility="no"'
UNFOCUS_IN_COMPOSE = "Modifier.clearAndSetSemantics {}"


def views_snippet(control: Occurrences, reason: Reason, *, in_menu: bool = False, in_code: bool = False) -> str:
    name = _string(control)
    if control.first.remedy is not Remedy.LABEL and not control.reviewed:
        return UNFOCUS_IN_LAYOUT
    attribute = "title" if in_menu else label_attribute(control.widget)
    setter = f"{'item' if in_menu else 'view'}.{attribute}"
    if reason is Reason.HAS_STATES:
        stem = string_name("", control.first.locator.element)
        return f"{setter} = getString(if (isOn) R.string.{stem}_on else R.string.{stem}_off)"
    if reason is Reason.ROW_DATA:
        return f"{setter} = row.title // where the row is bound"
    if reason is Reason.SEVERAL_MEANINGS:
        return f"{setter} = getString(R.string.{name}) // each meaning needs its own string"
    if in_code:
        return f"{setter} = getString(R.string.{name})"
    return f'android:{attribute}="@string/{name}"'


def compose_snippet(control: Occurrences) -> str:
    if control.first.remedy is not Remedy.LABEL and not control.reviewed:
        return UNFOCUS_IN_COMPOSE
    return label_in_compose(control.widget, _string(control))


def label_attribute(widget: Widget) -> str:
    return "hint" if widget is Widget.FIELD else "contentDescription"


def label_in_compose(widget: Widget, string: str) -> str:
    text = f"stringResource(R.string.{string})"
    if widget is Widget.FIELD:
        return f"TextField(value, onValueChange, label = {{ Text({text}) }})"
    if widget in TOGGLES:
        return "Row(Modifier.toggleable(checked, onValueChange = onChange)) { Text(title); Checkbox(checked, null) }"
    return f"Icon(icon, contentDescription = {text})"


def _string(control: Occurrences) -> str:
    label = control.label
    return string_name(label.text if label and label.hedged else "", control.forms[0].id)


def snippets(finding: Finding, *, varies: bool) -> list[tuple[str, str]]:
    """Returns where each piece of code goes, and the code. With `varies`, no one string fits all occurrences."""
    if finding.remedy is Remedy.LABEL and varies:
        return [("Kotlin", "view.contentDescription = row.title"), ("Compose", "contentDescription = row.title")]
    if finding.remedy is Remedy.LABEL:
        return _label(finding)
    if finding.remedy:
        return [("Layout", UNFOCUS_IN_LAYOUT), ("Compose", UNFOCUS_IN_COMPOSE)]
    if finding.rule == "small-target":
        return [
            ("Layout", 'android:minWidth="48dp" android:minHeight="48dp"'),
            ("Compose", "Modifier.sizeIn(minWidth = 48.dp, minHeight = 48.dp)"),
        ]
    if colour := str(finding.evidence.get("passing_foreground", "")):
        attribute = "android:textColor" if finding.rule == "text-contrast" else "app:tint"
        return [("Layout", f'{attribute}="{colour}"'), ("Compose", f"Color(0xFF{colour.removeprefix('#')})")]
    return []


def _label(finding: Finding) -> list[tuple[str, str]]:
    label = finding.offered_label
    name = string_name(label.text if label else "", finding.resource_id.rpartition(":id/")[2])
    widget = widget_of(finding.class_name)
    layout = f'android:{label_attribute(widget)}="@string/{name}"'
    pieces = [("Layout", layout), ("Compose", label_in_compose(widget, name))]
    return [*pieces, ("strings.xml", string_element(name, label.text))] if label else pieces

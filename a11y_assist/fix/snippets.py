"""Code for a developer to adapt, where no patch can be made."""

from a11y_assist.fix.android_text import string_name
from a11y_assist.fix.objections import MEANINGS, ROW_DATA, STATES
from a11y_assist.fix.sightings import Sighted
from a11y_assist.results import Remedy
from a11y_assist.screen import Widget
from a11y_assist.screen.widgets import TOGGLES

UNFOCUS_IN_LAYOUT = 'android:clickable="false" android:focusable="false" android:importantForAccessibility="no"'
UNFOCUS_IN_COMPOSE = "Modifier.clearAndSetSemantics {}"


def views_snippet(control: Sighted, reason: str, *, in_menu: bool = False, in_code: bool = False) -> str:
    name = _string(control)
    if control.first.remedy is not Remedy.LABEL and not control.reviewed:
        return UNFOCUS_IN_LAYOUT
    attribute = "title" if in_menu else label_attribute(control.widget)
    setter = f"{'item' if in_menu else 'view'}.{attribute}"
    if reason.startswith(STATES):
        stem = string_name("", control.first.spot.element)
        return f"{setter} = getString(if (isOn) R.string.{stem}_on else R.string.{stem}_off)"
    if reason.startswith(ROW_DATA):
        return f"{setter} = row.title // where the row is bound"
    if reason.startswith(MEANINGS):
        return f"{setter} = getString(R.string.{name}) // each meaning needs its own string"
    if in_code:
        return f"{setter} = getString(R.string.{name})"
    return f'android:{attribute}="@string/{name}"'


def compose_snippet(control: Sighted) -> str:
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


def _string(control: Sighted) -> str:
    label = control.label
    return string_name(label.text if label and label.hedged else "", control.forms[0].id)

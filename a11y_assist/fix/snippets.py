"""Code for a developer to adapt, where no patch can be made."""

from a11y_assist.fix.android_text import string_name
from a11y_assist.fix.objections import MEANINGS, ROW_DATA, STATES
from a11y_assist.fix.sightings import Sighted
from a11y_assist.results import Remedy
from a11y_assist.screen import Widget
from a11y_assist.screen.widgets import TOGGLES


def views_snippet(control: Sighted, reason: str, *, in_menu: bool = False, in_code: bool = False) -> str:
    name = _string(control)
    if control.first.remedy is not Remedy.LABEL and not control.reviewed:
        return 'android:clickable="false" android:focusable="false" android:importantForAccessibility="no"'
    attribute = "title" if in_menu else "hint" if control.widget is Widget.FIELD else "contentDescription"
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
    text = f"stringResource(R.string.{_string(control)})"
    if control.first.remedy is not Remedy.LABEL and not control.reviewed:
        return "Modifier.clearAndSetSemantics {}"
    if control.widget is Widget.FIELD:
        return f"TextField(value, onValueChange, label = {{ Text({text}) }})"
    if control.widget in TOGGLES:
        return "Row(Modifier.toggleable(checked, onValueChange = onChange)) { Text(title); Checkbox(checked, null) }"
    return f"Icon(icon, contentDescription = {text})"


def _string(control: Sighted) -> str:
    label = control.label
    return string_name(label.text if label and label.hedged else "", control.forms[0].id)

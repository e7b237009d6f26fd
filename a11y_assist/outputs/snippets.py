"""Code to copy for a finding, where the finding alone says what to write."""

from a11y_assist.fix.android_text import string_element, string_name
from a11y_assist.fix.snippets import UNFOCUS_IN_COMPOSE, UNFOCUS_IN_LAYOUT, label_attribute, label_in_compose
from a11y_assist.outputs.wording import offered_label
from a11y_assist.results import Finding, Remedy
from a11y_assist.screen.widgets import widget_of


def snippets(finding: Finding, *, varies: bool) -> list[tuple[str, str]]:
    """Where each piece goes, and its code. `varies`: the label differs from place to place, so no string fits."""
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
    label = offered_label(finding)
    name = string_name(label.text if label else "", finding.resource_id.rpartition(":id/")[2])
    widget = widget_of(finding.class_name)
    layout = f'android:{label_attribute(widget)}="@string/{name}"'
    pieces = [("Layout", layout), ("Compose", label_in_compose(widget, name))]
    return [*pieces, ("strings.xml", string_element(name, label.text))] if label else pieces

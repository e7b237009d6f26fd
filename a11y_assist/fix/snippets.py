"""Code to copy for a finding. It fits the kind of control, and names nothing that it does not define."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from a11y_assist.fix.reasons import Reason
from a11y_assist.fix.tables.table import KEY_PREFIX, Entry, key_words
from a11y_assist.fix.xml_file import string_element
from a11y_assist.language.meanings import TOGGLE_ICONS
from a11y_assist.language.words import id_words
from a11y_assist.results import Finding, Remedy, ScreenResult, Suggestion
from a11y_assist.screen import Widget
from a11y_assist.screen.element import IMAGES, SCROLLERS, TEXT_VIEWS, TOGGLES, widget_of

if TYPE_CHECKING:
    from a11y_assist.fix.sites import Change, Site
    from a11y_assist.fix.tracing import Tracer

PLACEHOLDER = "TODO: say what this does"

_LAYOUT, _KOTLIN, _COMPOSE = "Layout", "Kotlin", "Compose"
_LEAST_SIZE = 'android:minWidth="48dp"\nandroid:minHeight="48dp"'
_TOGGLE_ROW = """@Composable
fun {name}Row(title: String, {state}: Boolean, {event}: {signature}) {{
    Row(Modifier.{modifier}({state}, role = Role.{name}, {parameter} = {event})) {{
        Text(title, Modifier.weight(1f))
        {name}({state}, {event} = null)
    }}
}}"""
_BIND = """// Call this where the row is bound, with the row's own text.
fun nameAfterRow(view: View, title: CharSequence) {{
    {body}
}}"""
_BY_ROW = """// Pass the row's own text.
fun Modifier.nameAfterRow(title: String) = semantics { contentDescription = title }"""
_BY_STATE = """// Call this wherever the icon changes, with the string for that state.
fun nameState(view: View, @StringRes label: Int) {
    view.contentDescription = view.context.getString(label)
}"""


class Snippet(NamedTuple):
    where: str
    """A file and line, a file's name, or the kind of code: "Layout", "Kotlin" or "Compose"."""
    code: str


def code_for(
    finding: Finding, tracer: "Tracer | None" = None, screen: ScreenResult | None = None, *, varies: bool = False
) -> list[Snippet]:
    """Returns the code that mends a finding, or nothing where no code fits every case.

    With `Tracer(Project(index))`, a label's code is for the control's own site, in its own toolkit and with the
    project's strings; `screen` helps to find that. Otherwise it is generic. `varies` says that the occurrences have
    different labels, which changes the code only if those come from their rows.
    """
    if tracer and finding.remedy is Remedy.LABEL and not _is_row_data(finding, varies):
        trace = tracer.trace(finding, screen)
        site = trace.sites[0] if trace.sites and not trace.obstacle else None
        if site and len(site.icons) == 1 and site.obstacle not in (Reason.NO_ATTRIBUTE, Reason.NO_PARAMETER):
            entries = entries_for(site, [finding.offered_label])
            return code_at(site, entries, site.change(entries))
    return snippets(finding, varies=varies)


def entries_for(site: "Site", labels: Sequence[Suggestion | None]) -> list[Entry]:
    """Returns a string for each label. A missing one gets a placeholder, so that the code still builds."""
    table = site.strings
    name = " ".join(id_words(site.id or site.icons[0].name or site.kind))
    return [
        (table.entry_for(label) or table.new_entry(label.text))
        if label
        else table.new_entry(PLACEHOLDER, name)._replace(english=None)
        for label in labels
    ]


def code_at(site: "Site", entries: Sequence[Entry], change: "Change") -> list[Snippet]:
    """Returns the code for a site, and the strings that it needs."""
    table = site.strings
    if site.obstacle is Reason.HAS_STATES and site.file.path.suffix == ".xml":
        return [Snippet(_KOTLIN, _BY_STATE)]
    pieces = [Snippet(str(site.source_line), change.code)]
    imports = (
        edit.text.decode().strip() for edit in change.edits if edit.text.lstrip().startswith((b"import ", b"const "))
    )
    pieces += (Snippet(str(site.file.path), line) for line in dict.fromkeys(imports))
    if table.file and change.uses_strings and not change.obstacle:
        new = dict.fromkeys(entry for entry in entries if entry.is_new)
        pieces += (Snippet(str(table.file.path), table.definition(entry)) for entry in new)
    return pieces


def snippets(finding: Finding, *, varies: bool) -> list[Snippet]:
    """Returns code for a finding without a source tree: for Views and, unless it has a view's id, for Compose."""
    widget = widget_of(finding.class_name)
    if widget in TOGGLES and (finding.remedy is Remedy.MERGE or _is_row_data(finding, varies)):
        pieces = [_named_by_row(widget), Snippet(_COMPOSE, _toggle_row(widget))]
    elif _is_row_data(finding, varies):
        pieces = [_named_by_row(widget), Snippet(_COMPOSE, _BY_ROW)]
    elif finding.remedy is Remedy.LABEL:
        pieces = _label(finding, widget)
    elif finding.remedy:
        pieces = _unfocus(widget)
    elif finding.rule == "small-target":
        pieces = [
            Snippet(_LAYOUT, _LEAST_SIZE),
            Snippet(_COMPOSE, "Modifier.sizeIn(minWidth = 48.dp, minHeight = 48.dp)"),
        ]
    else:
        pieces = _recolour(finding, widget)
    return [piece for piece in pieces if piece.where != _COMPOSE or ":id/" not in finding.resource_id]


def _is_row_data(finding: Finding, varies: bool) -> bool:
    guess = finding.suggestion
    from_row = widget_of(finding.class_name) in TOGGLES or (guess and (guess.copied or guess.icon in TOGGLE_ICONS))
    return finding.remedy is Remedy.LABEL and bool(from_row and (varies or finding.row_text))


def _named_by_row(widget: Widget) -> Snippet:
    is_field = widget is Widget.FIELD
    code = _BIND.format(body=f"view.{'hint' if is_field else 'contentDescription'} = title")
    return Snippet(_KOTLIN, code.replace("view: View", "view: TextView") if is_field else code)


def _toggle_row(widget: Widget) -> str:
    if widget is Widget.RADIO:
        names = {"state": "selected", "event": "onClick", "modifier": "selectable", "parameter": "onClick"}
        return _TOGGLE_ROW.format(name="RadioButton", signature="() -> Unit", **names)
    names = {"state": "checked", "event": "onCheckedChange", "modifier": "toggleable", "parameter": "onValueChange"}
    return _TOGGLE_ROW.format(
        name="Switch" if widget is Widget.SWITCH else "Checkbox", signature="(Boolean) -> Unit", **names
    )


def _label(finding: Finding, widget: Widget) -> list[Snippet]:
    label = finding.offered_label
    words = key_words(label.text) if label else ["label"]
    if words == ["label"]:  # no label, or one in another script
        own = key_words(" ".join(id_words(finding.resource_id)))
        mark = f"{crc32((finding.group or finding.fingerprint or str(finding.bounds)).encode()):08x}"[:4]
        words = own if own != ["label"] else [*id_words(widget), mark]
    name = "_".join([KEY_PREFIX, *words])
    text = f"stringResource(R.string.{name})"
    if widget is Widget.FIELD:
        attribute, compose = "hint", f"label = {{ Text({text}) }}"
    elif widget in IMAGES:
        attribute, compose = "contentDescription", f"contentDescription = {text}"
    else:
        attribute = "contentDescription"
        compose = f"val label = {text}\nval modifier = Modifier.semantics {{ contentDescription = label }}"
    return [
        Snippet(_LAYOUT, f'android:{attribute}="@string/{name}"'),
        Snippet(_COMPOSE, compose),
        Snippet("strings.xml", string_element(name, label.text if label else PLACEHOLDER)),
    ]


def _unfocus(widget: Widget) -> list[Snippet]:
    """Takes the view itself out of focus. Compose's one modifier for that would silence what is inside it too."""
    if widget in SCROLLERS or widget is Widget.PAGER:  # a screen reader scrolls through them, so they stay important
        return [Snippet(_LAYOUT, 'android:clickable="false"\nandroid:focusable="false"')]
    layout = Snippet(
        _LAYOUT, 'android:clickable="false"\nandroid:focusable="false"\nandroid:importantForAccessibility="no"'
    )
    return [layout, Snippet(_COMPOSE, "Modifier.clearAndSetSemantics {}")] if widget in IMAGES else [layout]


def _recolour(finding: Finding, widget: Widget) -> list[Snippet]:
    if not (colour := str(finding.evidence.get("passing_foreground", ""))):
        return []
    compose = f"Color(0xFF{colour.removeprefix('#')})"
    if finding.rule != "text-contrast":
        layout = [Snippet(_LAYOUT, f'app:tint="{colour}"')] if widget in IMAGES else []
        return [*layout, Snippet(_COMPOSE, f"tint = {compose}")]
    if widget is Widget.FIELD:  # a dump seldom tells a hint from text, and it is nearly always the hint that is faint
        return [Snippet(_LAYOUT, f'android:textColorHint="{colour}"'), Snippet(_COMPOSE, f"color = {compose}")]
    layout = [Snippet(_LAYOUT, f'android:textColor="{colour}"')] if widget in TEXT_VIEWS else []
    return [*layout, Snippet(_COMPOSE, f"color = {compose}")]

"""Takes the labels off an app's icon buttons, and keeps every line where it was.

What counts as an icon button here is decided apart from the backends, which would otherwise mark their own work.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from a11y_assist.fix import SourceIndex, SourceLine
from a11y_assist.fix.index import SCRIPT_TYPES
from a11y_assist.fix.patch import Edit, SourceFile
from a11y_assist.fix.syntax.code import Argument, Call, CodeFile, Parameter
from a11y_assist.fix.syntax.dart import DartFile
from a11y_assist.fix.syntax.jsx import JsxFile
from a11y_assist.fix.syntax.kotlin import KotlinFile
from a11y_assist.fix.tables.table import StringTable
from a11y_assist.fix.xml_file import XmlFile
from a11y_assist.language.meanings import content_words

_ICON_BUTTON = re.compile(rb"\b\w*(?:IconButton|IconToggleButton|FloatingActionButton)\b")
_ATTRIBUTE = re.compile(rb"""android:contentDescription\s*=\s*("[^"]*"|'[^']*')""")
_TOOLKIT_STRINGS = {  # the English of Flutter's MaterialLocalizations and of AppCompat
    "backButtonTooltip": "Back",
    "closeButtonLabel": "Close",
    "closeButtonTooltip": "Close",
    "deleteButtonTooltip": "Delete",
    "moreButtonTooltip": "More",
    "searchFieldLabel": "Search",
    "showMenuTooltip": "Show menu",
    "abc_action_bar_up_description": "Navigate up",
    "abc_action_menu_overflow_description": "More options",
}


class Stripped(NamedTuple):
    path: Path
    lines: range
    label: str
    """The developer's code for it."""
    edit: Edit

    def is_at(self, place: SourceLine) -> bool:
        return place.path == self.path and place.line in self.lines

    def keys(self, strings: Mapping[str, str]) -> set[str]:
        """Returns the strings that its code names. `item.name` and the like are data."""
        steps = [path.split(".") for path in re.findall(r"[\w.]+", self.label)]
        names = {".".join(path[start:]) for path in steps for start in range(len(path))}
        return {key for key in strings if key in names or key.replace(".", "_") in names} - {"name", "title", "label"}

    def wordings(self, strings: Mapping[str, str]) -> set[tuple[str, ...]]:
        """Returns the words of each string that its code names or spells out."""
        quoted = re.findall(r"""["']([^"']+)["']""", self.label)
        built_in = (text for name, text in _TOOLKIT_STRINGS.items() if name in self.label)
        return {content_words(strings.get(it, it)) for it in (self.label, *quoted, *built_in, *self.keys(strings))}


def strip_labels(root: Path) -> list[Stripped]:
    index, stripped = SourceIndex(root), []
    found: dict[SourceFile, Iterator[Stripped]] = {file: _in_layout(file) for file in index.files}
    for suffixes, kind, finder, sign in (
        ((".kt",), KotlinFile, _in_compose, b"Button"),
        ((".dart",), DartFile, _in_flutter, b"tooltip"),
        (SCRIPT_TYPES, JsxFile, _in_react_native, b"accessibilityLabel"),
    ):
        files = (kind(path, data) for path in index.paths(*suffixes) if sign in (data := index.contents(path)))
        found |= {file: finder(file) for file in files}
    for file, labels in found.items():
        if own := list({it.edit: it for it in labels}.values()):
            file.path.write_bytes(file.edited(it.edit for it in own))
            stripped += own
    return stripped


def forget_unused_strings(tables: Iterable[StringTable], stripped: Sequence[Stripped]) -> None:
    """Drops from memory the strings that only the stripped labels used, as if the app had never had those."""
    for table in tables:
        unused = {key for label in stripped for key in label.keys(table.entries) if not table.mentions.files(key)}
        table.entries = {key: text for key, text in table.entries.items() if key not in unused}
        for derived in ("labels", "_by_text", "_by_meaning"):
            vars(table).pop(derived, None)


def _blank(file: SourceFile, start: int, end: int, text: bytes = b"") -> Edit:
    return Edit(start, end, text + file.line_end * file.data.count(b"\n", start, end))


def _in_layout(file: XmlFile) -> Iterator[Stripped]:
    for tag in file.tags:
        looks = f"{tag.android('background')} {tag.android('foreground')}"
        tappable = tag.android("clickable") == "true" or tag.android("onClick") or "selectableItem" in looks
        is_button = tag.name.endswith(("ImageButton", "FloatingActionButton")) or (
            tag.name.endswith("ImageView") and tappable
        )
        label = tag.android("contentDescription")
        needs_none = tag.android("importantForAccessibility") == "no" or tag.android("text")
        if (
            is_button
            and not needs_none
            and label
            and label != "@null"
            and (match := _ATTRIBUTE.search(file.data, tag.start))
        ):
            yield Stripped(file.path, range(tag.line, tag.line + 1), label, _blank(file, *match.span()))


def _stripped(file: CodeFile, control: Call, label: Argument | None, *, null: bool = False) -> Iterator[Stripped]:
    """Leaves a wrapper's parameter in place: it passes a label on, and is none itself."""
    if not label or label.value.is_empty or file.parameter(label.value):
        return
    start, end = (label.value.start, label.value.end) if null else label.node.byte_range
    end += not null and file.data[end : end + 1] == b","
    lines = range(control.whole.nodes[0].start_point.row + 1, control.node.end_point.row + 2)
    yield Stripped(file.path, lines, label.value.text, _blank(file, start, end, b"null" * null))


def _in_compose(file: CodeFile) -> Iterator[Stripped]:
    for button in file.calls(_ICON_BUTTON):
        if _ICON_BUTTON.fullmatch(button.name.encode()) and not re.search(r"\bText\(|\btext =", button.whole.text):
            yield from _stripped(file, button, button.argument("contentDescription"), null=True)
            for icon in file.calls(re.compile(rb"\bIcon(?=\()"), button.node):
                yield from _stripped(file, button, icon.argument(Parameter("contentDescription", 1)), null=True)


def _in_flutter(file: CodeFile) -> Iterator[Stripped]:
    for button in file.calls(_ICON_BUTTON):
        if not button.name.endswith(".extended") and "semanticLabel" not in button.whole.text:  # or it keeps a name
            yield from _stripped(file, button, button.argument("tooltip"))


def _in_react_native(file: CodeFile) -> Iterator[Stripped]:
    for button in file.calls(re.compile(rb"\baccessibilityLabel(?==)")):
        has_icon = re.search(r"<\w*(Icon|Image)\b|\b(icon|iconName)=", button.whole.text)
        has_text = re.search(r"<\w*Text\w*\b|\b(title|text|label)=", button.whole.text)
        if button.argument("onPress") and has_icon and not has_text:
            yield from _stripped(file, button, button.argument("accessibilityLabel"))

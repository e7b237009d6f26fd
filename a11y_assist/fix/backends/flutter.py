"""Flutter."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from a11y_assist.fix.backends.components import Component, Reference
from a11y_assist.fix.backends.lookups import Lookup, LookupToolkit, moved_import
from a11y_assist.fix.patch import Edit
from a11y_assist.fix.syntax.code import Call, CodeFile, Expression, Import, Parameter
from a11y_assist.fix.syntax.dart import DartFile
from a11y_assist.fix.tables.table import Entry

_TOOLTIP, _SEMANTIC_LABEL, _CHILD = Parameter("tooltip"), Parameter("semanticLabel"), (Parameter("child"),)
_ICON_BUTTON = re.compile(r"IconButton(\.(filled|filledTonal|outlined))?")
_FLOATING = re.compile(r"FloatingActionButton(\.(small|large))?")
_BUTTON = re.compile(r"(Text|Elevated|Outlined|Filled|Material|RawMaterial|Cupertino)Button(\.(tonal|filled))?")
_ICON_CONSTANT = re.compile(r"Icons\w*\.\w")
_GESTURE = re.compile(r"InkWell|InkResponse|GestureDetector")
_STRINGS_IMPORT = re.compile(r"l10n|locali[sz]|i18n|intl|translat|strings|locale_keys", re.IGNORECASE)
_CONTEXT = re.compile(r"\b(context|ctx)\b")


class Flutter(LookupToolkit[DartFile]):
    SUFFIXES = (".dart",)
    MANIFEST = "pubspec.yaml"
    CONTROLS = re.compile(rb"\b(?:\w*Button|InkWell|InkResponse|GestureDetector|Tab)\b(?=[.(])")
    PICTURES = re.compile(rb"Icon|Image\b|SvgPicture|\bchild: *(?:widget\.)?child")
    LITERAL_TEXT = re.compile(rb"""\bText\(\s*["']([^"'$\\]+)["']""")
    CONTAINERS = re.compile(
        r"Padding|Container|Center|Align|SizedBox(\.\w+)?|Stack|Row|Column|Positioned|Material|Ink|DecoratedBox|Opacity"
        r"|CircleAvatar|Clip\w+|FittedBox|Transform(\.\w+)?|RotatedBox|Animated(Container|Switcher|Rotation|Opacity)"
        r"|RotationTransition|\w*ProgressIndicator(\.adaptive)?"
    )
    SLOTS = "child", "children"
    LABEL = _TOOLTIP

    def parse(self, path: Path, data: bytes) -> DartFile:
        return DartFile(path, data)

    def builtin(self, file: DartFile, call: Call) -> Component | None:
        name = call.name
        if _ICON_BUTTON.fullmatch(name):
            icons = Parameter("icon"), Parameter("selectedIcon")
            return Component(True, content=icons, label=_TOOLTIP, only_icons=True)
        if _FLOATING.fullmatch(name):
            return Component(True, content=_CHILD, label=_TOOLTIP, only_icons=True)
        if _BUTTON.fullmatch(name) or (_GESTURE.fullmatch(name) and call.argument("onTap")):
            return Component(True, content=_CHILD)
        if name == "Tab":
            return Component(True, content=(Parameter("icon"),), captions=("text", "child"))
        if name in ("Icon", "FaIcon", "ImageIcon", "Image.asset"):
            return Component(icon=(Parameter("", 0),), label=_SEMANTIC_LABEL)
        if name == "SvgPicture.asset":
            return Component(icon=(Parameter("", 0),), label=Parameter("semanticsLabel"))
        if name.endswith("Icon") and _ICON_CONSTANT.search(call.whole.text):  # an icon set's own widget
            return Component(
                icon=(Parameter("icon", 0),), label=_SEMANTIC_LABEL if call.argument(_SEMANTIC_LABEL) else None
            )
        return None

    def is_named_or_hidden(self, file: DartFile, call: Call, *, as_ancestor: bool) -> bool:
        excluded = call.argument("excludeSemantics", "excludeFromSemantics")
        if call.name in ("Tooltip", "ExcludeSemantics") or (
            call.name == "Semantics" and call.argument("label", "tooltip")
        ):
            return True
        if call.name == "MergeSemantics":
            return bool(self.TEXTS.search(call.whole.text.encode()))
        return bool(excluded and excluded.value.text != "false" and (call.name == "Semantics" or not as_ancestor))

    def picture(self, file: DartFile, value: Expression) -> Path | None:
        asset = self.package_of(file.path.parent) / (value.literal or "")
        return asset if asset.is_file() else None

    def reference(self, file: DartFile, target: Call, entry: Entry) -> Reference | None:
        found = super().reference(file, target, entry)
        if not found or found.code == file.quoted(entry.text):
            return found
        loosened = file.without_const(target)
        return None if loosened is None else Reference(found.code, [*found.edits, *loosened])

    def reach(self, file: DartFile, target: Call, lookup: Lookup, others: Sequence[Lookup]) -> Reference | None:
        before, theirs = lookup.before, lookup.binding
        if theirs and not _CONTEXT.fullmatch(lookup.root):  # such as `final l10n = AppLocalizations.of(context)!;`
            ours = file.binding(lookup.root, target.node)
            if ours and ours.declaration.text == theirs.declaration.text:
                return Reference(before)
            if not (theirs.value and _CONTEXT.search(theirs.value.text)):
                return None
            before = theirs.value.compact + before.removeprefix(lookup.root)
        elif not theirs and re.match(r"(?!t\.)[a-z_]\w*[.!]", before):  # a member that its class inherits
            is_same_class = lookup.file is file and file.owner(lookup.node) == file.owner(target.node)
            return Reference(before) if is_same_class else None
        names = re.findall(r"(?<![\w.])[a-z_]\w*\b(?!\()", before) if before[-1] == "." and before != "t." else []
        if not all(_CONTEXT.fullmatch(name) and file.binding(name, target.node) for name in names):
            return None
        edits = [] if lookup.file is file else self._imports(file, lookup, others)
        return None if edits is None else Reference(before, edits)

    def _imports(self, file: DartFile, lookup: Lookup, others: Sequence[Lookup]) -> list[Edit] | None:
        """Returns the imports that a lookup needs: those for strings that most of its users have."""
        getter = f"get {lookup.before.rstrip('.').rpartition('.')[2]} ".encode()

        def is_extension(library: Path | str) -> bool:
            """Tells whether a file defines the `l10n` of `context.l10n`."""
            return isinstance(library, Path) and library.is_file() and getter in self.index.contents(library)

        users = {it.file for it in others if it[:2] == lookup[:2]}
        imports = [(self._library(user, it), user, it) for user in users for it in user.imports]
        counts = Counter(
            library for library, _, it in imports if _STRINGS_IMPORT.search(it.source) or is_extension(library)
        )
        needed = {library for library, count in counts.items() if 2 * count > len(users)}
        missing = needed - {self._library(file, it) for it in file.imports}
        if not needed or (missing and file.is_part):
            return None
        edits = []
        for wanted in missing:
            user, it = min(
                ((user, it) for library, user, it in imports if library == wanted), key=lambda it: it[0].path
            )
            source = it.source if ":" in it.source else moved_import(it.source, user.path, file.path)
            edits.append(file.add_import(user.expression(it.node).text.replace(it.source, source)))
        return edits

    def _library(self, file: CodeFile, statement: Import) -> Path | str:
        """Names what an import brings in, whether it is written by package or by relative path."""
        if ":" not in statement.source:
            return (file.path.parent / statement.source).resolve()
        own = self.package_of(file.path.parent) / "lib" / statement.source.partition("/")[2]
        return own.resolve() if own.is_file() else statement.source

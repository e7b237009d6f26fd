"""React Native."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path, PurePosixPath

from a11y_assist.fix.backends.components import Component, Reference, Wrapper
from a11y_assist.fix.backends.lookups import Lookup, LookupToolkit, moved_import
from a11y_assist.fix.index import SCRIPT_TYPES
from a11y_assist.fix.patch import Edit
from a11y_assist.fix.sites import Icon
from a11y_assist.fix.syntax.code import CONTENT, Call, CodeFile, Expression, Parameter, children, text_of
from a11y_assist.fix.syntax.jsx import JsxFile

_LABEL = Parameter("accessibilityLabel")
_CAPTIONS = ("aria-label", "aria-labelledby", "accessibilityLabelledBy", "alt")
_TOUCHABLE = re.compile(
    r"Pressable|Touchable(Opacity|Highlight|NativeFeedback|WithoutFeedback|Ripple)|(Rect|Borderless)Button"
)
_WITH_ICON = re.compile(r"IconButton|FAB|Appbar\.Action|TextInput\.Icon|ToggleButton")
_ICON_SET = re.compile(r"\w*Icons?|Ionicons|Octicons|Feather|FontAwesome\d?|AntDesign|Entypo|Fontisto|Foundation")
_DRAWING = re.compile(r"Icon([A-Z]\w*)?(?<!Button)|\w+(Icon|Svg|SVG)")
_ICON_SOURCE = re.compile(r"icon|lucide|phosphor|\.svg$", re.IGNORECASE)
_LIKE_A_BUTTON = re.compile(r"Button|Touch|Pressable|Menu$|Action$")
_PASSES_LABEL = re.compile(rb"accessibilityLabel=\{(props\.)?accessibilityLabel\b")
_NATIVE = re.compile(rb"""["'](?:@?react-native|@?expo\b)""")
_HOOK = re.compile(r"const (\{[\w\s,]+\}|\w+) = (use[A-Z]\w*)\((['\"][\w.-]*['\"])?\);?")
_ALIAS = re.compile(r"[.~#]|@/")


class ReactNative(LookupToolkit[JsxFile]):
    SUFFIXES = SCRIPT_TYPES
    MANIFEST = "package.json"
    CONTROLS = re.compile(rb"(?<=<)(?:Pressable|Touchable\w+|\w*Button|FAB)\b|\bonPress(?==)")
    PICTURES = re.compile(rb"""["'](?:@?react-native|@?expo\b)|<\w*Icon|\bicon(?:Name)?=""")
    LITERAL_TEXT = re.compile(rb">\s*([^<>{}=;()]{3,}?)\s*</Text>")
    CONTAINERS = re.compile(r"(Animated\.)?View|Box|ActivityIndicator|LinearGradient|(React\.)?Fragment")
    SLOTS = (CONTENT,)
    LABEL = _LABEL

    def parse(self, path: Path, data: bytes) -> JsxFile:
        return JsxFile(path, data)

    @cached_property
    def paths(self) -> list[Path]:
        """Leaves out packages that are for the web alone."""
        paths = self.index.paths(*self.SUFFIXES)
        native = {self.package_of(path.parent) for path in paths if _NATIVE.search(self.index.contents(path))}
        return [path for path in paths if self.package_of(path.parent) in native]

    def builtin(self, file: JsxFile, call: Call) -> Component | None:
        name, imported = call.name, file.import_of(call.name.partition(".")[0])
        source = imported.source if imported else ""
        from_library = bool(source) and not _ALIAS.match(source) and bool(re.search("react-native|expo|rneui", source))
        if _TOUCHABLE.fullmatch(name) and from_library:
            return Component(True, content=(Parameter(CONTENT),), label=_LABEL, captions=_CAPTIONS)
        if _WITH_ICON.fullmatch(name) and source == "react-native-paper":
            return Component(True, icon=(Parameter("icon"),), label=_LABEL, captions=(*_CAPTIONS, "label"))
        tappable = bool(call.argument("onPress"))
        # An app's own picture component may drop a label, so it is given none; one that it has still counts.
        label = _LABEL if from_library or call.argument(_LABEL) else None
        if name in ("Image", "FastImage"):
            return Component(icon=(Parameter("source"),), label=_LABEL, captions=_CAPTIONS)
        if _ICON_SET.fullmatch(name) and call.argument("name", "icon", "source", "as"):
            icon = tuple(map(Parameter, ("name", "icon", "source", "as")))
            return Component(tappable, icon=icon, label=label, captions=_CAPTIONS)
        is_drawing = (_ICON_SOURCE.search(source) and "IconButton" not in name) or _DRAWING.fullmatch(name)
        if is_drawing and not call.argument(CONTENT):
            is_variable = name == "Icon" or file.binding(name, call.node)
            return Component(tappable, own_icon=(Icon("" if is_variable else name.rpartition(".")[2]),), label=label)
        return self._unread_button(call, source) if tappable and _LIKE_A_BUTTON.search(name) else None

    def _unread_button(self, call: Call, source: str) -> Component:
        """Describes a button whose definition is too involved to follow. It takes a label if its file passes one on."""
        name = call.name.partition(".")[0]
        paths = self._by_name.get(name) or self._by_name.get(PurePosixPath(source).name, [])
        label = _LABEL if paths and all(_PASSES_LABEL.search(self.index.contents(it)) for it in paths) else None
        captions = (*_CAPTIONS, "title", "label", "text") + (() if label else (_LABEL.name,))
        icon = Parameter("icon"), Parameter("iconName")
        if call.argument(*icon) and not call.argument(CONTENT):
            return Component(True, icon=icon, label=label, captions=captions)
        return Component(True, content=(Parameter(CONTENT),), label=label, captions=captions)

    @cached_property
    def _by_name(self) -> dict[str, list[Path]]:
        paths = defaultdict(list)
        for path in self.paths:
            paths[_module_name(path)].append(path)
        return paths

    def wrappers(self, file: JsxFile, call: Call) -> list[Wrapper]:
        """Follows the import, as an app's `IconButton` and a library's often stand side by side."""
        found, imported = self._wrappers.get(call.name, []), file.import_of(call.name)
        if not imported:
            return [it for it in found if it.file is file]
        steps = [step for step in PurePosixPath(imported.source.lstrip("@~#")).parts if step not in (".", "..")]
        if imported.source.startswith("."):
            target = (file.path.parent / imported.source).resolve()
            return [it for it in found if it.file.path.resolve().with_suffix("").is_relative_to(target)]
        return [
            it
            for it in found
            if steps and steps[-1] in it.file.path.with_suffix("").parts[len(self.index.root.parts) :]
        ]

    def _remember(self, name: str, wrapper: Wrapper) -> None:
        """Also notes a default export under its file's name, by which it is mostly imported."""
        path = wrapper.file.path
        exported = re.search(rf"export default [^;\n]*\b{name}\b", wrapper.file.data.decode(errors="replace"))
        for known_as in {name, _module_name(path)} if exported else {name}:
            super()._remember(known_as, wrapper)

    def is_named_or_hidden(self, file: JsxFile, call: Call, *, as_ancestor: bool) -> bool:
        values = {it.name: it.value.literal or it.value.text for it in call.arguments if it.name != CONTENT}
        hidden = values.get("aria-hidden", "false") != "false"
        if hidden or values.get("importantForAccessibility") == "no-hide-descendants":
            return not (self.builtin(file, call) or Component(True)).is_glyph or bool(call.argument("onPress"))
        is_container = bool(self.CONTAINERS.fullmatch(call.name))
        if as_ancestor:
            return is_container and "accessible" in values and _LABEL.name in values
        is_off = values.get("accessible") == "false" or values.get("importantForAccessibility") == "no"
        return (is_off and "onPress" in values) or (is_container and _LABEL.name in values)

    def test_tag(self, call: Call) -> str:
        return (given.value.literal or "") if (given := call.argument("testID")) else ""

    def picture(self, file: JsxFile, value: Expression) -> Path | None:
        imported = file.import_of(value.text)
        source = imported.source if imported else value.literal or ""
        path = file.path.parent / source
        return path if path.suffix in (".png", ".webp", ".svg") and path.is_file() else None

    def reach(self, file: JsxFile, target: Call, lookup: Lookup, others: Sequence[Lookup]) -> Reference | None:
        theirs, ours = lookup.binding, file.binding(lookup.root, target.node)
        if theirs and ours:
            return Reference(lookup.before) if ours.declaration.text == theirs.declaration.text else None
        if ours or not isinstance(lookup.file, JsxFile):
            return None
        if not theirs:
            edits = _import(file, lookup.root, lookup.file)
            return None if edits is None else Reference(lookup.before, edits)
        hook, body = _HOOK.fullmatch(text_of(theirs.declaration)), file.component_body(target.node)
        if not (hook and body) or any(re.search(rf"\b{it}\b", text_of(body)) for it in re.findall(r"\w+", hook[1])):
            return None
        edits, first = _import(file, hook[2], lookup.file), children(body)[0].start_byte
        call = Edit(first, first, hook[0].encode() + file.gap_before(first))
        return None if edits is None else Reference(lookup.before, [*edits, call])


def _import(file: JsxFile, name: str, example: JsxFile) -> list[Edit] | None:
    """Returns the edit, if any, that imports a name as another file does. None if the name means something else."""
    theirs, ours = example.import_of(name), file.import_of(name)
    if not theirs:
        return None
    source = moved_import(theirs.source, example.path, file.path) if theirs.source.startswith(".") else theirs.source
    if ours:
        return [] if _module(file, ours.source) == _module(file, source) else None
    statement = text_of(theirs.node)
    if re.search(rf"\bas {name}\b", statement) or re.search(
        rf"\b(function|class|const|let) {name}\b".encode(), file.data
    ):
        return None
    clause = f"{{ {name} }}" if re.search(rf"\{{[^}}]*\b{name}\b", statement) else name
    return [file.add_import(f"import {clause} from {file.quote}{source}{file.quote}{';' * statement.endswith(';')}")]


def _module_name(path: Path) -> str:
    return path.parent.name if path.stem == "index" else path.stem


def _module(file: CodeFile, source: str) -> Path | str:
    return (file.path.parent / source.removesuffix("/index")).resolve() if source.startswith(".") else source

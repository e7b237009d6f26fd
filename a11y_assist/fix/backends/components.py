"""Finds the nameless icon controls of a declarative toolkit, through the app's own wrappers too.

A subclass says which components its toolkit has, and how its code gets at a string.
"""

import re
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import ClassVar, Generic, NamedTuple
from weakref import WeakValueDictionary

from a11y_assist.fix.backends.shapes import Shape, choice, icons_in, shape_of, spelled
from a11y_assist.fix.index import SourceIndex
from a11y_assist.fix.patch import Edit, SourceFile
from a11y_assist.fix.reasons import Reason
from a11y_assist.fix.sites import MOST_HANDLER_NAMES, MOST_TEXTS, Change, Icon, Site
from a11y_assist.fix.syntax.code import CONTENT, REST, Binding, Call, CodeFile, Expression, File, Parameter, ancestors
from a11y_assist.fix.tables.table import Entry, StringTable

_WRAPPER_DEPTH = 4
_HANDLER = re.compile(r"on(Click|Press|Pressed|Tap|CheckedChange|[A-Z]\w*(Click|Press|Pressed|Tap))")
_LABEL_PARAMETER = re.compile(r"desc|tooltip|label|semantic|a11y|accessib", re.IGNORECASE)
_NAME = re.compile(rb"[A-Za-z_]\w*")
_EMPTIES = re.compile(r"""[=(]\s*(""|'')""")
_ROW_BUILDER = re.compile(r"(.*\.)?(items|itemsIndexed|forEach|forEachIndexed|map|mapIndexed|itemBuilder|renderItem)")
_POPUP = re.compile(r"(Dropdown|DropdownMenu|Dialog|Popup)$")  # it is drawn in a window of its own
_ROW_TITLE = re.compile(r"(name|title|label)$", re.IGNORECASE)
_SHORT_HANDLER = 120  # characters: a statement or two
_RECENT_FILES = 2


@dataclass(frozen=True)
class Component:
    """What a function, widget or element does with its arguments."""

    tappable: bool = False
    icon: tuple[Parameter, ...] = ()
    """The parameters, of which a call gives one, that take the picture itself."""
    content: tuple[Parameter, ...] = ()
    """Those that take other components to draw inside."""
    label: Parameter | None = None
    captions: tuple[str, ...] = ()
    """The other parameters that give it a name."""
    own_icon: Shape = ()
    """The picture that it draws unasked."""
    own_handler: tuple[str, ...] = ()
    only_icons: bool = False
    """Its content is meant to be an icon, even where that is made by an unknown component."""

    @property
    def is_glyph(self) -> bool:
        return bool(self.icon or self.own_icon)


class Reference(NamedTuple):
    """An expression that gives a string, and the imports and declarations that it needs."""

    code: str
    edits: Sequence[Edit] = ()


class _Glyph(NamedTuple):
    call: Call
    component: Component
    shape: Shape
    conditional: bool = False


class _Drawing(NamedTuple):
    """Content that has no text."""

    glyphs: tuple[_Glyph, ...] = ()
    shape: Shape = ()
    """Empty where no one expression can tell which of the glyphs shows."""
    slot: Binding | None = None
    """The parameter whose content it draws, if it is a wrapper's."""


class Wrapper(NamedTuple):
    component: Component
    file: CodeFile
    accepts: frozenset[str]
    """The words of its parameter list, by which its overloads and namesakes are told apart."""


@dataclass(eq=False, kw_only=True)
class CodeSite(Site, Generic[File]):
    """It keeps no syntax tree, which is a hundred times its file's size; the file is parsed again for a change."""

    toolkit: "Toolkit[File]" = field(repr=False)
    target: tuple[int, int]
    """The byte range of the call that takes the label."""
    parameter: Parameter
    shape: Shape
    row_text: str = ""
    """An expression for the text of its row."""

    def change(self, entries: Sequence[Entry]) -> Change:
        file = self.toolkit.file(self.file.path)
        target = file.call_at(self.target)
        found = [self.toolkit.reference(file, target, entry) for entry in entries]
        labels = [it.code if it else file.quoted(entry.text) for it, entry in zip(found, entries, strict=True)]
        value = labels[0] if len(set(labels)) == 1 else spelled(self.shape, labels)
        if self.row_text:
            value = file.joined(value, self.row_text)
        code = file.spell_argument(self.parameter.name, value)
        if None in found:
            return Change(code, obstacle=Reason.NO_STRING_ACCESS)
        edits = [edit for reference in found if reference for edit in reference.edits]
        edits.append(file.set_argument(target, self.parameter, value))
        return Change(code, edits, None if file.parses_with(edits) else Reason.NOT_EDITABLE)


class Toolkit(ABC, Generic[File]):
    SUFFIXES: ClassVar[tuple[str, ...]]
    CONTROLS: ClassVar[re.Pattern[bytes]]
    """Finds the name of each call that may be a control, or the argument that makes it one."""
    PICTURES: ClassVar[re.Pattern[bytes]]
    """Something that every file with such a control's picture or content holds."""
    TEXTS: ClassVar[re.Pattern[bytes]] = re.compile(rb"\bText\b")
    CONTAINERS: ClassVar[re.Pattern[str]]
    """The names of the components that add no text to what they hold."""
    SLOTS: ClassVar[tuple[str, ...]]
    """The parameters in which they hold it."""
    LABEL: ClassVar[Parameter]
    """What a wrapper's parameter for the label is usually called."""

    def __init__(self, index: SourceIndex) -> None:
        self.index = index
        self._files: WeakValueDictionary[Path, File] = WeakValueDictionary()
        self.file: Callable[[Path], File] = lru_cache(_RECENT_FILES)(self._file)
        self._sources: dict[Path, SourceFile] = {}
        self._wrappers: dict[str, list[Wrapper]] = defaultdict(list)
        self.unparsed: list[Path] = []

    @abstractmethod
    def parse(self, path: Path, data: bytes) -> File: ...

    @abstractmethod
    def builtin(self, file: File, call: Call) -> Component | None:
        """Describes a call of one of the toolkit's or a common library's controls or pictures."""

    @abstractmethod
    def is_named_or_hidden(self, file: File, call: Call, *, as_ancestor: bool) -> bool:
        """Tells whether a call gives what it draws a name in another way, or hides it from screen readers."""

    @abstractmethod
    def strings(self, file: File) -> StringTable: ...

    @abstractmethod
    def reference(self, file: File, target: Call, entry: Entry) -> Reference | None:
        """Returns how an argument of `target` gets a string, or None if nothing in scope there gives it."""

    def picture(self, file: File, value: Expression) -> Path | None:
        """Returns the file of an icon, where the project has it."""
        return None

    def test_tag(self, call: Call) -> str:
        return ""

    def wrappers(self, file: File, call: Call) -> list[Wrapper]:
        """Returns the app's own definitions that a call may be of."""
        named = {argument.name for argument in call.arguments} - {"", CONTENT, REST}
        found = [it for it in self._wrappers.get(call.name, ()) if named <= it.accepts]
        return [it for it in found if it.file is file] or (found if call.name[:1].isupper() else [])

    def is_skipped(self, file: File, call: Call) -> bool:
        return False

    def _file(self, path: Path) -> File:
        """Parses a file, unless a wrapper or a lookup still holds it."""
        if (file := self._files.get(path)) is None:
            file = self._files[path] = self.parse(path, self.index.contents(path))
        return file

    @cached_property
    def paths(self) -> list[Path]:
        return self.index.paths(*self.SUFFIXES)

    def find_sites(self) -> list[CodeSite[File]]:
        """Looks again at the callers of each wrapper that it finds, until it finds no more."""
        contents = {path: self.index.contents(path) for path in self.paths}
        todo = [path for path, data in contents.items() if self.PICTURES.search(data) and self.CONTROLS.search(data)]
        found: dict[Path, list[CodeSite[File]]] = {}
        for _ in range(_WRAPPER_DEPTH):
            known = {name: len(wrappers) for name, wrappers in self._wrappers.items()}
            pattern = re.compile(b"|".join([self.CONTROLS.pattern, *map(_word, self._wrappers)]))
            for file in map(self.file, todo):
                if file.path not in found and not file.editable:
                    self.unparsed.append(file.path)
                found[file.path] = [site for call in file.calls(pattern) for site in self._sites(file, call)]
            new = [name.encode() for name, wrappers in self._wrappers.items() if len(wrappers) != known.get(name)]
            todo = [path for path, data in contents.items() if any(name in data for name in new)]
        return [site for path in sorted(found) for site in {it.target: it for it in found[path]}.values()]

    def _component(self, file: File, call: Call) -> Component | None:
        """Describes a call. Where namesakes differ and it could be of either, it is unknown."""
        own = {wrapper.component for wrapper in self.wrappers(file, call)}
        has_handler = any(_HANDLER.fullmatch(it.name) or it.name == CONTENT for it in call.arguments)
        if call.name.endswith("Icon") and not has_handler:  # an app's own icon is a control only when it is given one
            return self.builtin(file, call) or (replace(own.pop(), tappable=False) if len(own) == 1 else None)
        if len(own) > 1:
            own = {it for it in own if it.own_icon or call.argument(*it.icon, *it.content)}
        return own.pop() if len(own) == 1 else None if own else self.builtin(file, call)

    def _sites(self, file: File, call: Call) -> Iterator[CodeSite[File]]:
        component = self._component(file, call)
        if not (component and component.tappable) or self._is_left_alone(file, call, component):
            return
        drawing = self._drawing_of(file, call, component)
        if not (drawing and (drawing.glyphs or drawing.slot)):
            return
        self._learn_wrapper(file, call, component, drawing)
        nameless = [glyph for glyph in drawing.glyphs if not _label_of(glyph.call, glyph.component)]
        described = [glyph for glyph in drawing.glyphs if glyph not in nameless]
        if drawing.slot or _label_of(call, component) or call.argument(REST) or not nameless:
            return
        if described and (component.label or not all(glyph.conditional for glyph in described)):
            return
        if component.label or not all(glyph.component.label for glyph in nameless):
            yield self._site(file, call, component, _Glyph(call, component, drawing.shape), nameless)
        elif all(glyph.conditional for glyph in nameless) or len(nameless) == 1:
            yield from (self._site(file, call, component, glyph, [glyph]) for glyph in nameless)
        else:  # pictures on top of each other
            yield self._site(file, call, component, nameless[-1]._replace(shape=()), nameless)

    def _is_left_alone(self, file: File, call: Call, component: Component) -> bool:
        caption = call.argument(*component.captions)
        return bool(
            (caption and not caption.value.is_empty)
            or self.is_skipped(file, call)
            or self.is_named_or_hidden(file, call, as_ancestor=False)
            or any(self.is_named_or_hidden(file, outer, as_ancestor=True) for outer in file.enclosing(call.node))
        )

    def _drawing_of(self, file: File, call: Call, component: Component) -> _Drawing | None:
        if component.is_glyph:
            given = call.argument(*component.icon)
            if given and (given.value.type.startswith("jsx") or given.value.type in file.FUNCTIONS):
                return self._scan(file, given.value)
            shape = shape_of(file, given.value, self.picture) if given else component.own_icon
            return _Drawing((_Glyph(call, component, shape),), shape) if shape else None
        content = [given.value for it in component.content if (given := call.argument(it))]
        drawing = self._together(file, content)
        if drawing is None and component.only_icons and not any(self._may_speak(file, it) for it in content):
            return _Drawing((_Glyph(call, component, (Icon(),)),), (Icon(),))
        return drawing

    def _may_speak(self, file: File, content: Expression) -> bool:
        return bool(self.TEXTS.search(file.data, content.start, content.end) or _LABEL_PARAMETER.search(content.text))

    def _scan(self, file: File, content: Expression) -> _Drawing | None:
        """Returns what some content draws, or None if that is or may be text."""
        if content.is_empty:
            return _Drawing()
        if (parts := file.parts(content)) is not None:
            drawing = self._together(file, parts)
            # A condition inside a function may use names that are out of scope outside it.
            is_lost = drawing and content.type in file.FUNCTIONS and len(drawing.shape) > 1
            return drawing._replace(shape=()) if drawing and is_lost else drawing
        if branches := file.branches(content):
            return self._either(file, content, branches)
        call = file.as_call(content)
        name = content._replace(text=call.name) if call and not call.arguments else content
        if slot := file.parameter(name):
            return _Drawing(slot=slot)
        if not call:
            binding = file.binding(content.text, content.nodes[0])
            is_local = binding and binding.value and binding.value.end <= content.start
            return self._scan(file, binding.value) if binding and binding.value and is_local else None
        component = self._component(file, call)
        if (component and component.tappable) or self.is_named_or_hidden(file, call, as_ancestor=False):
            return None
        if component:
            return self._drawing_of(file, call, component)
        if _POPUP.search(call.name):
            return _Drawing()
        inside = [argument.value for argument in call.arguments if argument.name in self.SLOTS]
        return self._together(file, inside) if self.CONTAINERS.fullmatch(call.name) else None

    def _together(self, file: File, contents: Sequence[Expression]) -> _Drawing | None:
        drawings = [self._scan(file, content) for content in contents]
        drawn = [it for it in drawings if it and (it.glyphs or it.slot)]
        if None in drawings or (len(drawn) > 1 and any(it.slot for it in drawn)):
            return None
        return drawn[0] if len(drawn) == 1 else _Drawing(tuple(glyph for it in drawn for glyph in it.glyphs))

    def _either(self, file: File, content: Expression, branches: Sequence[Expression]) -> _Drawing | None:
        drawings = [self._scan(file, branch) for branch in branches]
        drawn = [it for it in drawings if it and (it.glyphs or it.slot)]
        if None in drawings or any(it.slot for it in drawn):
            return drawn[0] if len(drawn) == 1 and None not in drawings else None
        shapes = [it.shape for it in drawn]
        whole = len(drawn) == len(branches) > 1 and all(shapes)
        shape = choice(file, content, branches, shapes) if whole else shapes[0] if len(drawn) == 1 else ()
        glyphs = tuple(glyph._replace(conditional=True) for it in drawn for glyph in it.glyphs)
        return _Drawing(_flagged(_Drawing(glyphs, shape)), shape)

    def _learn_wrapper(self, file: File, call: Call, component: Component, drawing: _Drawing) -> None:
        """Notes the definition around a control, if its callers give the control's picture or label."""
        values = [_label_of(call, component), *(_label_of(it.call, it.component) for it in drawing.glyphs)]
        labels = [file.parameter(value) for value in values if value]
        if not labels and component.label and (spread := call.argument(REST)):
            rest = file.parameter(spread.value)
            labels = [rest and rest._replace(parameter=component.label)]
        label = next(iter(labels), None)
        if None in labels or (label and not self._is_only_a_label(file, label)):
            return
        pictures = (glyph.call.argument(*glyph.component.icon) for glyph in drawing.glyphs)
        passed = {given and _parameter_within(file, given.value) for given in pictures}
        icon = passed.pop() if len(passed) == 1 else None
        if not (source := icon or drawing.slot or label):
            return
        content = drawing.slot and drawing.slot.parameter
        wrapped = Component(
            tappable=True,
            icon=(icon.parameter,) if icon and icon.parameter else (),
            content=tuple(dict.fromkeys((content, Parameter(CONTENT)))) if content else (),
            label=label.parameter if label else None,
            own_icon=() if icon or content else tuple(icons_in(drawing.shape)) or (Icon(),),
            own_handler=() if icon or content else (*self._handler(file, call, component), source.owner),
        )
        header = source.declaration.parent or source.declaration
        accepts = frozenset(name.decode() for name in _NAME.findall((header.parent or header).text or b""))
        self._remember(source.owner, Wrapper(wrapped, file, accepts | {"key"}))

    def _remember(self, name: str, wrapper: Wrapper) -> None:
        if wrapper not in self._wrappers[name]:
            self._wrappers[name].append(wrapper)

    def _is_only_a_label(self, file: File, label: Binding) -> bool:
        """Rules out a parameter that is also shown as text, which a new argument would make visible."""
        shown = (
            it.value for call in file.calls(self.TEXTS) for it in call.arguments if file.owner(call.node) == label.owner
        )
        is_shown = any(re.search(rf"\b{label.name}\b", value.text) for value in shown)
        return bool(label.parameter and _LABEL_PARAMETER.search(label.parameter.name)) and not is_shown

    def _site(
        self, file: File, call: Call, component: Component, target: _Glyph, glyphs: Sequence[_Glyph]
    ) -> CodeSite[File]:
        icons = icons_in(target.shape)
        obstacle = None
        if not target.component.label:
            obstacle = Reason.NO_PARAMETER
        elif not icons or (len(icons) > 1 and len(icons) == len(target.shape)):
            obstacle = Reason.HAS_STATES
        elif not all(icon.name for icon in icons):
            given = (glyph.call.argument(*glyph.component.icon) for glyph in glyphs)
            is_passed = any(it and _parameter_within(file, it.value) for it in given)
            obstacle = Reason.NO_PARAMETER if is_passed else Reason.PICTURE_FROM_CODE
        if obstacle and len(icons) != 1:
            icons = icons_in(glyphs[0].shape)[:1] or [Icon()]
        row = _row_around(file, call)
        return CodeSite(
            file=self._sources.setdefault(file.path, SourceFile(file.path, file.data, editable=file.editable)),
            toolkit=self,
            line=target.call.whole.nodes[0].start_point.row + 1,
            kind=call.name,
            strings=self.strings(file),
            icons=icons,
            id=self.test_tag(call),
            owner=file.owner(call.node),
            handler=self._handler(file, call, component),
            texts=self._texts_beside(file, call),
            in_row=row is not None,
            obstacle=obstacle,
            target=target.call.node.byte_range,
            parameter=target.component.label or self.LABEL,
            shape=target.shape,
            row_text=self._row_text(file, call, row) if row else "",
        )

    def _handler(self, file: File, call: Call, component: Component) -> tuple[str, ...]:
        code = self.handler_code(file, call, component)
        names = [file.expression(node).text for it in code for node in file.identifiers(_NAME, it)]
        names = [name for name in names if name not in ("prev", "prevState")]  # React's name for a state's old value
        if any(len(it.text) < _SHORT_HANDLER and _EMPTIES.search(it.text) for it in code):
            names.append("clear")
        return (*names[:MOST_HANDLER_NAMES], *component.own_handler)

    def handler_code(self, file: File, call: Call, component: Component) -> list[Expression]:
        """Returns the arguments that a tap runs."""
        return [it.value for it in call.arguments if _HANDLER.fullmatch(it.name) and "Long" not in it.name]

    def _texts_beside(self, file: File, call: Call) -> list[str]:
        parent = next(file.enclosing(call.node), None)
        values = (_text_of(file, text) for text in file.calls(self.TEXTS, parent.node)) if parent else ()
        entries = self.strings(file).entries
        texts = (it.literal or entries.get("".join(re.findall(r"\w+", it.text)[-1:])) for it in values if it)
        return [text for text in texts if text][:MOST_TEXTS]

    def _row_text(self, file: File, call: Call, row: Expression) -> str:
        """Returns the `item.name` that the row shows, if the control's own arguments can safely use it too."""
        shared = {node.id for node in ancestors(call.node)}
        for text in file.calls(self.TEXTS, row.nodes[0]):
            value = _text_of(file, text)
            if not (value and len(path := value.path) == 2 and _ROW_TITLE.search(path[1])):
                continue
            binding = file.binding(path[0], value.nodes[0])
            apart = (node for node in ancestors(text.node) if node.id not in shared)
            guarded = any(node.type in file.CONDITIONALS for node in apart)
            is_rows = binding and row.start <= binding.declaration.start_byte < row.end
            if is_rows and not guarded and binding == file.binding(path[0], call.node):
                return ".".join(path)
        return ""


def _word(name: str) -> bytes:
    return rb"\b" + re.escape(name).encode() + rb"\b"


def _label_of(call: Call, component: Component) -> Expression | None:
    """Returns the label that a call has. One that a wrapper gives by default is stood for by the call."""
    if given := call.argument(component.label):
        return None if given.value.is_empty else given.value
    return call.whole if component.label and component.label.has_default else None


def _flagged(drawing: _Drawing) -> tuple[_Glyph, ...]:
    """Tells each glyph of a choice between two which flag shows it."""
    icons = icons_in(drawing.shape)
    if len(icons) != len(drawing.glyphs):
        return drawing.glyphs
    return tuple(glyph._replace(shape=(icon,)) for glyph, icon in zip(drawing.glyphs, icons, strict=True))


def _parameter_within(file: CodeFile, value: Expression) -> Binding | None:
    """Returns the parameter that gives a picture, as `icon` or as `painterResource(icon)`."""
    call = file.as_call(value)
    return file.parameter(call.arguments[0].value if call and len(call.arguments) == 1 else value)


def _text_of(file: CodeFile, text: Call) -> Expression | None:
    given = text.argument(Parameter("text", 0), CONTENT)
    value = given.value if given else None
    while value and len(parts := file.parts(value) or []) == 1:
        value = parts[0]
    if value and value.type == "jsx_text":
        return value._replace(text=file.quoted(value.text))
    return value


def _row_around(file: CodeFile, call: Call) -> Expression | None:
    """Returns the loop or list builder that repeats a call."""
    for node in ancestors(call.node):
        if node.type in file.LOOPS:
            return file.expression(node)
        if node.type in file.FUNCTIONS and (outer := next(file.enclosing(node), None)):
            slot = next((it.name for it in outer.arguments if it.value.start <= node.start_byte < it.value.end), "")
            if _ROW_BUILDER.fullmatch(slot) or _ROW_BUILDER.fullmatch(outer.name.rpartition(".")[2]):
                return file.expression(node)
    return None

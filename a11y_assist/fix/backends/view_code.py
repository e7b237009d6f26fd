"""What an app's Kotlin and Java do to the views of its layouts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import tree_sitter_java
import tree_sitter_kotlin
from tree_sitter import Language, Node, Parser

from a11y_assist.fix.index import Declaration, SourceIndex
from a11y_assist.fix.sites import MOST_HANDLER_NAMES
from a11y_assist.fix.syntax.code import ancestors, children, descendants, text_of

_PICTURE = rb"setImage(?:Resource|Drawable|Level|Bitmap|URI|Icon)|setIcon(?:Resource)?|setNavigationIcon|into|load"
_USE = re.compile(
    rb"\b(?:(?P<picture>(?:" + _PICTURE + rb")(?=\()|(?:icon|navigationIcon)(?= = ))"
    rb"|(?P<described>set(?:Navigation)?ContentDescription(?=\()|(?:c|navigationC)ontentDescription(?= = ))"
    rb"|(?P<text>(?:setText|setTitle)(?=\()|(?:text|title)(?= = ))"
    rb"|(?P<tapped>setOnClickListener|clicks|OnClick\b))"
)
_WORTH_PARSING = re.compile(
    rb"setOnClickListener|\.clicks\(|@OnClick|setImage|setIcon|ontentDescription|\.into\(|\.icon = "
)
_ID = re.compile(rb"\bR2?\.id\.(\w+)")
_LAYOUT = re.compile(rb"\bR\.(?:layout|menu)\.(\w+)|\b(\w+)Binding\b|synthetic\.main\.(\w+)")
_DRAWABLE = re.compile(r"\bR\.drawable\.(\w+)")
_NAMING = ("assignment", "assignment_expression", "variable_declarator", "property_declaration", "field_declaration")
_FUNCTIONS = ("method_declaration", "function_declaration")


@dataclass
class Use:
    """What code does to one view."""

    tapped: bool = False
    described: bool = False
    gets_text: bool = False
    gets_picture: bool = False
    pictures: set[str] = field(default_factory=set)
    """The drawables that are named where its picture is set."""
    handler: list[str] = field(default_factory=list)

    def add(self, other: "Use") -> None:
        self.tapped |= other.tapped
        self.described |= other.described
        self.gets_text |= other.gets_text
        self.gets_picture |= other.gets_picture
        self.pictures |= other.pictures
        self.handler = self.handler or other.handler


class ViewCode:
    """A view is known by `R.id.name`, by a variable that was set from that, or by its binding's field."""

    def __init__(self, index: SourceIndex) -> None:
        self._index = index
        self._uses: dict[str, list[tuple[frozenset[str], Use]]] = defaultdict(list)
        for suffix, grammar in ((".kt", tree_sitter_kotlin), (".java", tree_sitter_java)):
            parser = Parser(Language(grammar.language()))
            for data in map(index.contents, index.paths(suffix) if index.files else ()):
                if _WORTH_PARSING.search(data) and (b"R.id" in data or b"inding" in data or b"@Composable" not in data):
                    self._read(data, parser.parse(data).root_node)

    def use_of(self, declaration: Declaration) -> Use:
        """Adds up the files that name its layout, or that name no layout with this id."""
        view, total = declaration.tag.id, Use()
        sharing = {_plain(it.file.path.stem) for it in self._index.declarations(view)}
        for layouts, use in self._uses.get(_plain(view), ()):
            if _plain(declaration.file.path.stem) in layouts or layouts.isdisjoint(sharing):
                # Where several layouts have the id, a listener in a file that names none may be for another's view.
                is_sure = len(sharing) == 1 or not layouts.isdisjoint(sharing)
                total.add(use if is_sure else Use(gets_picture=use.gets_picture, gets_text=use.gets_text))
        return total

    def _read(self, data: bytes, root: Node) -> None:
        layouts = frozenset(_plain(b"".join(names).decode()) for names in _LAYOUT.findall(data))
        variables = dict(_variables(data, root))
        uses: dict[str, Use] = defaultdict(Use)
        for match in _USE.finditer(data):
            node = root.named_descendant_for_byte_range(*match.span())
            if node and node.type == "identifier":
                for name in _subjects(node):
                    uses[_plain(variables.get(name, name))].add(_use(match.lastgroup, node))
        for view, use in uses.items():
            self._uses[view].append((layouts, use))


def _use(kind: str | None, node: Node) -> Use:
    if kind == "picture":
        function = next((it for it in ancestors(node) if it.type in _FUNCTIONS), node)
        statement = next(it for it in ancestors(node) if it.type != "navigation_expression")
        return Use(
            gets_picture=True,
            pictures=set(_DRAWABLE.findall(text_of(statement)) or _DRAWABLE.findall(text_of(function))),
        )
    if kind != "tapped":
        return Use(described=kind == "described", gets_text=kind == "text")
    call = next((it for it in ancestors(node) if it.type in ("call_expression", "method_invocation")), None)
    names = (text_of(it) for it in descendants(children(call)[-1], "identifier")) if call else ()
    return Use(tapped=True, handler=list(islice(names, MOST_HANDLER_NAMES)))


def _variables(data: bytes, root: Node) -> Iterator[tuple[str, str]]:
    """Yields each variable that is set from an id, with that id."""
    for match in _ID.finditer(data):
        node = root.named_descendant_for_byte_range(*match.span())
        naming = next((it for it in islice(ancestors(node), 6) if it.type in _NAMING), None) if node else None
        if naming and len(_ID.findall(naming.text or b"")) == 1:
            target = next(iter(children(naming, "variable_declaration", "variable_declarator")), None)
            names = re.findall(r"\w+", text_of(children(target or naming)[0]))
            yield "".join(names[-1:]), match[1].decode()


def _subjects(member: Node) -> list[str]:
    """Returns the variables or ids of the views that a method is called on, or that a property is set on."""
    parent = member.parent
    if not parent:
        return []
    if text_of(member) == "OnClick":  # Butter Knife's annotation
        annotation = next((it for it in ancestors(member) if it.type == "annotation"), None)
        return [name.decode() for name in _ID.findall(text_of(annotation).encode())]
    receiver: Node | None = children(parent)[0]
    if text_of(member) == "into":  # Glide's and Picasso's argument is the view
        call = parent if parent.type == "method_invocation" else parent.parent
        receiver = children(call)[-1]
    elif receiver == member or text_of(receiver) in ("it", "this"):
        receiver = _scope_receiver(member)
    if ids := _ID.findall(text_of(receiver).encode()):
        return [ids[-1].decode()]
    return re.findall(r"\w+", text_of(receiver))[-1:]


def _scope_receiver(node: Node) -> Node | None:
    """Returns the `view` of a `view.apply { }` or `with(view) { }` around a node."""
    for block in (it for it in ancestors(node) if it.type == "annotated_lambda"):
        head = children(block.parent)[0]
        if text_of(head).startswith("with("):
            return children(head)[-1]
        if text_of(head).endswith((".apply", ".run", ".let", ".also")):
            return children(head)[0]
    return None


def _plain(name: str) -> str:
    return name.replace("_", "").lower()

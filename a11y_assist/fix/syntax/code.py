"""What the three languages have in common: calls with arguments, conditions, and names in scope."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar, NamedTuple, TypeVar

from tree_sitter import Language, Node, Parser

from a11y_assist.fix.patch import Edit, SourceFile

CONTENT = "{}"
"""The name given to the argument that follows a call: Kotlin's trailing lambda, or JSX's children."""
REST = "..."
"""The name given to a spread argument, and to the parameter that gathers all other arguments."""

_PATH = re.compile(r"[A-Za-z_]\w*(\.[A-Za-z_]\w*)*")
_PLAIN_STRING = re.compile(r"""(["'`])((?:(?!\1)[^\\$])*)\1""")


class Expression(NamedTuple):
    nodes: tuple[Node, ...]
    """Usually one. Dart's grammar leaves `a.b()` as a run of siblings."""
    text: str

    @property
    def start(self) -> int:
        return self.nodes[0].start_byte

    @property
    def end(self) -> int:
        return self.nodes[-1].end_byte

    @property
    def type(self) -> str:
        return self.nodes[0].type if len(self.nodes) == 1 else ""

    @property
    def compact(self) -> str:
        """Its text on one line, without the spaces and the trailing commas that a formatter adds."""
        return "".join(self.text.split()).replace(",)", ")")

    @property
    def path(self) -> list[str]:
        """The names in `a.b.c`. Empty for any other expression."""
        return self.compact.split(".") if _PATH.fullmatch(self.compact) else []

    @property
    def literal(self) -> str | None:
        match = _PLAIN_STRING.fullmatch(self.text)
        return match[2] if match else None

    @property
    def is_empty(self) -> bool:
        """Whether it says nothing as a label."""
        return self.text in ("null", "undefined") or (self.literal is not None and not self.literal.strip())


class Parameter(NamedTuple):
    name: str
    position: int | None = None
    has_default: bool = False
    """It has a default other than null."""


class Argument(NamedTuple):
    name: str
    """Empty for a positional one."""
    value: Expression
    node: Node


@dataclass(frozen=True, eq=False)
class Call:
    """A call of a function or a constructor, or a JSX element."""

    name: str
    whole: Expression
    arguments: Sequence[Argument]
    opening: int
    """The offset after the opening bracket or, where there is none, after the name."""

    @property
    def node(self) -> Node:
        return self.whole.nodes[-1]

    def argument(self, *wanted: str | Parameter | None) -> Argument | None:
        """Returns the first of these that is given, by name or by position."""
        positional = [argument for argument in self.arguments if not argument.name]
        for parameter in (Parameter(it) if isinstance(it, str) else it for it in wanted if it):
            if named := next((argument for argument in self.arguments if argument.name == parameter.name), None):
                return named
            if parameter.position is not None and parameter.position < len(positional):
                return positional[parameter.position]
        return None


class Binding(NamedTuple):
    """A name that is in scope."""

    name: str
    declaration: Node
    value: Expression | None = None
    """For a constant, what it was set to."""
    parameter: Parameter | None = None
    owner: str = ""
    """For a parameter, the name by which its function or class is called."""


class Import(NamedTuple):
    source: str
    node: Node
    names: tuple[str, ...] = ()
    """The names that it brings in, where it lists them."""


class CodeFile(SourceFile, ABC):
    """A parsed file. Only the calls that are asked for are built, as walking a whole tree in Python is slow."""

    LANGUAGE: ClassVar[Language]
    ASSIGN: ClassVar[str]
    """What stands between an argument's name and its value."""
    TEMPLATE_QUOTE: ClassVar[str] = ""
    """The quotation mark of a string with expressions in it, where that is not the usual one."""
    FUNCTIONS: ClassVar[frozenset[str]]
    """The node types of anonymous functions."""
    CONDITIONALS: ClassVar[frozenset[str]]
    LOOPS: ClassVar[frozenset[str]]

    def __init__(self, path: Path, data: bytes) -> None:
        self.root = self._parse(data)
        is_utf8 = data.decode(errors="replace").encode() == data
        super().__init__(path, data, editable=is_utf8 and not self.root.has_error)
        self._calls: dict[int, Call | None] = {}
        self._bindings: dict[int, list[Binding]] = {}

    def parses_with(self, edits: Iterable[Edit]) -> bool:
        return not self._parse(self.edited(set(edits))).has_error

    def _parse(self, data: bytes) -> Node:
        return Parser(self.LANGUAGE).parse(self._readable(data)).root_node

    def _readable(self, data: bytes) -> bytes:
        """Returns what to give the parser: the same bytes at the same offsets, less what its grammar cannot read."""
        return data

    def expression(self, *nodes: Node) -> Expression:
        return Expression(nodes, self.between(nodes[0].start_byte, nodes[-1].end_byte))

    def between(self, start: int, end: int) -> str:
        return self.data[start:end].decode(errors="replace")

    def identifiers(self, pattern: re.Pattern[bytes], within: Node | Expression | None = None) -> Iterator[Node]:
        """Yields the identifiers that a pattern finds. Comments and strings hold none."""
        span = self.expression(within) if isinstance(within, Node) else within
        for match in pattern.finditer(self.data, *((span.start, span.end) if span else ())):
            node = self.root.named_descendant_for_byte_range(*match.span())
            if node and "identifier" in node.type:
                yield node

    def calls(self, pattern: re.Pattern[bytes], within: Node | None = None) -> list[Call]:
        """Returns the calls that have a matching identifier as their name, or as a modifier or an attribute."""
        found = (self._call_with(node) for node in self.identifiers(pattern, within))
        return list(dict.fromkeys(filter(None, found)))

    def call_at(self, span: tuple[int, int]) -> Call:
        """Returns the call whose `node` has a byte range."""
        inmost = self.root.descendant_for_byte_range(*span) or self.root
        return next(filter(None, map(self._call, (inmost, *ancestors(inmost)))))

    def as_call(self, expression: Expression) -> Call | None:
        call = self._call(expression.nodes[-1])
        return call if call and call.whole.start == expression.start else None

    def enclosing(self, node: Node) -> Iterator[Call]:
        """Yields the calls that a node is an argument of, from the inside out."""
        return filter(None, map(self._call, ancestors(node)))

    def binding(self, name: str, at: Node) -> Binding | None:
        for scope in ancestors(at):
            if scope.id not in self._bindings:
                self._bindings[scope.id] = list(self._declared_in(scope))
            for binding in reversed(self._bindings[scope.id]):
                hoisted = binding.parameter or scope.parent is None or scope.type == "class_body"
                if binding.name == name and (hoisted or binding.declaration.end_byte <= at.start_byte):
                    return binding
        return None

    def parameter(self, expression: Expression) -> Binding | None:
        """Returns the parameter of a named function or class that an expression is, if it is one."""
        path = expression.path
        binding = self.binding(path[0], expression.nodes[0]) if len(path) == 1 else None
        return binding if binding and binding.owner else None

    def set_argument(self, call: Call, parameter: Parameter, value: str) -> Edit:
        """Gives a call an argument, laid out like its others."""
        if present := call.argument(parameter):
            return Edit(present.value.start, present.value.end, value.encode())
        text = self.spell_argument(parameter.name, value).encode()
        last = next((it for it in reversed(call.arguments) if it.name != CONTENT), None)
        if not last:
            bracketed = self.data[call.opening - 1 : call.opening] == b"("
            return Edit(call.opening, call.opening, text if bracketed else b"(" + text + b")")
        start, end = last.node.byte_range
        # Before a named one, so that what ends the list stays as it is.
        if last.name:
            return Edit(start, start, text + b"," + self.gap_before(start))
        return Edit(end, end, b"," + self.gap_before(start) + text)

    def spell_argument(self, name: str, value: str) -> str:
        return f"{name}{self.ASSIGN}{value}"

    def add_import(self, statement: str) -> Edit:
        """Adds an import: in order if the file's are sorted, and else last."""
        text, nodes = statement.encode(), [it.node for it in self.imports]
        if not nodes:
            header = [node for node in self.root.children if node.type in ("package_header", "library_name")]
            if not header:
                at = self.root.children[0].start_byte
                return Edit(at, at, text + self.line_end)
            at = self.data.find(self.line_end, header[0].start_byte)
            return Edit(at, at, self.line_end * 2 + text)
        lines = [self.data[node.start_byte : node.end_byte].rstrip() for node in nodes]
        in_order = sum(map(bytes.__gt__, lines, lines[1:])) <= 1  # Kotlin puts `java` and aliases last
        if later := next((node for node, line in zip(nodes, lines, strict=True) if in_order and line > text), None):
            return Edit(later.start_byte, later.start_byte, text + self.line_end)
        at = self.data.find(self.line_end, nodes[-1].start_byte + len(lines[-1]))
        return Edit(at, at, self.line_end + text)

    def quoted(self, text: str) -> str:
        """Writes a string literal."""
        escaped = re.sub(rf"[\\${self.quote}]", r"\\\g<0>", " ".join(text.split()))
        return self.quote + escaped + self.quote

    @cached_property
    def quote(self) -> str:
        """The kind of quotation mark that its imports use."""
        return '"' if self.imports and '"' in self.expression(self.imports[0].node).text else "'"

    def joined(self, first: str, second: str) -> str:
        """Writes a string of two expressions, with a comma between them."""
        quote = self.TEMPLATE_QUOTE or self.quote
        plain = _PLAIN_STRING.fullmatch(first)
        head = plain[2] if plain and quote not in plain[2] else f"${{{first}}}"
        return f"{quote}{head}, ${{{second}}}{quote}"

    @cached_property
    def imports(self) -> list[Import]:
        return list(self._imports())

    @abstractmethod
    def parts(self, expression: Expression) -> list[Expression] | None:
        """Returns what is inside a block, a list or brackets. None for anything else."""

    @abstractmethod
    def branches(self, expression: Expression) -> list[Expression]:
        """Returns the values that a conditional expression chooses from."""

    @abstractmethod
    def condition(self, expression: Expression) -> Expression | None:
        """Returns the condition of a choice between two."""

    @abstractmethod
    def owner(self, node: Node) -> str:
        """Returns the name of the function or class that a node is in."""

    @abstractmethod
    def _imports(self) -> Iterator[Import]: ...

    @abstractmethod
    def _read_call(self, node: Node) -> Call | None: ...

    @abstractmethod
    def _declared_in(self, scope: Node) -> Iterator[Binding]: ...

    def _call_with(self, identifier: Node) -> Call | None:
        return next((call for call in self.enclosing(identifier) if call.name.rpartition(".")[2][:1].isupper()), None)

    def _call(self, node: Node) -> Call | None:
        if node.id not in self._calls:
            self._calls[node.id] = self._read_call(node)
        return self._calls[node.id]


File = TypeVar("File", bound=CodeFile)


def ancestors(node: Node) -> Iterator[Node]:
    parent = node.parent
    while parent:
        yield parent
        parent = parent.parent


def children(node: Node | None, *types: str) -> list[Node]:
    """Returns a node's named children without comments: all of them, or those of some types."""
    found: Iterable[Node] = node.named_children if node else ()
    return [child for child in found if (child.type in types if types else "comment" not in child.type)]


def descendants(node: Node, *types: str) -> Iterator[Node]:
    for child in node.named_children:
        yield from [child] if child.type in types else descendants(child, *types)


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""

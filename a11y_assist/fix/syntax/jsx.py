"""JavaScript and TypeScript with JSX. An element is read as a call, and its attributes as arguments."""

import re
from collections.abc import Iterator

import tree_sitter_typescript
from tree_sitter import Language, Node

from a11y_assist.fix.patch import Edit
from a11y_assist.fix.syntax.code import (
    CONTENT,
    REST,
    Argument,
    Binding,
    Call,
    CodeFile,
    Expression,
    Import,
    Parameter,
    ancestors,
    children,
    descendants,
    text_of,
)

_FUNCTIONS = frozenset({"arrow_function", "function_expression", "function_declaration", "method_definition"})
_NAMES = ("identifier", "shorthand_property_identifier_pattern")
_BARE_TEXT = re.compile(r"""(["'])([^"'\\&{}<>]*)\1""")


class JsxFile(CodeFile):
    LANGUAGE = Language(tree_sitter_typescript.language_tsx())
    ASSIGN = "="
    TEMPLATE_QUOTE = "`"
    FUNCTIONS = _FUNCTIONS
    CONDITIONALS = frozenset({"ternary_expression", "binary_expression", "if_statement"})
    LOOPS = frozenset({"for_in_statement"})

    def chain(self, identifier: Node) -> Expression:
        """Returns the whole of the `a.b(c)` that an identifier is a step of."""
        node = identifier
        while node.parent and node.parent.type in ("member_expression", "call_expression"):
            node = node.parent
        return self.expression(node)

    def import_of(self, name: str) -> Import | None:
        return next((it for it in self.imports if name in it.names), None)

    def component_body(self, node: Node) -> Node | None:
        """Returns the block of the function component that a node is in, where a hook may be called."""
        functions = (it for it in ancestors(node) if it.type in _FUNCTIONS and self._name_of(it)[:1].isupper())
        body = next((it.child_by_field_name("body") for it in functions), None)
        return body if body and body.type == "statement_block" else None

    def largest_object(self) -> dict[str, object]:
        """Returns the plain strings of the file's largest object literal, nested as they are there."""

        def read(node: Node | None) -> dict[str, object]:
            pairs = ((text_of(children(it)[0]).strip("'\""), children(it)[-1]) for it in children(node, "pair"))
            return {key: read(it) if it.type == "object" else self.expression(it).literal for key, it in pairs}

        return read(max(descendants(self.root, "object"), key=lambda it: it.end_byte - it.start_byte, default=None))

    def parts(self, expression: Expression) -> list[Expression] | None:
        node = expression.nodes[0]
        if len(expression.nodes) > 1:
            inside = list(expression.nodes)
        elif node.type in ("jsx_expression", "parenthesized_expression"):
            inside = children(node)
        elif node.type == "jsx_element" and not children(children(node)[0]):  # a fragment
            inside = children(node)[1:-1]
        elif node.type == "arrow_function" or text_of(node.child_by_field_name("operator")) == "&&":
            inside = children(node)[-1:]
        else:
            return None
        return [self.expression(it) for it in inside if text_of(it).strip()]

    def branches(self, expression: Expression) -> list[Expression]:
        is_choice = expression.type == "ternary_expression"
        return [self.expression(it) for it in children(expression.nodes[0])[1:]] if is_choice else []

    def condition(self, expression: Expression) -> Expression | None:
        return self.expression(children(expression.nodes[0])[0]) if expression.type == "ternary_expression" else None

    def owner(self, node: Node) -> str:
        names = (self._name_of(it) for it in ancestors(node) if it.type in _FUNCTIONS or it.type == "class_declaration")
        return next((name for name in names if name[:1].isupper()), "")

    def parameter(self, expression: Expression) -> Binding | None:
        """Also reads `props.icon`."""
        path = expression.path
        whole = self.binding(path[0], expression.nodes[0]) if len(path) == 2 else None
        if whole and whole.owner and whole.parameter == Parameter(REST):
            return whole._replace(parameter=Parameter(path[1]))
        return super().parameter(expression)

    def set_argument(self, call: Call, parameter: Parameter, value: str) -> Edit:
        text = self.spell_argument(parameter.name, value).encode()
        if present := call.argument(parameter):
            return Edit(*present.node.byte_range, text)
        last = next((it.node for it in reversed(call.arguments) if it.name != CONTENT), None)
        if not last:
            return Edit(call.opening, call.opening, b" " + text)
        return Edit(last.end_byte, last.end_byte, self.gap_before(last.start_byte) + text)

    def spell_argument(self, name: str, value: str) -> str:
        if bare := _BARE_TEXT.fullmatch(value):
            quote = "'" if self.data.count(b"='") > self.data.count(b'="') else '"'
            return f"{name}={quote}{bare[2]}{quote}"
        return f"{name}={{{value}}}"

    def quoted(self, text: str) -> str:
        return super().quoted(text).replace("\\$", "$")

    def _imports(self) -> Iterator[Import]:
        for node in children(self.root, "import_statement"):
            clauses = children(node, "import_clause")
            parts = (it for clause in clauses for it in descendants(clause, "identifier", "import_specifier"))
            names = tuple(text_of((children(it) or [it])[-1]) for it in parts)
            yield Import(text_of(node.child_by_field_name("source")).strip("'\""), node, names)

    def _read_call(self, node: Node) -> Call | None:
        if node.type == "call_expression" and (brackets := node.child_by_field_name("arguments")):
            given = [Argument("", self.expression(it), it) for it in children(brackets)]
            return Call(text_of(children(node)[0]), self.expression(node), given, brackets.start_byte + 1)
        if node.type not in ("jsx_element", "jsx_self_closing_element"):
            return None
        tag = node.child_by_field_name("open_tag") or node
        if not (name := tag.child_by_field_name("name")):
            return None
        arguments = list(filter(None, map(self._attribute, children(tag, "jsx_attribute", "jsx_expression"))))
        if tag != node and (inside := children(node)[1:-1]):
            arguments.append(Argument(CONTENT, self.expression(*inside), inside[0]))
        return Call(
            text_of(name), self.expression(node), arguments, (children(tag, "type_arguments") or [name])[0].end_byte
        )

    def _attribute(self, node: Node) -> Argument | None:
        if node.type == "jsx_expression":
            spread = children(node, "spread_element")
            return Argument(REST, self.expression(children(spread[0])[0]), node) if spread else None
        name, value = children(node)[0], children(node)[-1]
        inside = children(value) if value.type == "jsx_expression" else []
        return Argument(text_of(name), self.expression(*inside[:1] or [value]), node)

    def _name_of(self, function: Node) -> str:
        """Names a function after itself, or after the constant that holds it, even through `memo(...)`."""
        node: Node | None = function
        while node and not node.child_by_field_name("name"):
            node = node.parent
            if node and node.type not in ("arguments", "call_expression", "variable_declarator"):
                return ""
        return text_of(node and node.child_by_field_name("name"))

    def _declared_in(self, scope: Node) -> Iterator[Binding]:
        if scope.type in _FUNCTIONS:
            owner = self._name_of(scope)
            for position, node in enumerate(children(scope.child_by_field_name("parameters")) or children(scope)[:1]):
                pattern = node.child_by_field_name("pattern") or node
                yield from self._pattern(pattern, node, owner if position == 0 and owner[:1].isupper() else "")
        for statement in children(scope, "lexical_declaration", "variable_declaration"):
            for declarator in children(statement, "variable_declarator"):
                name, value = children(declarator)[0], declarator.child_by_field_name("value")
                if name.type == "identifier":
                    constant = self.expression(value) if value and text_of(statement).startswith("const") else None
                    yield Binding(text_of(name), statement, constant)
                    continue
                is_props = text_of(value) == "props" and scope.parent and scope.parent.type in _FUNCTIONS
                for binding in self._pattern(name, statement, self.owner(scope) if is_props else ""):
                    yield binding if is_props else binding._replace(parameter=None)

    def _pattern(self, pattern: Node, declaration: Node, owner: str) -> Iterator[Binding]:
        if pattern.type == "identifier":
            yield Binding(text_of(pattern), declaration, None, Parameter(REST), owner)
        for part in children(pattern) if pattern.type in ("object_pattern", "array_pattern") else ():
            names = [part] if part.type in _NAMES else list(descendants(part, *_NAMES))
            default = part.child_by_field_name("right")
            for name in map(text_of, names[:1]):
                outer = REST if part.type == "rest_pattern" else text_of(part.child_by_field_name("key")) or name
                given = bool(default and not self.expression(default).is_empty)
                yield Binding(
                    name, declaration, None, Parameter(CONTENT if outer == "children" else outer, None, given), owner
                )

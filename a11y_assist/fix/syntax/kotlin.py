"""Kotlin."""

import re
from collections.abc import Iterator
from functools import cached_property

import tree_sitter_kotlin
from tree_sitter import Language, Node

from a11y_assist.fix.syntax.code import (
    CONTENT,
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

_BLOCKS = ("annotated_lambda", "lambda_literal", "block", "parenthesized_expression", "annotated_expression")
_NOT_DRAWN = ("lambda_parameters", "property_declaration", "annotation")
_ANNOTATED_TYPE = re.compile(rb"@Composable(?=\s*\((?!\)\s*fun\b))")


class KotlinFile(CodeFile):
    LANGUAGE = Language(tree_sitter_kotlin.language())
    ASSIGN = " = "
    FUNCTIONS = frozenset({"lambda_literal"})
    CONDITIONALS = frozenset({"if_expression", "when_expression"})
    LOOPS = frozenset({"for_statement"})

    @cached_property
    def quote(self) -> str:
        return '"'

    @cached_property
    def package(self) -> str:
        return "".join(text_of(it.named_children[0]) for it in children(self.root, "package_header"))

    def is_preview(self, node: Node) -> bool:
        functions = (it for it in ancestors(node) if it.type == "function_declaration")
        return any("Preview" in text_of(modifiers) for it in functions for modifiers in children(it, "modifiers"))

    def parts(self, expression: Expression) -> list[Expression] | None:
        if expression.type not in _BLOCKS:
            return None
        inside = children(expression.nodes[0])
        return [self.expression(it) for it in inside if it.type not in _NOT_DRAWN]

    def branches(self, expression: Expression) -> list[Expression]:
        node = expression.nodes[0]
        if expression.type == "when_expression":
            return [self.expression(children(entry)[-1]) for entry in children(node, "when_entry")]
        return [self.expression(it) for it in children(node)[1:]] if expression.type == "if_expression" else []

    def condition(self, expression: Expression) -> Expression | None:
        return self.expression(children(expression.nodes[0])[0]) if expression.type == "if_expression" else None

    def owner(self, node: Node) -> str:
        functions = (it for it in ancestors(node) if it.type == "function_declaration")
        return next((text_of(it.child_by_field_name("name")) for it in functions), "")

    def _readable(self, data: bytes) -> bytes:
        """The grammar takes the brackets of `@Composable (() -> Unit)?` for the annotation's arguments."""
        return _ANNOTATED_TYPE.sub(lambda match: b" " * len(match[0]), data)

    def _imports(self) -> Iterator[Import]:
        for node in children(self.root, "import"):
            source, *alias = map(text_of, children(node))
            wildcard = any(child.type == "*" for child in node.children)
            yield Import(source, node, () if wildcard else (alias[0] if alias else source.rpartition(".")[2],))

    def _read_call(self, node: Node) -> Call | None:
        """Reads `f(a) { b }`, which the grammar nests as a call of a call."""
        if node.type != "call_expression":
            return None
        parent = node.parent
        if parent and parent.type == node.type and children(parent)[0] == node and children(parent, _BLOCKS[0]):
            return None
        trailing, inner = children(node, "annotated_lambda"), node
        if trailing and children(node)[0].type == "call_expression":
            inner = children(node)[0]
        callee, brackets = children(inner)[0], children(inner, "value_arguments")
        arguments = [self._argument(it) for group in brackets for it in children(group, "value_argument")]
        arguments += (Argument(CONTENT, self.expression(it), it) for it in trailing)
        opening = brackets[0].start_byte + 1 if brackets else callee.end_byte
        return Call(text_of(callee), self.expression(node), arguments, opening)

    def _argument(self, node: Node) -> Argument:
        parts = children(node) or [node]
        named = any(child.type == "=" for child in node.children)
        return Argument(text_of(parts[0]) if named else "", self.expression(parts[-1]), node)

    def _declared_in(self, scope: Node) -> Iterator[Binding]:
        if scope.type == "function_declaration":
            yield from self._parameters(scope)
        for node in children(scope, "lambda_parameters", "variable_declaration"):
            names = descendants(node, "identifier") if node.type == "lambda_parameters" else children(node)[:1]
            yield from (Binding(text_of(name), node) for name in names if scope.type != "property_declaration")
        for node in children(scope, "property_declaration"):
            yield from self._property(node)

    def _property(self, node: Node) -> Iterator[Binding]:
        constant = {"val", "="} <= {child.type for child in node.children}
        for variable in children(node, "variable_declaration"):
            value = self.expression(children(node)[-1]) if constant else None
            yield Binding(text_of(children(variable)[0]), node, value)

    def _parameters(self, function: Node) -> Iterator[Binding]:
        owner = text_of(function.child_by_field_name("name"))
        nodes = [it for group in children(function, "function_value_parameters") for it in children(group, "parameter")]
        for position, node in enumerate(nodes):
            name, after = text_of(children(node)[0]), node.next_sibling
            default = after.next_named_sibling if after and after.type == "=" else None
            parameter = Parameter(name, position, bool(default and not self.expression(default).is_empty))
            yield Binding(name, node, None, parameter, owner)

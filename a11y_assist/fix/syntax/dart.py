"""Dart. Its grammar leaves `a.b(c)` as a run of siblings: an identifier, then a selector for each step."""

from collections.abc import Iterable, Iterator

import tree_sitter_dart
from tree_sitter import Language, Node

from a11y_assist.fix.patch import Edit
from a11y_assist.fix.syntax.code import (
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

_STEPS = ("selector", "cascade_section")
_CONSTRUCTIONS = ("const_object_expression", "new_expression")
_CONSTANT_EXPRESSIONS = ("const_object_expression", "list_literal", "set_or_map_literal")
_CONSTRUCTORS = ("constructor_signature", "constant_constructor_signature")


class DartFile(CodeFile):
    LANGUAGE = Language(tree_sitter_dart.language())
    ASSIGN = ": "
    FUNCTIONS = frozenset({"function_expression"})
    CONDITIONALS = frozenset({"conditional_expression", "switch_expression", "if_element", "if_statement"})
    LOOPS = frozenset({"for_element", "for_statement"})

    @property
    def is_part(self) -> bool:
        """Whether it is part of another file's library, and so can have no imports."""
        return bool(children(self.root, "part_of_directive"))

    def chain(self, identifier: Node) -> Expression:
        """Returns the whole of the `a.b(c).d` that an identifier is a step of."""
        step = next((it for it in list(ancestors(identifier))[:2] if it.type == "selector"), identifier)
        return next(run for run in self._runs(children(step.parent)) if step in run.nodes)

    def without_const(self, call: Call) -> list[Edit] | None:
        """Removes each `const` that forbids a call an argument that is not constant. None in a constant's value."""
        keywords = [it for node in (call.node, *ancestors(call.node)) for it in children(node, "const_builtin")]
        if any(it.parent and it.parent.type not in _CONSTANT_EXPRESSIONS for it in keywords):
            return None
        return [Edit(it.start_byte, (it.next_sibling or it).start_byte, b"") for it in keywords]

    def parts(self, expression: Expression) -> list[Expression] | None:
        inside = children(expression.nodes[0])
        if expression.type == "if_element":
            return self._runs(inside)[1:]
        if expression.type in ("parenthesized_expression", "list_literal"):
            return self._runs(it for it in inside if it.type not in ("const_builtin", "type_arguments"))
        return None

    def branches(self, expression: Expression) -> list[Expression]:
        node = expression.nodes[0]
        if expression.type == "switch_expression":
            return [self._runs(children(case))[-1] for case in children(node, "switch_expression_case")]
        return self._runs(children(node))[1:] if expression.type == "conditional_expression" else []

    def condition(self, expression: Expression) -> Expression | None:
        return self._runs(children(expression.nodes[0]))[0] if expression.type == "conditional_expression" else None

    def owner(self, node: Node) -> str:
        classes = (it for it in ancestors(node) if it.type == "class_definition")
        return next((text_of(it.child_by_field_name("name")) for it in classes), "")

    def parameter(self, expression: Expression) -> Binding | None:
        """Also follows `widget.icon` from a State to its widget's constructor."""
        path = expression.text.removesuffix("!").split(".")
        if len(path) == 2 and path[0] == "widget":
            state = next((it for it in ancestors(expression.nodes[0]) if it.type == "class_definition"), None)
            names = [
                text_of(it) for base in children(state, "superclass") for it in descendants(base, "type_identifier")
            ]
            widgets = (it for it in children(self.root, "class_definition") if self.owner(it.children[0]) in names)
            fields = (it for widget in widgets for it in self._declared_in(children(widget)[-1]))
            return next((it for it in fields if it.name == path[1] and it.owner), None)
        return super().parameter(expression._replace(text=".".join(path)))

    def _runs(self, nodes: Iterable[Node]) -> list[Expression]:
        runs: list[list[Node]] = []
        for node in nodes:
            if not runs or node.type not in _STEPS:
                runs.append([])
            runs[-1].append(node)
        return [self.expression(*run) for run in runs]

    def _imports(self) -> Iterator[Import]:
        for node in children(self.root, "import_or_export"):
            if children(node, "library_import"):
                yield Import(text_of(next(descendants(node, "uri"), None)).strip("'\""), node)

    def _call_with(self, identifier: Node) -> Call | None:
        parent = identifier.parent
        if parent and parent.type in _CONSTRUCTIONS:
            return self._call(parent)
        return next(filter(None, map(self._call, self.chain(identifier).nodes)), None)

    def _read_call(self, node: Node) -> Call | None:
        if node.type in _CONSTRUCTIONS:
            whole, brackets = self.expression(node), children(node, "arguments")
            name = ".".join(map(text_of, children(node, "type_identifier", "identifier")))
        elif node.type == "selector" and (part := children(node, "argument_part")):
            run = [node]
            while run[0].type in _STEPS and (before := run[0].prev_named_sibling):
                run.insert(0, before)
            whole, brackets = self.expression(*run), children(part[0], "arguments")
            name = "".join(self.between(whole.start, node.start_byte).split())
        else:
            return None
        if not brackets:
            return None
        arguments = filter(None, map(self._argument, children(brackets[0])))
        return Call(name, whole, list(arguments), brackets[0].start_byte + 1)

    def _argument(self, node: Node) -> Argument | None:
        label = children(node, "label")
        value = [it for it in children(node) if it.type != "label"]
        return (
            Argument(text_of(label[0]).rstrip(": ") if label else "", self.expression(*value), node) if value else None
        )

    def _declared_in(self, scope: Node) -> Iterator[Binding]:
        if scope.type == "function_expression":
            yield from self._parameters(scope.child_by_field_name("parameters"), "")
        elif scope.type == "function_body" and (signature := scope.prev_named_sibling):
            function = next(descendants(signature, "function_signature"), signature)
            name = text_of(function.child_by_field_name("name"))
            # A State's methods have a context; its fields' initial values and its static methods do not.
            bases = children(scope.parent and scope.parent.parent, "superclass")
            in_state = any(text_of(it).endswith("State") for base in bases for it in children(base, "type_identifier"))
            if in_state and not text_of(signature).startswith("static"):
                yield Binding("context", signature)
            for group in children(function, "formal_parameter_list"):
                yield from self._parameters(group, "" if name == "build" else name)
        elif scope.type == "class_body":
            yield from self._members(scope)
        for parts in children(scope, "for_loop_parts"):
            yield Binding(text_of(parts.child_by_field_name("name")), parts)
        for statement in children(scope, "local_variable_declaration"):
            for node in children(statement, "initialized_variable_definition"):
                value = node.children_by_field_name("value")
                constant = value and children(node, "final_builtin", "const_builtin")
                name = text_of(node.child_by_field_name("name"))
                yield Binding(name, statement, self.expression(*value) if constant else None)

    def _members(self, body: Node) -> Iterator[Binding]:
        owner = self.owner(body)
        for declaration in children(body, "declaration", "method_signature"):
            for constructor in children(declaration, *_CONSTRUCTORS):
                if len(children(constructor, "identifier")) == 1:
                    for group in children(constructor, "formal_parameter_list"):
                        yield from (it for it in self._parameters(group, owner) if "this." in text_of(it.declaration))

    def _parameters(self, group: Node | None, owner: str) -> Iterator[Binding]:
        for position, node in enumerate(descendants(group, "formal_parameter") if group else ()):
            names = [text_of(it) for it in descendants(node, "identifier")]
            after = node.next_sibling
            default = after.next_named_sibling if after and after.type == "=" else None
            named = text_of(node.parent).startswith("{")
            given = bool(default and not self.expression(default).is_empty)
            for name in names[-1:]:
                yield Binding(name, node, None, Parameter(name, None if named else position, given), owner)

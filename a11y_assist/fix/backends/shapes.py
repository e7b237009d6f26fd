"""The shape of an icon's expression: its source text, with a hole for each icon that a condition can choose.

Filling the holes with labels gives an expression that follows the icon: `if (playing) "Pause" else "Play"`.
"""

import re
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath

from a11y_assist.fix.sites import Icon
from a11y_assist.fix.syntax.code import CodeFile, Expression, File

Shape = tuple[str | Icon, ...]

_FLAG = re.compile(r"(!?)\s*[\w.?!]*?(\w+?)(?:\.value)?(?:\(\))?")


def shape_of(file: File, value: Expression, picture: Callable[[File, Expression], Path | None]) -> Shape:
    """Reads the value that is given as an icon. One that is data gives an icon with no name."""
    if len(parts := file.parts(value) or []) == 1:
        return shape_of(file, parts[0], picture)
    if branches := file.branches(value):
        return choice(file, value, branches, [shape_of(file, branch, picture) for branch in branches])
    if call := file.as_call(value):  # painterResource(R.drawable.close), require("./close.png")
        is_loader = re.search(r"resource|require|asset|painter", call.name, re.IGNORECASE) and call.arguments
        return shape_of(file, call.arguments[0].value, picture) if is_loader else (Icon(),)
    if value.literal:
        return (Icon(PurePosixPath(value.literal).name.partition(".")[0], picture(file, value)),)
    path = value.path
    binding = file.binding(path[0], value.nodes[0]) if path else None
    if binding and binding.value and len(path) == 1 and binding.value.end <= value.start:
        return shape_of(file, binding.value, picture)
    imported = len(path) == 1 and any(path[0] in it.names for it in file.imports)
    is_constant = path and not binding and (imported or any(name[0].isupper() for name in path))
    return (Icon(path[-1], picture(file, value)) if is_constant else Icon(),)


def choice(file: CodeFile, whole: Expression, branches: Sequence[Expression], shapes: Sequence[Shape]) -> Shape:
    """Returns a conditional expression with each branch replaced by its shape."""
    condition = file.condition(whole)
    flag = _FLAG.fullmatch(condition.text) if condition and [len(shape) for shape in shapes] == [1, 1] else None
    pieces: list[str | Icon] = []
    at = whole.start
    for number, (branch, shape) in enumerate(zip(branches, shapes, strict=True)):
        if flag and isinstance(icon := shape[0], Icon):
            shape = (icon._replace(condition=flag[2], when=(number == 0) != bool(flag[1])),)
        nested = len(shape) > 1 and number < len(branches) - 1
        pieces += file.between(at, branch.start), *(("(", *shape, ")") if nested else shape)
        at = branch.end
    return (*pieces, file.between(at, whole.end))


def icons_in(shape: Shape) -> list[Icon]:
    return [piece for piece in shape if isinstance(piece, Icon)]


def spelled(shape: Shape, labels: Sequence[str]) -> str:
    """Fills each hole with the code of a label."""
    rest = iter(labels)
    return "".join(next(rest) if isinstance(piece, Icon) else piece for piece in shape)

"""The baseline on disk: JSON, sorted, with one line a fault so that a diff shows what changed."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from a11y_assist.errors import BadInput
from a11y_assist.gate.appearance import LOOK
from a11y_assist.gate.known import Fault, KnownScreen
from a11y_assist.gate.text_file import read_text
from a11y_assist.identity import Layout, Spot
from a11y_assist.storage import require_format, write_atomically

BASELINE_FORMAT = 1

_Kind = TypeVar("_Kind")


def read_baseline(path: Path) -> list[KnownScreen]:
    if not path.exists():
        raise BadInput(f"The baseline {path} does not exist. Add --update-baseline to write it.")
    advice = "Restore it from version control, or delete it and run with --update-baseline."
    try:
        stored = _typed(json.loads(read_text(path)), dict)
        if "schema" in stored:
            raise BadInput(f"{path} is a report, not a baseline. Write one with --baseline FILE --update-baseline.")
        require_format(stored.get("format"), BASELINE_FORMAT, path)
        return [_screen(screen) for screen in _typed(stored["screens"], list)]
    except json.JSONDecodeError as error:
        raise BadInput(f"{path} is not valid JSON at line {error.lineno} (a merge conflict?). {advice}") from error
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not a baseline, or is damaged. {advice}") from error


def write_baseline(path: Path, screens: Iterable[KnownScreen]) -> None:
    blocks = ",\n".join(sorted(map(_screen_block, screens)))
    text = f'{{\n"format": {BASELINE_FORMAT},\n"screens": [\n{blocks}\n]\n}}\n'
    write_atomically(path, text.encode(errors="backslashreplace"))


def _screen(stored: Any) -> KnownScreen:
    frame, content = (
        frozenset(_typed(name, str) for name in _typed(stored[part], list)) for part in ("frame", "content")
    )
    layout = Layout(frame, content, _typed(stored["title"], str))
    return KnownScreen(_typed(stored["package"], str), layout, list(map(_fault, _typed(stored["faults"], list))))


def _fault(stored: Any) -> Fault:
    rule, look = _typed(stored["rule"], str), _typed(stored.get("look", ""), str)
    if look and not LOOK.fullmatch(look):
        raise ValueError(look)
    at = None
    if "at" in stored:
        x, y = stored["at"]
        at = _typed(x, int), _typed(y, int)
    slot, inside = _typed(stored.get("slot", 0), int), stored.get("in")
    return Fault(rule, Spot(_typed(stored["element"], str), slot, int(inside == "row"), bool(inside), at, look))


def _typed(value: object, kind: type[_Kind]) -> _Kind:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value


def _screen_block(screen: KnownScreen) -> str:
    layout = screen.layout
    faults = ",".join(sorted(f"\n      {_fault_line(fault)}" for fault in screen.faults))
    return (
        f'  {{\n    "package": {_json(screen.package)},\n    "title": {_json(layout.title)},\n'
        f'    "frame": {_json(sorted(layout.frame))},\n    "content": {_json(sorted(layout.content))},\n'
        f'    "faults": [{faults}\n    ]\n  }}'
    )


def _fault_line(fault: Fault) -> str:
    spot = fault.spot
    inside = "row" if spot.row else "scroller" if spot.scrolls else ""
    details = {"in": inside, "slot": spot.slot, "at": spot.at, "look": spot.look}
    return _json(
        {"rule": fault.rule, "element": spot.element} | {key: value for key, value in details.items() if value}
    )


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)

"""The baseline on disk: JSON, sorted, with one line an entry so that a diff shows what changed."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from a11y_assist.baseline.matching import Entry, KnownScreen
from a11y_assist.errors import BadInput
from a11y_assist.identity.icon_hash import ICON_HASH
from a11y_assist.identity.locators import Locator
from a11y_assist.identity.screens import Signature
from a11y_assist.storage import read_text, require_format, write_atomically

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
    signature = Signature(frame, content, _typed(stored["title"], str))
    return KnownScreen(_typed(stored["package"], str), signature, list(map(_entry, _typed(stored["faults"], list))))


def _entry(stored: Any) -> Entry:
    rule, icon_hash = _typed(stored["rule"], str), _typed(stored.get("look", ""), str)
    if icon_hash and not ICON_HASH.fullmatch(icon_hash):
        raise ValueError(icon_hash)
    at = None
    if "at" in stored:
        x, y = stored["at"]
        at = _typed(x, int), _typed(y, int)
    slot, inside = _typed(stored.get("slot", 0), int), stored.get("in")
    return Entry(rule, Locator(_typed(stored["element"], str), slot, int(inside == "row"), bool(inside), at, icon_hash))


def _typed(value: object, kind: type[_Kind]) -> _Kind:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value


def _screen_block(screen: KnownScreen) -> str:
    signature = screen.signature
    entries = ",".join(sorted(f"\n      {_entry_line(entry)}" for entry in screen.entries))
    return (
        f'  {{\n    "package": {_json(screen.package)},\n    "title": {_json(signature.title)},\n'
        f'    "frame": {_json(sorted(signature.frame))},\n    "content": {_json(sorted(signature.content))},\n'
        f'    "faults": [{entries}\n    ]\n  }}'
    )


def _entry_line(entry: Entry) -> str:
    locator = entry.locator
    inside = "row" if locator.row else "scroller" if locator.scrolls else ""
    details = {"in": inside, "slot": locator.slot, "at": locator.at, "look": locator.icon_hash}
    return _json(
        {"rule": entry.rule, "element": locator.element} | {key: value for key, value in details.items() if value}
    )


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)

"""The baseline on disk: JSON, sorted, with one line an entry so that a diff shows what changed."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from a11y_assist.baseline.grades import Grade
from a11y_assist.baseline.matching import Entry
from a11y_assist.baseline.screens import KnownScreen
from a11y_assist.errors import BadInput
from a11y_assist.identity.icon_hash import ICON_HASH
from a11y_assist.identity.locators import UNNAMED, Locator, without_numbers
from a11y_assist.identity.peers import Peer, rule_set, short_hash
from a11y_assist.identity.screens import Signature
from a11y_assist.results import Severity
from a11y_assist.rules import RULES
from a11y_assist.storage import read_text, require_format, write_atomically

BASELINE_FORMAT = 2
MAX_BASELINE_BYTES = 512 * 2**20
_MEASURES = Grade._fields[1:]

_Kind = TypeVar("_Kind")


def read_baseline(path: Path) -> list[KnownScreen]:
    if not path.exists():
        raise BadInput(f"The baseline {path} does not exist. Add --update-baseline to write it.")
    advice = "Restore it from version control, or delete it and run with --update-baseline."
    try:
        stored = _typed(json.loads(read_text(path, MAX_BASELINE_BYTES)), dict)
        if "schema" in stored:
            raise BadInput(f"{path} is a report, not a baseline. Write one with --baseline FILE --update-baseline.")
        require_format(stored.get("format"), BASELINE_FORMAT, path)
        screens = [_typed(screen, dict) for screen in _typed(stored["screens"], list)]
        return list(map(_screen, map(_from_format_1, screens) if stored["format"] == 1 else screens))
    except json.JSONDecodeError as error:
        raise BadInput(f"{path} is not valid JSON at line {error.lineno} (a merge conflict?). {advice}") from error
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        raise BadInput(f"{path} is not a baseline, or is damaged. {advice}") from error


def write_baseline(path: Path, screens: Iterable[KnownScreen]) -> None:
    blocks = ",\n".join(sorted(map(_screen_block, screens)))
    text = f'{{\n"format": {BASELINE_FORMAT},\n"screens": [\n{blocks}\n]\n}}\n'
    write_atomically(path, text.encode(errors="backslashreplace"))


def _from_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    """Migrates a screen. Format 1 has no grades or labels, and only a title to tell a screen without ids by.

    It does not say that there was a screenshot, but a finding that needs one does.
    """
    rules = (RULES.get(_typed(fault, dict)["rule"]) for fault in _typed(stored["faults"], list))
    stored = {**stored, "screenshot": any(rule and rule.needs_screenshot for rule in rules)}
    if all(name.startswith(UNNAMED) for name in _strings(stored["frame"]) | _strings(stored["content"])):
        return {**stored, "heading": without_numbers(_typed(stored["title"], str))}
    return stored


def _screen(stored: dict[str, Any]) -> KnownScreen:
    title, heading = _typed(stored["title"], str), _typed(stored.get("heading", ""), str)
    words = _strings(stored.get("words", [short_hash(heading)] if heading else []))
    signature = Signature(_strings(stored["frame"]), _strings(stored["content"]), title, heading, words)
    entries = {_entry(_typed(fault, dict)): _grade(fault) for fault in _typed(stored["faults"], list)}
    elements = _typed(stored.get("elements", {}), dict).items()
    peers = {name: tuple(_peer(_typed(peer, dict)) for peer in _typed(group, list)) for name, group in elements}
    optional, pictured = (_typed(stored.get(name, False), bool) for name in ("optional", "screenshot"))
    return KnownScreen(_typed(stored["package"], str), signature, entries, peers, optional, pictured)


def _strings(stored: object) -> frozenset[str]:
    return frozenset(_typed(name, str) for name in _typed(stored, list))


def _grade(stored: dict[str, Any]) -> Grade:
    measures = (float(stored[name]) if name in stored else None for name in _MEASURES)
    return Grade(Severity(stored["severity"]) if "severity" in stored else None, *measures)


def _peer(stored: dict[str, Any]) -> Peer:
    x, y = stored["at"]
    row, words = _typed(stored.get("row", ""), str), _typed(stored.get("label", ""), str)
    label = _typed(stored["hash"], str) if "hash" in stored else short_hash(words)
    errors, unseen = (rule_set(*_strings(stored.get(name, []))) for name in ("errors", "unseen"))
    return Peer((_typed(x, int), _typed(y, int)), row, label, words, errors, unseen)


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
    about = {"package": screen.package, "title": signature.title}
    flags = {"optional": screen.optional, "screenshot": screen.pictured}
    extra = flags | {"heading": signature.heading, "words": sorted(signature.words)}
    names = {"frame": sorted(signature.frame), "content": sorted(signature.content)}
    lines = [f"    {_json(key)}: {_json(value)}," for key, value in (about | _given(extra) | names).items()]
    entries = ",".join(sorted(f"\n      {_entry_line(*entry)}" for entry in screen.entries.items()))
    peers = ",".join(
        f"\n      {_json(name)}: {_json(list(map(_peer_fields, group)))}"
        for name, group in sorted(screen.peers.items())
    )
    return "\n".join(("  {", *lines, f'    "faults": [{entries}\n    ],', f'    "elements": {{{peers}\n    }}', "  }"))


def _entry_line(entry: Entry, grade: Grade) -> str:
    locator = entry.locator
    inside = "row" if locator.row else "scroller" if locator.scrolls else ""
    details = {"in": inside, "slot": locator.slot, "at": locator.at, "look": locator.icon_hash}
    grades = {name: value for name, value in grade._asdict().items() if value is not None}
    return _json({"rule": entry.rule, "element": locator.element} | _given(details) | grades)


def _peer_fields(peer: Peer) -> dict[str, object]:
    label = {"label": peer.words, "hash": "" if peer.label == short_hash(peer.words) else peer.label}
    return _given(
        label | {"row": peer.row, "at": peer.at, "errors": sorted(peer.errors), "unseen": sorted(peer.unseen)}
    )


def _given(fields: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value}


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)

"""SARIF 2.1.0, for code scanning."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from a11y_assist.outputs.problems import RANKS
from a11y_assist.outputs.summary import ReportOptions, Summary
from a11y_assist.outputs.terminal import printable, printable_json
from a11y_assist.outputs.wording import counted, finding_sentence, in_rows
from a11y_assist.results import Finding, ScreenResult, Severity
from a11y_assist.rules.rule import Rule
from a11y_assist.version import __version__

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"}
# GitHub shows 5,000 results and 100 locations of each, and refuses an upload that has far more.
_MOST_RESULTS = 5_000
_MOST_LOCATIONS = 100
_MOST_ROWS = 5

Occurrences = Sequence[tuple[Finding, ScreenResult]]


def render(results: Iterable[ScreenResult], options: ReportOptions) -> Iterator[str]:
    summary = Summary(results)
    unreadable = [
        {"level": "error", "message": _message(screen.error), "locations": [_location(Path(screen.source), 1)]}
        for screen in summary.screens
        if screen.error
    ]
    distinct, notes = _distinct(summary.screens), [*summary.gaps, *summary.changed_labels]
    if exploration := options.exploration:
        notes += [exploration.headline, *exploration.sentences(), *summary.paths]
    if left_out := len(distinct[_MOST_RESULTS:]):
        notes.append(f"Left out, past the {_MOST_RESULTS:,} that are shown: the {counted(left_out, 'mildest result')}.")
    invocation = {
        "executionSuccessful": summary.tally.complete,
        "toolExecutionNotifications": unreadable + [{"level": "note", "message": _message(gap)} for gap in notes],
    }
    rules = list(map(_rule, summary.rules.values()))
    run = {
        "tool": {"driver": {"name": "a11y-assist", "version": __version__, "rules": rules}},
        "invocations": [invocation],
        "results": [_result(occurrences, options) for occurrences in distinct[:_MOST_RESULTS]],
        "properties": {
            "screens": summary.tally.inspected,
            "hiddenFindings": summary.tally.hidden,
            "resultsLeftOut": left_out,
        },
    }
    yield printable_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}) + "\n"


def _rule(rule: Rule) -> dict[str, Any]:
    advice = f"In Views: {rule.fix_views}\n\nIn Compose: {rule.fix_compose}"
    return {
        "id": rule.id,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": rule.details},
        "help": {"text": advice, "markdown": advice},
        "helpUri": rule.wcag_url,
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
        "properties": {"tags": ["accessibility", f"wcag-{rule.wcag}"]},
    }


def _distinct(screens: Iterable[ScreenResult]) -> list[Occurrences]:
    """Gathers the occurrences that share a fingerprint, and puts the worst first."""
    found: dict[object, list[tuple[Finding, ScreenResult]]] = defaultdict(list)
    for screen in screens:
        for finding in screen.findings:
            found[finding.fingerprint or object()].append((finding, screen))

    def rank(occurrence: tuple[Finding, ScreenResult]) -> int:
        return RANKS[occurrence[0].severity]

    return sorted((sorted(each, key=rank) for each in found.values()), key=lambda each: rank(each[0]))


def _result(occurrences: Occurrences, options: ReportOptions) -> dict[str, Any]:
    """Builds a result that points at the element's source where that is known, and else at the capture."""
    finding, screen = occurrences[0]
    captures = dict.fromkeys((Path(shown.source), 1) for _, shown in occurrences)
    first, *others = [*options.locate(finding.resource_id), *captures][:_MOST_LOCATIONS]
    # GitHub tells alerts apart by the second key alone, and would otherwise fill it in from the capture's first line.
    keys = ("a11yAssist/v1", "primaryLocationLineHash") if finding.fingerprint else ()
    rows = in_rows((it.row_text for it, _ in occurrences if it.row_text != finding.row_text), _MOST_ROWS)
    return {
        "ruleId": finding.rule,
        "level": _LEVELS[finding.severity],
        "message": _message(finding_sentence(finding) + (f" Also {rows}." if rows else "")),
        "locations": [_location(*first)],
        "relatedLocations": [{"id": number, **_location(*occurrence)} for number, occurrence in enumerate(others, 1)],
        "partialFingerprints": dict.fromkeys(keys, finding.fingerprint),
        "occurrenceCount": len(occurrences),
        "properties": {"screen": screen.source, "bounds": list(finding.bounds), "evidence": dict(finding.evidence)},
    }


def _location(path: Path, line: int) -> dict[str, Any]:
    """Builds a location. Code scanning wants paths relative to the repository, which is where CI runs."""
    if path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": {"startLine": line}}}


def _message(text: str) -> dict[str, str]:
    """Escapes a message: even in plain text, SARIF reads `[words](target)` as a link and `{0}` as a placeholder."""
    text = re.sub(r"[{}]", r"\g<0>\g<0>", printable(text))
    return {"text": re.sub(r"[\\\[\]]", r"\\\g<0>", text) if "](" in text else text}

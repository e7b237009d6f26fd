"""SARIF 2.1.0, for code scanning."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from a11y_assist.outputs.summary import ReportOptions, Summary
from a11y_assist.outputs.terminal import printable
from a11y_assist.outputs.wording import finding_sentence
from a11y_assist.results import Finding, ScreenResult, Severity
from a11y_assist.rules import RULES
from a11y_assist.rules.rule import Rule
from a11y_assist.version import __version__

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note"}


def render(results: Iterable[ScreenResult], options: ReportOptions) -> Iterator[str]:
    summary = Summary(results)
    unreadable = [
        {"level": "error", "message": _message(screen.error), "locations": [_location(Path(screen.source), 1)]}
        for screen in summary.screens
        if screen.error
    ]
    invocation = {
        "executionSuccessful": summary.tally.complete,
        "toolExecutionNotifications": unreadable
        + [{"level": "note", "message": _message(gap)} for gap in summary.gaps],
    }
    run = {
        "tool": {"driver": {"name": "a11y-assist", "version": __version__, "rules": list(map(_rule, RULES.values()))}},
        "invocations": [invocation],
        "results": [_result(finding, screen, options) for screen in summary.screens for finding in screen.findings],
        "properties": {"screens": summary.tally.inspected, "hiddenFindings": summary.tally.hidden},
    }
    yield json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}) + "\n"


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


def _result(finding: Finding, screen: ScreenResult, options: ReportOptions) -> dict[str, Any]:
    """Builds a result that points at the element's source where that is known, and else at the capture."""
    first, *others = [*options.locate(finding.resource_id), (Path(screen.source), 1)]
    return {
        "ruleId": finding.rule,
        "level": _LEVELS[finding.severity],
        "message": _message(finding_sentence(finding)),
        "locations": [_location(*first)],
        "relatedLocations": [{"id": number, **_location(*occurrence)} for number, occurrence in enumerate(others, 1)],
        "partialFingerprints": {"a11yAssist/v1": finding.fingerprint} if finding.fingerprint else {},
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

"""JSON for programs, as `report.schema.json` describes it."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from a11y_assist.outputs.summary import ReportOptions
from a11y_assist.outputs.terminal import printable_json
from a11y_assist.results import ChangedLabel, Control, Finding, ScreenResult, Skipped, Suggestion

SCHEMA = 1


def render(results: Iterable[ScreenResult], options: ReportOptions) -> Iterator[str]:
    """Yields one screen a line, each as it arrives, so that memory does not grow with the screens."""
    explored = f'"exploration": {printable_json(options.exploration.as_json())},\n' if options.exploration else ""
    separator = f'{{"schema": {SCHEMA}, {explored}"screens": [\n'
    closing = f"{separator}]}}\n"
    for result in results:
        yield separator + printable_json(screen_object(result))
        separator, closing = ",\n", "\n]}\n"
    yield closing


def screen_object(result: ScreenResult) -> dict[str, Any]:
    return {
        "source": result.source,
        "package": result.package,
        "title": result.title,
        "size": list(result.size),
        **asdict(result.state),
        "dpi": result.dpi,
        "standard": result.standard.value if result.audited and not result.error else None,
        "error": result.error,
        "inspectable": result.inspectable,
        "audited": result.audited,
        "blind": result.blind and list(result.blind),
        **({"steps": list(result.steps), "setting": result.setting} if result.steps else {}),
        "notes": list(result.notes),
        "elements": [_element(control) for control in result.elements],
        "findings": [_finding(finding) for finding in result.findings],
        "hidden": [_finding(finding) | {"hidden_by": finding.hidden_by} for finding in result.hidden],
        "skipped": [_skipped(skipped) for skipped in result.skipped],
        "changed_labels": [_changed_label(change) for change in result.changed_labels],
    }


def _element(control: Control) -> dict[str, Any]:
    return {
        "bounds": list(control.bounds),
        "label": control.label,
        **suggestion_fields(control.suggestion),
        "row_text": control.row_text,
        "speech": control.speech,
        "speech_as_is": control.speech_as_is,
        "usage_hint": control.usage_hint,
        "role": control.role,
        "resource_id": control.resource_id,
        "class": control.class_name,
        "from_pixels": control.from_pixels,
    }


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "rule": finding.rule,
        "severity": finding.severity.value,
        "bounds": list(finding.bounds),
        "message": finding.message,
        "label": finding.label,
        **suggestion_fields(finding.suggestion),
        "row_text": finding.row_text,
        "remedy": finding.remedy and finding.remedy.value,
        "evidence": dict(finding.evidence),
        "resource_id": finding.resource_id,
        "class": finding.class_name,
        "fingerprint": finding.fingerprint,
        "group": finding.group,
    }


def suggestion_fields(suggestion: Suggestion | None) -> dict[str, Any]:
    return {
        "suggestion": suggestion and suggestion.text,
        "confidence": suggestion and round(suggestion.confidence, 4),
        "icon": suggestion and (suggestion.icon or None),
        "origin": suggestion and suggestion.origin.value,
        "meaning": suggestion and suggestion.meaning,
        "language": suggestion and suggestion.language,
        "alternatives": list(suggestion.alternatives) if suggestion else [],
        "basis": list(suggestion.basis) if suggestion else [],
    }


def _changed_label(change: ChangedLabel) -> dict[str, Any]:
    view = {"bounds": list(change.bounds), "resource_id": change.resource_id, "class": change.class_name}
    return view | {"before": change.before, "label": change.label}


def _skipped(skipped: Skipped) -> dict[str, Any]:
    return {
        "rule": skipped.rule,
        "bounds": skipped.bounds and list(skipped.bounds),
        "reason": skipped.reason,
        "code": skipped.code.name.lower(),
    }

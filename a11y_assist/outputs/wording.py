"""Phrases that several formats share."""

from collections.abc import Iterable

from a11y_assist.results import CONFIDENT, WHOLE_SCREEN, ChangedLabel, Control, Finding, Match, Origin, Suggestion
from a11y_assist.screen import Box

NOT_INSPECTABLE = "Not inspectable: a screen reader finds nothing of the app to stop on."
NOT_AUDITED = "Not checked: no capture of the app shows it."
_LONGEST_LABEL = 40


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def hidden_remark(count: int) -> str:
    return f"{counted(count, 'finding')} hidden by the baseline or the configuration."


def about_screen(source: str, message: str) -> str:
    return message if source in message else f"{source}: {message}"


def bounds_text(box: Box) -> str:
    """Formats bounds as a dump writes them, so that they can be searched for."""
    return "[{},{}][{},{}]".format(*box)


def quoted(label: str) -> str:
    """Quotes a label, and cuts a long one short."""
    return f'"{label[: _LONGEST_LABEL - 1]}…"' if len(label) > _LONGEST_LABEL else f'"{label}"'


def with_detail(text: str, detail: str) -> str:
    return f"{text} ({detail})" if detail else text


def in_rows(row_texts: Iterable[str | None], most: int) -> str:
    """Names the rows that repeat a control, each once. Empty if there are none."""
    rows = [f'"{text}"' for text in dict.fromkeys(row_texts) if text]
    others = " and others" if len(rows) > most else ""
    return f"in the rows {', '.join(rows[:most])}{others}" if rows else ""


def element_name(element: Finding | Control | Match) -> str:
    """Names a view for a developer: `ImageButton #share`, `Button "Buy"` or `View at [0,0][9,9]`."""
    if isinstance(element, Finding) and element.locator.element == WHOLE_SCREEN:
        return "Screen"
    view = _view_name(element)
    if element.label:
        return f"{view} {quoted(element.label)}"
    return view if element.resource_id else f"{view} at {bounds_text(element.bounds)}"


def _view_name(element: Finding | Control | Match | ChangedLabel) -> str:
    view = element.class_name.rpartition(".")[2] or "View"
    return f"{view} #{element.resource_id.rpartition(':id/')[2]}" if element.resource_id else view


def change_sentence(change: ChangedLabel) -> str:
    return f'{_view_name(change)} was "{change.before}" and is now "{change.label}".'


def provenance(suggestion: Suggestion) -> str:
    if suggestion.origin is Origin.TEAM:
        return "your team's label"
    if suggestion.origin is Origin.TWIN:
        return "as on a matching control"
    return f"{'' if suggestion.confidence >= CONFIDENT else 'a guess, '}{min(suggestion.confidence, 0.99):.0%} sure"


def suggestion_sentence(finding: Finding) -> str:
    label = finding.offered_label
    return f'Suggested label: "{label.text}" ({provenance(label)}).' if label else ""


def basis_sentence(suggestion: Suggestion) -> str:
    return f"It rests on the {' and the '.join(suggestion.basis)}." if suggestion.basis else ""


def finding_sentence(finding: Finding) -> str:
    row = f' in the row "{finding.row_text}"' if finding.row_text else ""
    return f"{element_name(finding)}{row}: {finding.message} {suggestion_sentence(finding)}".rstrip()

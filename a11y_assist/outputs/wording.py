"""Phrases that several formats share."""

from typing import TYPE_CHECKING

from a11y_assist.results import CONFIDENT, WHOLE_SCREEN, ChangedLabel, Control, Finding, Origin, Suggestion
from a11y_assist.screen import Box

if TYPE_CHECKING:
    from a11y_assist.results import Match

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


def element_name(element: "Finding | Control | Match") -> str:
    """Names a view for a developer: `ImageButton #share`, `Button "Buy"` or `View at [0,0][9,9]`."""
    if isinstance(element, Finding) and element.locator.element == WHOLE_SCREEN:
        return "Screen"
    parts = [element.class_name.rpartition(".")[2] or "View"]
    if element.resource_id:
        parts.append("#" + element.resource_id.rpartition(":id/")[2])
    if label := element.label:
        parts.append(f'"{label[: _LONGEST_LABEL - 1]}…"' if len(label) > _LONGEST_LABEL else f'"{label}"')
    return " ".join(parts if len(parts) > 1 else [*parts, "at", bounds_text(element.bounds)])


def change_sentence(change: ChangedLabel) -> str:
    view = change.class_name.rpartition(".")[2] or "View"
    name = f"{view} #{change.resource_id.rpartition(':id/')[2]}" if change.resource_id else view
    return f'{name} was "{change.before}" and is now "{change.label}".'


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

"""Tells the developer what a fix did and what is left to do, in words or as JSON."""

import os
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from a11y_assist.fix.objections import is_reviewed
from a11y_assist.fix.plan import Outcome, Plan
from a11y_assist.fix.reasons import Reason
from a11y_assist.fix.sites import Site
from a11y_assist.outputs.json_report import SCHEMA
from a11y_assist.outputs.terminal import printable_json
from a11y_assist.outputs.wording import counted, element_name, provenance

_MOST_LINES = 5
_MOST_LOCALES = 12
_CONFIRM = "confirm a label with `a11y-assist review`"
_LABELLED = Reason.LABELLED, Reason.LABELLED_IN_CODE

EXPLANATIONS = {
    Reason.NOT_REVIEWED: "no one has reviewed its label",
    Reason.LABELLED: "the source gives it a label already",
    Reason.LABELLED_IN_CODE: "code gives it a label",
    Reason.NEEDS_NO_LABEL: "it should be merged with its row or taken out of focus, not labelled",
    Reason.DECORATION: "the source marks it as decoration, though a screen reader stops on it",
    Reason.NO_SUGGESTION: "it has no suggestion; give it a label with `a11y-assist review`",
    Reason.WEAK_GUESS: f"the guess is weak; {_CONFIRM}",
    Reason.PICTURE_FROM_CODE: f"code sets its picture, so it may have states or show data; {_CONFIRM}",
    Reason.MAY_GET_TEXT: f"a description would hide any text that it is given later; {_CONFIRM}",
    Reason.HAS_STATES: 'its icon has states, so its label must change with them, or name both: "Play or pause"',
    Reason.ROW_DATA: "its label comes from data on the screen, such as its row's text",
    Reason.SEVERAL_MEANINGS: "it has several meanings: the captures show it with different pictures or labels",
    Reason.NOT_DECLARED: "no declaration here fits it, so it may be made in code or by a library",
    Reason.SEVERAL_SITES: "several declarations fit it equally well",
    Reason.NO_ATTRIBUTE: "its tag, such as an <include>, cannot be given a label",
    Reason.NO_PARAMETER: "the app's own component has no parameter for a label; add one, and pass it on",
    Reason.OTHER_LANGUAGE: "it is not in the language of the project's strings; reword it with `a11y-assist review`",
    Reason.NO_STRING_ACCESS: "the project's way to look up a string is not in scope there, or is not one that is known",
    Reason.STRINGS_UNREADABLE: "a file of the project's strings cannot be read",
    Reason.NOT_EDITABLE: "its file does not parse, or is in an encoding that a patch cannot edit",
    Reason.READ_ONLY: "its file, or the file for its string, is read-only",
    Reason.OUTSIDE: "its file, or the file for its string, is a link that leads out of SOURCE_DIR",
}


def account(plan: Plan, *, written: bool) -> Iterator[str]:
    def having(*reasons: Reason | None) -> list[Outcome]:
        return [outcome for outcome in plan.outcomes if outcome.reason in reasons]

    patched, held, done = having(None), having(Reason.NOT_REVIEWED), having(*_LABELLED)
    if patched:
        yield f"{'Labelled' if written else 'The patch labels'} {counted(len(patched), 'control')}:"
        yield from (f"  {outcome.source_lines[0]}: {_with_label(outcome)}" for outcome in patched)
    yield from _translations(plan)
    if left := having(*set(Reason) - {Reason.NOT_REVIEWED, *_LABELLED}):
        yield f"Left to a developer, {counted(len(left), 'control')}:"
        for outcome in left:
            yield from _manual_fix(outcome)
    if held:
        yield f"Not written, as no one has reviewed them (run `a11y-assist review`, or add --all), {len(held)}:"
        yield from (f"  {outcome.source_lines[0]}: {_with_label(outcome)}" for outcome in held)
    if done:
        yield f"Already labelled in the source: {', '.join(dict.fromkeys(map(_name, done)))}."
    if not patched:
        yield "Nothing was changed." if plan.outcomes else "Nothing to fix: no control was found that lacks a name."
    elif not written:
        guesses = not all(is_reviewed(outcome.labels) for outcome in patched)
        yield f"Nothing was changed. --write applies the reviewed labels{', and --all the guesses too' * guesses}."


def account_as_json(plan: Plan, root: Path) -> str:
    translations = [
        {"file": _relative(it.path, root), "translated": it.translated, "untranslated": it.untranslated}
        for it in plan.translations
    ]
    sites = [_site_object(outcome, root) for outcome in plan.outcomes]
    return printable_json({"schema": SCHEMA, "sites": sites, "translations": translations})


def site_name(site: Site) -> str:
    """Names a site for a developer: `ImageButton #share` or `IconButton (Delete)`."""
    icons = " or ".join(filter(None, (icon.name for icon in site.icons)))
    return f"{site.kind} #{site.id}" if site.id else f"{site.kind} ({icons})" if icons else site.kind


def _site_object(outcome: Outcome, root: Path) -> dict[str, Any]:
    labels = [
        {
            "label": label and (entry.text if entry else label.text),
            "confidence": label.confidence if label else 0.0,
            "string": entry.key if label and entry and not entry.is_new else None,
        }
        for label, entry in zip_longest(outcome.labels, outcome.entries)
    ]
    place = outcome.source_lines[0] if outcome.source_lines else None
    return {
        "file": place and _relative(place.path, root),
        "line": place and place.line,
        **labels[0],
        "confidence": min(label.confidence if label else 0.0 for label in outcome.labels),
        "patched": outcome.reason is None,
        "reason": outcome.reason,
        "control": _name(outcome),
        "branches": labels if len(labels) > 1 else [],
        "code": [snippet._asdict() for snippet in outcome.code],
    }


def _relative(path: Path, root: Path) -> str:
    return Path(os.path.relpath(path, root)).as_posix()


def _translations(plan: Plan) -> Iterator[str]:
    if filled := [str(it.path) for it in plan.translations if it.translated]:
        yield f"Machine-translated, for a translator to check, in {counted(len(filled), 'file')}:"
        yield from (f"  {path}" for path in filled)
    if lacking := [it for it in plan.translations if it.untranslated]:
        yield "Translations now needed:"
        yield from (f"  {it.path}: {', '.join(it.untranslated)}" for it in lacking[:_MOST_LOCALES])
        if len(lacking) > _MOST_LOCALES:
            yield f"  And in {counted(len(lacking) - _MOST_LOCALES, 'more file')}, which --format json lists."


def _name(outcome: Outcome) -> str:
    if outcome.site and (outcome.site.id or not outcome.finding or outcome.site.icons[0].name):
        return site_name(outcome.site)
    return element_name(outcome.finding) if outcome.finding else ""


def _with_label(outcome: Outcome) -> str:
    labels = [label for label in outcome.labels if label and label.hedged]
    if len(labels) < len(outcome.labels):
        return _name(outcome)
    if outcome.reason is None and not outcome.entries:
        return f"{_name(outcome)}: named by the text beside it"
    texts = dict.fromkeys(f'"{it.text}"' for it in outcome.entries or labels)
    return f"{_name(outcome)}: {' or '.join(texts)} ({provenance(min(labels, key=lambda it: it.confidence))})"


def _manual_fix(outcome: Outcome) -> Iterator[str]:
    assert outcome.reason
    lines = outcome.source_lines
    yield f"  {_with_label(outcome)}"
    yield f"    Why: {EXPLANATIONS[outcome.reason]}."
    yield from (f"    At: {source_line}" for source_line in lines[:_MOST_LINES])
    if len(lines) > _MOST_LINES:
        yield f"    And in {counted(len(lines) - _MOST_LINES, 'more place')}."
    if not lines:
        yield f"    On: {outcome.capture}"
    for where, code in outcome.code:
        title = "Add" if lines and where == str(lines[0]) else f"In {Path(where).name}"
        first, *rest = code.splitlines()
        yield from [f"    {title}:", *(f"      {row}" for row in (first, *rest))] if rest else [f"    {title}: {first}"]

"""Tells the developer what a fix did, and what is left to do."""

from collections.abc import Iterator

from a11y_assist.fix.occurrences import Occurrences
from a11y_assist.fix.plan import ManualFix, Plan
from a11y_assist.fix.xml_file import string_element, string_name
from a11y_assist.outputs.wording import counted, element_name, provenance

_MOST_LINES = 5


def account(plan: Plan, *, written: bool) -> Iterator[str]:
    if plan.patched:
        yield f"{'Labelled' if written else 'The patch labels'} {counted(len(plan.patched), 'control')}:"
        yield from (f"  {_with_label(control)}" for control in plan.patched)
    if plan.untranslated:
        yield "Translations now needed:"
        yield from (f"  {folder}: {', '.join(names)}" for folder, names in plan.untranslated.items())
    if plan.manual_fixes:
        yield f"Left to a developer, {counted(len(plan.manual_fixes), 'control')}:"
        for manual_fix in plan.manual_fixes:
            yield from _manual_fix(manual_fix)
    if plan.held:
        yield f"Not written, as no one has reviewed them (run `a11y-assist review`, or add --all), {len(plan.held)}:"
        yield from (f"  {_with_label(control)}" for control in plan.held)
    if plan.done:
        yield f"Already labelled in the source: {', '.join(element_name(control.first) for control in plan.done)}."
    if not plan.patched:
        found = plan.manual_fixes or plan.held or plan.done
        yield "Nothing was changed." if found else "Nothing to fix: no control on these screens lacks a name."
    elif not written:
        guesses = not all(control.reviewed for control in plan.patched)
        yield f"Nothing was changed. --write applies the reviewed labels{', and --all the guesses too' * guesses}."


def _with_label(control: Occurrences) -> str:
    label = control.label
    given = f': "{label.text}" ({provenance(label)})' if label and label.hedged else ""
    return element_name(control.first) + given


def _manual_fix(manual_fix: ManualFix) -> Iterator[str]:
    label = manual_fix.control.label
    yield f"  {_with_label(manual_fix.control)}"
    yield f"    Why: {manual_fix.objection.explanation}."
    yield from (f"    At: {source_line}" for source_line in manual_fix.source_lines[:_MOST_LINES])
    if len(manual_fix.source_lines) > _MOST_LINES:
        yield f"    And in {counted(len(manual_fix.source_lines) - _MOST_LINES, 'more place')}."
    if not manual_fix.source_lines:
        yield f"    On: {manual_fix.control.source}"
    yield f"    Add: {manual_fix.snippet}"
    if (
        label
        and label.hedged
        and (name := string_name(label.text, manual_fix.control.forms[0].id)) in manual_fix.snippet
    ):
        yield f"    With: {string_element(name, label.text)}"

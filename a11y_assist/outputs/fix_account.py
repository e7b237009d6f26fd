"""Tells the developer what a fix did, and what is left to do."""

from collections.abc import Iterator

from a11y_assist.fix.android_text import string_element, string_name
from a11y_assist.fix.plan import Chore, Plan
from a11y_assist.fix.sightings import Sighted
from a11y_assist.outputs.wording import counted, element_name, provenance

_MOST_PLACES = 5


def account(plan: Plan, *, written: bool) -> Iterator[str]:
    if plan.patched:
        yield f"{'Labelled' if written else 'The patch labels'} {counted(len(plan.patched), 'control')}:"
        yield from (f"  {_with_label(control)}" for control in plan.patched)
    if plan.untranslated:
        yield "Translations now needed:"
        yield from (f"  {folder}: {', '.join(names)}" for folder, names in plan.untranslated.items())
    if plan.chores:
        yield f"Left to a developer, {counted(len(plan.chores), 'control')}:"
        for chore in plan.chores:
            yield from _chore(chore)
    if plan.held:
        yield f"Not written, as no one has reviewed them (run `a11y-assist review`, or add --all), {len(plan.held)}:"
        yield from (f"  {_with_label(control)}" for control in plan.held)
    if plan.done:
        yield f"Already labelled in the source: {', '.join(element_name(control.first) for control in plan.done)}."
    if not plan.patched:
        found = plan.chores or plan.held or plan.done
        yield "Nothing was changed." if found else "Nothing to fix: no control on these screens lacks a name."
    elif not written:
        guesses = not all(control.reviewed for control in plan.patched)
        yield f"Nothing was changed. --write applies the reviewed labels{', and --all the guesses too' * guesses}."


def _with_label(control: Sighted) -> str:
    label = control.label
    given = f': "{label.text}" ({provenance(label)})' if label and label.hedged else ""
    return element_name(control.first) + given


def _chore(chore: Chore) -> Iterator[str]:
    label = chore.control.label
    yield f"  {_with_label(chore.control)}"
    yield f"    Why: {chore.reason}."
    yield from (f"    At: {place}" for place in chore.places[:_MOST_PLACES])
    if len(chore.places) > _MOST_PLACES:
        yield f"    And in {counted(len(chore.places) - _MOST_PLACES, 'more place')}."
    if not chore.places:
        yield f"    On: {chore.control.source}"
    yield f"    Add: {chore.snippet}"
    if label and label.hedged and (name := string_name(label.text, chore.control.forms[0].id)) in chore.snippet:
        yield f"    With: {string_element(name, label.text)}"

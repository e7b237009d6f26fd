"""Decides, for each nameless control, between a patch and a note to the developer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from a11y_assist.fix.index import Declaration, SourceIndex, SourceLine
from a11y_assist.fix.objections import Objection, Reason, objections
from a11y_assist.fix.occurrences import Occurrences, group_occurrences
from a11y_assist.fix.patch import Patch
from a11y_assist.fix.resources import Resources, is_labelled, target_of
from a11y_assist.fix.snippets import compose_snippet, views_snippet
from a11y_assist.fix.strings import Strings
from a11y_assist.identity.locators import UNNAMED
from a11y_assist.results import ScreenResult
from a11y_assist.screen import Widget


@dataclass(frozen=True)
class ManualFix:
    """A control that a developer has to label."""

    control: Occurrences
    objection: Objection
    source_lines: Sequence[SourceLine]
    snippet: str


@dataclass
class Plan:
    patch: Patch = field(default_factory=Patch)
    patched: list[Occurrences] = field(default_factory=list)
    held: list[Occurrences] = field(default_factory=list)
    """Confident guesses that were left out for want of a review."""
    done: list[Occurrences] = field(default_factory=list)
    """Already labelled in the source."""
    manual_fixes: list[ManualFix] = field(default_factory=list)
    untranslated: dict[Path, list[str]] = field(default_factory=dict)


def plan_fix(index: SourceIndex, results: Sequence[ScreenResult], *, with_guesses: bool) -> Plan:
    plan, resources = Plan(), Resources(index)
    strings = Strings(resources, plan.patch)
    controls = _of_this_app(group_occurrences(results), {result.package for result in results}, index)
    captions: set[object] = set()
    for control in controls:
        declared = index.declarations(control.first.resource_id)
        is_field = control.widget is Widget.FIELD
        open_ones = [declaration for declaration in declared if not is_labelled(declaration, is_field, resources)]
        if not declared or control.first.resource_id.startswith("android:"):
            plan.manual_fixes.append(_undeclared(control, index))
        elif not open_ones:
            plan.done.append(control)
        elif objection := next(objections(control, declared, open_ones, resources), None):
            source_lines = [declaration.source_line for declaration in open_ones]
            plan.manual_fixes.append(
                ManualFix(
                    control,
                    objection,
                    source_lines,
                    views_snippet(control, objection.reason, in_menu=open_ones[0].in_menu),
                )
            )
        elif control.reviewed or with_guesses:
            for declaration in open_ones:
                _label(control, declaration, resources, strings, plan.patch, captions)
            plan.patched.append(control)
        else:
            plan.held.append(control)
    plan.untranslated = strings.untranslated()
    return plan


def _of_this_app(controls: list[Occurrences], packages: set[str], index: SourceIndex) -> list[Occurrences]:
    """Drops the controls of other apps that a recording strayed into, as their ids mean other things."""
    ours = {package for package in packages if any(f"{package}.".startswith(f"{name}.") for name in index.packages)}
    return [control for control in controls if control.package in ours or not ours]


def _label(
    control: Occurrences,
    declaration: Declaration,
    resources: Resources,
    strings: Strings,
    patch: Patch,
    used: set[object],
) -> None:
    text, element = control.suggestions[0].text, declaration.tag.id
    target = target_of(declaration, control.widget is Widget.FIELD, text, resources)
    if target in used:  # a caption can name only one field
        target = target._replace(tag=declaration.tag, attribute="hint")
    used.add(target)
    value = f"@+id/{element}" if target.attribute == "labelFor" else strings.reference(text, element, declaration.file)
    patch.set_attribute(declaration.file, target.tag, target.attribute, value)


def _undeclared(control: Occurrences, index: SourceIndex) -> ManualFix:
    resource_id = control.first.resource_id
    if resource_id.startswith("android:"):
        reason = "its id is the platform's, which many views share"
    elif ":id/" in resource_id:
        reason = "no layout or menu here has its id, so it is made in code or by a library"
    else:
        reason = "it has no id"
    anchor = control.first.locator.element.partition(UNNAMED)[0]
    around = [] if resource_id else index.declarations(f":id/{anchor}")
    source_lines = index.locate(resource_id) or [declaration.source_line for declaration in around]
    in_compose = any(declaration.tag.name.endswith("ComposeView") for declaration in around)
    # Compose reports test tags as bare ids, and most of its controls as plain views.
    like_compose = bool(resource_id) or not index.files or (control.widget is Widget.VIEW and not around)
    if ":id/" not in resource_id and (in_compose or like_compose):
        return ManualFix(
            control, Objection(Reason.COMPOSE, "it seems to be made in Compose"), source_lines, compose_snippet(control)
        )
    if around:
        reason += f"; it is inside #{anchor}"
    return ManualFix(
        control,
        Objection(Reason.NOT_DECLARED, reason),
        source_lines,
        views_snippet(control, Reason.NOT_DECLARED, in_code=bool(resource_id) and not source_lines),
    )

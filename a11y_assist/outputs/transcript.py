"""A screen's stops in order, as a screen reader would say them."""

from collections.abc import Iterator

from a11y_assist.outputs.terminal import Line, Span, line
from a11y_assist.outputs.wording import NOT_INSPECTABLE, element_name, provenance
from a11y_assist.results import CONFIDENT, Control, ScreenResult


def transcript(result: ScreenResult) -> Iterator[Line]:
    yield line((result.title or result.package or "Screen", "bold"), (f"  {result.source}", "dim"))
    if result.error:
        yield line((f"Unreadable: {result.error}", "red"), margin=("  ", ""))
    elif not result.inspectable:
        yield line((NOT_INSPECTABLE, "yellow"), margin=("  ", ""))
    for note in result.notes:
        yield line((note, "yellow"), margin=("  ", ""))
    for number, control in enumerate(result.elements, 1):
        yield line(*_said(control), margin=(f"{number:>4}  ", "dim"))


def _said(control: Control) -> tuple[Span, ...]:
    if control.from_pixels:
        return (control.speech, "italic"), ("  (a screen reader does not reach it)", "dim")
    if control.label:
        return ((control.speech, ""),)
    guess = control.suggestion
    if guess and guess.hedged:
        colour = "bold cyan" if guess.confidence >= CONFIDENT else "cyan"
        return (control.speech, colour), (f"  ({provenance(guess)}; {element_name(control)})", "dim")
    return (control.speech, "red"), (f"  ({element_name(control)})", "dim")

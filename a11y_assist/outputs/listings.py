"""Prints stops for `describe`, matches for `find` and an icon for `review`."""

import io
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from PIL import Image, ImageChops, ImageOps
from rich.color import Color
from rich.console import Console
from rich.style import Style
from rich.text import Text

from a11y_assist.find.search import SURE
from a11y_assist.outputs.json_report import SCHEMA, suggestion_fields
from a11y_assist.outputs.terminal import Line, Span, line, printable_json, show
from a11y_assist.outputs.wording import NOT_INSPECTABLE, bounds_text, element_name, provenance
from a11y_assist.results import CONFIDENT, Control, Match, ScreenResult

_LARGEST = 48, 24
_FAINT = 24
_MARGIN = 4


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


def print_matches(matches: Sequence[Match], output_format: str, tapped: bool) -> None:
    if output_format == "json":
        print(
            printable_json({"schema": SCHEMA, "matches": [_match_object(match) for match in matches], "tapped": tapped})
        )
    else:
        show(_lines(matches, tapped))


def _match_object(match: Match) -> dict[str, Any]:
    return {
        "source": match.source,
        "bounds": list(match.bounds),
        "score": match.score,
        "label": match.label,
        **suggestion_fields(match.suggestion),
        "role": match.role,
        "resource_id": match.resource_id,
        "class": match.class_name,
        "tap_point": match.tap_point,
        "refusal": match.refusal,
    }


def _lines(matches: Sequence[Match], tapped: bool) -> Iterator[Line]:
    for match in matches:
        name, bounds = element_name(match), bounds_text(match.bounds)
        guess = match.suggestion and match.suggestion.hedged
        sure = match.score >= SURE
        yield line(
            (name, "bold" if sure else ""),
            (f"  {guess} (suggested)" if guess else "", "cyan"),
            (f"  {match.source}" if bounds in name else f"  {bounds}  {match.source}", "dim"),
            (f"  ({match.refusal})" if sure and match.refusal else "", "yellow"),
            margin=(f"{min(match.score, 0.99):>4.0%}  ", "green" if sure else "dim"),
        )
    if tapped and (point := matches[0].tap_point):
        yield line((f"Tapped at {point[0]},{point[1]}.", "green"))


def show_icon(png: bytes) -> None:
    """Shows nothing in a pipe, with NO_COLOR, or where there are too few colours."""
    console = Console()
    if not sys.stdout.isatty() or console.no_color or console.color_system not in ("256", "truecolor"):
        return
    if console.options.ascii_only:
        return
    icon = _without_padding(Image.open(io.BytesIO(png)).convert("RGB"))
    width, height = icon.size
    icon = ImageOps.contain(icon.resize((max(width, height // 12), max(height, width // 24))), _LARGEST)
    pixels, step = icon.tobytes(), 3 * icon.width
    for top in range(0, len(pixels) - step, 2 * step):
        row = Text("  ")
        for at in range(top, top + step, 3):
            upper, lower = (Color.from_rgb(*pixels[start : start + 3]) for start in (at, at + step))
            row.append("▀", Style(color=upper, bgcolor=lower))
        console.print(row, no_wrap=True, overflow="crop")


def _without_padding(icon: Image.Image) -> Image.Image:
    paper = icon.getpixel((0, 0))
    ink = ImageChops.difference(icon, Image.new("RGB", icon.size, paper)).convert("L")
    box = ink.point(lambda level: level > _FAINT).getbbox()
    return ImageOps.expand(icon.crop(box), _MARGIN, paper) if box else icon  # type: ignore[arg-type]

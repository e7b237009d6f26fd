"""What `find` prints."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from a11y_assist.find.matches import SURE, Match
from a11y_assist.outputs.json_report import SCHEMA, suggestion_fields
from a11y_assist.outputs.terminal import Line, line, show
from a11y_assist.outputs.wording import bounds_text, element_name


def print_matches(matches: Sequence[Match], output_format: str, tapped: bool) -> None:
    if output_format == "json":
        print(json.dumps({"schema": SCHEMA, "matches": [_match_object(match) for match in matches], "tapped": tapped}))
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

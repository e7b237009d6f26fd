"""Reads what `wm density` prints."""

import re


def parse_density(output: str) -> int | None:
    densities = re.findall(r"density: ([1-9]\d{1,3})\b", output)
    return int(densities[-1]) if densities else None  # an override comes last, and wins

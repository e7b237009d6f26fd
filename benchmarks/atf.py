"""Compares stops and findings with those of Google's Accessibility Test Framework (ATF) on the same captures.

    python benchmarks/atf.py FOLDER ATF.tsv --dpi 280

The table has a row for each ATF result: screen (the capture's name), check, level and bounds. `Focus` rows are ATF's
stops. Only nodes in the app's own windows and over 2 px each way count, matched by their bounds.

A dump does not say that a list's rows are important for accessibility. The table was made without knowing that, so it
has a stop for each part of a settings row, where a device gives one stop for the row.
"""

import argparse
import csv
import re
import time
from collections import Counter, defaultdict
from pathlib import Path

from a11y_assist.inference.prediction import Prediction
from a11y_assist.rules import RULES
from a11y_assist.rules.engine import check_screen
from a11y_assist.screen import Box
from a11y_assist.screen.focus import is_list_row
from a11y_assist.sources import find_captures

CHECKS = {
    "missing-label": "SpeakableTextPresentCheck",
    "small-target": "TouchTargetSizeCheck",
    "editable-description": "EditableContentDescCheck",
    "duplicate-bounds": "DuplicateClickableBoundsCheck",
    "text-contrast": "TextContrastCheck",
    "image-contrast": "ImageContrastCheck",
    "duplicate-label": "DuplicateSpeakableTextCheck",
    "redundant-description": "RedundantDescriptionCheck",
    "unknown-class": "ClassNameCheck",
}
COLUMNS = ("both", "only ours", "only ATF: we skip", "only ATF: we pass")
IN_A_ROW = "in a row"


def read_table(path: Path) -> dict[tuple[str, str], set[Box]]:
    results = defaultdict(set)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            results[row["screen"], row["check"]].add(Box(*map(int, re.findall(r"-?\d+", row["bounds"]))))
    return results


def compare(folder: Path, table: Path, dpi: int) -> tuple[dict[str, Counter[str]], float]:
    """The counts for each rule and for "stops", and the rules' time over the time to read the captures."""
    atf = read_table(table)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    reading = checking = 0.0
    for capture in find_captures(folder):
        start = time.process_time()
        screen = capture.load(dpi)
        stops = {stop.box for stop in screen.stops}
        read = time.process_time()
        findings, skipped = check_screen(screen, Prediction())
        reading, checking = reading + read - start, checking + time.process_time() - read
        name = Path(capture.source).stem
        counted = {node.box for node in screen.elements if min(node.box.width, node.box.height) > 2}
        rows = [stop.element for stop in screen.stops if is_list_row(stop.element) and not stop.element.actionable]
        in_rows = {node.box for row in rows for node in row.walk()}
        _tally(counts["stops"], stops & counted, atf[name, "Focus"] & counted, set())
        counts["stops"][IN_A_ROW] += len((atf[name, "Focus"] - stops) & counted & in_rows)
        for rule in RULES:
            ours = {finding.bounds for finding, _ in findings if finding.rule == rule}
            aside = {skip.bounds for skip in skipped if skip.rule == rule and skip.bounds}
            _tally(counts[rule], ours & counted, atf[name, CHECKS.get(rule, "")] & counted, aside)
    return counts, checking / reading


def _tally(counts: Counter[str], ours: set[Box], theirs: set[Box], aside: set[Box]) -> None:
    parts = ours & theirs, ours - theirs, (theirs - ours) & aside, theirs - ours - aside
    counts.update(dict(zip(COLUMNS, map(len, parts), strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("table", type=Path)
    parser.add_argument("--dpi", type=int, default=280)
    arguments = parser.parse_args()
    counts, cost = compare(arguments.folder, arguments.table, arguments.dpi)
    print(f"| check | {' | '.join(COLUMNS)} |\n|---|{'--:|' * len(COLUMNS)}")
    for name, row in counts.items():
        print(f"| {name} | {' | '.join(str(row[column]) for column in COLUMNS)} |")
    for name in ("stops", "missing-label"):
        both, _, skipped, passed = (counts[name][column] for column in COLUMNS)
        total = max(1, both + skipped + passed)
        print(f"\n{name}: of ATF's {total}, {(both + skipped) / total:.1%} found or skipped ({skipped / total:.1%})")
    print(f"\n{counts['stops'][IN_A_ROW]} of ATF's stops are parts of a settings row that we read as one stop.")
    print(f"\nThe rules take {cost:.2f} of the CPU time of reading the captures and finding their stops.")


if __name__ == "__main__":
    main()

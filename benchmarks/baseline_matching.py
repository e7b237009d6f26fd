"""How well a baseline knows its findings again: python benchmarks/baseline_matching.py FOLDER

Captures are named APP_NN.xml. Each is changed in several ways, and compared with the other captures of its app.
"""

import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import permutations
from pathlib import Path

from lxml import etree

from a11y_assist.baseline import Baseline
from a11y_assist.identity.screens import same_screen
from a11y_assist.pipeline import Pipeline, Settings
from a11y_assist.results import ScreenResult
from a11y_assist.sources import build_screen

DPI = 280
SCALE = 1.5

Node = etree._Element


def rescaled(root: Node) -> None:
    for node in root.iter("node"):
        box = [round(int(edge) * SCALE) for edge in node.get("bounds", "")[1:-1].replace("][", ",").split(",")]
        node.set("bounds", "[{},{}][{},{}]".format(*box))


def reworded(root: Node) -> None:
    for node in root.iter("node"):
        for name in ("text", "content-desc"):
            node.set(name, node.get(name, "")[::-1])


def scrolled_to(part: int) -> Callable[[Node], None]:
    """Keeps the first or the last two thirds of each scroller's rows."""

    def scroll(root: Node) -> None:
        for scroller in root.findall(".//node[@scrollable='true']"):
            if "Pager" in scroller.get("class", ""):
                continue
            rows = scroller[0] if len(scroller) == 1 and "ScrollView" in scroller.get("class", "") else scroller
            third = len(rows) // 3
            for row in rows[:third] if part else rows[len(rows) - third :]:
                rows.remove(row)

    return scroll


def audit(xml: bytes, change: Callable[[Node], None] | None = None) -> ScreenResult:
    root = etree.fromstring(xml)
    if change:
        change(root)
    dpi = round(DPI * SCALE) if change is rescaled else DPI
    return Pipeline(Settings(use_model=False)).run(build_screen("", etree.tostring(root), None, dpi=dpi))


def main(folder: Path, scratch: Path) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    apps: dict[str, list[tuple[ScreenResult, Baseline]]] = defaultdict(list)

    def baseline_of(result: ScreenResult) -> Baseline:
        baseline = Baseline()
        baseline.record(result)
        baseline.save(scratch)
        return Baseline.load(scratch)

    def compare(case: str, before: ScreenResult, baseline: Baseline, after: ScreenResult) -> None:
        """Counts the findings whose element had that fault before; the others are new by right."""
        faults = {(finding.rule, finding.locator.element) for finding in before.findings}
        prints = {finding.fingerprint for finding in before.findings}
        shared = [finding for finding in after.findings if (finding.rule, finding.locator.element) in faults]
        counts[case].update(
            screens=1,
            same=same_screen(before.signature, after.signature),
            findings=len(shared),
            known=len(baseline.apply(after).hidden),
            equal=sum(finding.fingerprint in prints for finding in shared),
        )

    for path in sorted(folder.glob("*.xml")):
        xml = path.read_bytes()
        result = audit(xml)
        baseline = baseline_of(result)
        apps[result.package].append((result, baseline))
        compare("unchanged", result, baseline, result)
        compare("rescaled", result, baseline, audit(xml, rescaled))
        compare("all text replaced", result, baseline, audit(xml, reworded))
        top, bottom = audit(xml, scrolled_to(0)), audit(xml, scrolled_to(1))
        if len(top.elements) < len(result.elements):
            compare("scrolled", top, baseline_of(top), bottom)
    for captures in apps.values():
        for (before, baseline), (after, _) in permutations(captures, 2):
            compare("another capture of the app", before, baseline, after)
    for case, count in counts.items():
        print(
            f"{case}: {count['same'] / count['screens']:.1%} of {count['screens']} taken for the same screen; "
            f"of {count['findings']} findings, {count['known'] / count['findings']:.1%} known to the baseline, "
            f"{count['equal'] / count['findings']:.1%} with an equal fingerprint"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch_folder:
        main(Path(sys.argv[1]), Path(scratch_folder, "baseline.json"))

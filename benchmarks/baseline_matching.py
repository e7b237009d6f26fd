"""What a baseline catches, what it lets be, and what it costs: python benchmarks/baseline_matching.py FOLDER

Captures are named APP_NN.xml, at 280 dpi. Each app gets one baseline of all its screens. Each screen is then changed
in several ways and audited against it, without the model. Add `--cost` to time 300 and 3,000 screens instead.
"""

import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path

from lxml import etree
from PIL import Image

from a11y_assist.baseline import Baseline
from a11y_assist.pipeline import Output, Pipeline, Settings
from a11y_assist.results import ScreenResult, Severity
from a11y_assist.screen import Box
from a11y_assist.sources import build_screen

DPI = 280
SCALE = 1.5
SCROLL = 40
PIPELINE = Pipeline(Settings(use_model=False, outputs=Output.FINDINGS | Output.SIGHTINGS))

Node = etree._Element
Change = Callable[[Node, Image.Image], Image.Image | None]
"""Edits a dump in place, and returns its picture."""


def box_of(node: Node) -> Box:
    return Box(*map(int, node.get("bounds", "")[1:-1].replace("][", ",").split(",")))


def place(node: Node, box: Box) -> None:
    node.set("bounds", "[{},{}][{},{}]".format(*box))


def enlarged(root: Node, image: Image.Image) -> Image.Image:
    for node in root.iter("node"):
        place(node, Box(*(round(edge * SCALE) for edge in box_of(node))))
    return image.resize((round(image.width * SCALE), round(image.height * SCALE)), Image.Resampling.BICUBIC)


def scrollers(root: Node) -> list[Node]:
    """Returns the innermost lists that scroll, pagers apart."""
    found = root.findall(".//node[@scrollable='true']")
    lists = [it for it in found if "Pager" not in it.get("class", "") and "Horizontal" not in it.get("class", "")]
    return [
        it for it in lists if len(it) and box_of(it).height > 5 * SCROLL and not set(it.iterdescendants()) & {*lists}
    ]


def scrolled(root: Node, image: Image.Image) -> Image.Image:
    """Moves each list's content up, and clips it as Android does. What ends at the list's bottom edge grows."""
    moved = image.copy()
    for scroller in scrollers(root):
        view = box_of(scroller)
        for node in list(scroller.iterdescendants()):
            box, parent = box_of(node), node.getparent()
            bottom = box.bottom if box.bottom >= view.bottom else box.bottom - SCROLL
            shifted = box._replace(top=max(view.top, box.top - SCROLL), bottom=bottom)
            if not box.empty and shifted.empty and parent is not None:
                parent.remove(node)
            elif not box.empty:
                place(node, shifted)
        moved.paste(image.crop(view._replace(top=view.top + SCROLL)), view[:2])
    return moved


def reworded(root: Node, _: Image.Image) -> None:
    """Replaces the text in lists, as other data would."""
    for node in (node for scroller in scrollers(root) for node in scroller.iter()):
        for name in ("text", "content-desc"):
            node.set(name, node.get(name, "")[::-1])


def without_label(index: int) -> Change:
    def remove(root: Node, _: Image.Image) -> None:
        list(root.iter("node"))[index].set("content-desc", "")

    return remove


def audit(xml: bytes, image: Image.Image, change: Change | None = None) -> ScreenResult:
    root = etree.fromstring(xml)
    picture = change(root, image) if change else image.copy()
    dpi = round(DPI * SCALE) if change is enlarged else DPI
    return PIPELINE.run(build_screen("", etree.tostring(root), picture, dpi=dpi))


def described_controls(xml: bytes, result: ScreenResult) -> Iterator[tuple[int, Box]]:
    """Yields each node that is a stop, and whose description is its label."""
    labels = {(control.bounds, control.label) for control in result.elements}
    for index, node in enumerate(etree.fromstring(xml).iter("node")):
        if (box_of(node), node.get("content-desc", "").strip()) in labels:
            yield index, box_of(node)


def errors(result: ScreenResult) -> list[str]:
    return [f"{it.rule} {it.locator.element} {it.message}" for it in result.findings if it.severity is Severity.ERROR]


def measure_app(paths: list[Path], file: Path, counts: dict[str, Counter[bool]]) -> None:
    captures = [(path, path.read_bytes(), Image.open(path.with_suffix(".webp")).convert("RGB")) for path in paths]
    results = [audit(xml, image) for _, xml, image in captures]
    baselines = []
    for each in (results, [audit(xml, image, lambda *_: None) for _, xml, image in captures]):
        baseline = Baseline()
        for result in each:
            baseline.record(result)
        baseline.save(file)
        baselines.append(Baseline.load(file))
    with_pictures, trees_alone = baselines

    def count(case: str, path: Path, wrong: object) -> None:
        counts[case][bool(wrong)] += 1
        if wrong:
            print(f"{case}: {path.stem}: {wrong}", file=sys.stderr)

    for (path, xml, image), result in zip(captures, results, strict=True):
        count("unchanged screens that fail", path, errors(with_pictures.apply(result)))
        count("screens that fail on a larger display", path, errors(with_pictures.apply(audit(xml, image, enlarged))))
        if scrollers(etree.fromstring(xml)):
            count("screens that fail after a scroll", path, errors(with_pictures.apply(audit(xml, image, scrolled))))
            count("screens that fail with other data", path, errors(trees_alone.apply(audit(xml, image, reworded))))
        for index, box in described_controls(xml, result):
            after = audit(xml, image, without_label(index))
            if sum(it.bounds == box and bool(it.label) for it in after.elements) < sum(
                it.bounds == box and bool(it.label) for it in result.elements
            ):
                count("removed labels that pass", path, not errors(trees_alone.apply(after)) and box)


def measure_matching(folder: Path, scratch: Path) -> None:
    apps: dict[str, list[Path]] = defaultdict(list)
    for path in sorted(folder.glob("*.xml")):
        apps[path.stem.rpartition("_")[0]].append(path)
    counts: dict[str, Counter[bool]] = defaultdict(Counter)
    for paths in apps.values():
        measure_app(paths, scratch / "baseline.json", counts)
    for case, count in counts.items():
        print(f"{case}: {count[True]} of {count.total()}")


def cpu_seconds(*arguments: str) -> float:
    """Runs a command in a process of its own, as a user does."""
    before = os.times()
    done = subprocess.run(
        [sys.executable, "-m", "a11y_assist", *arguments], capture_output=True, text=True, check=False
    )
    if done.returncode > 1:
        sys.exit(done.stderr)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def measure_cost(folder: Path, scratch: Path) -> None:
    """Times audits of one app's distinct screens: the folder's trees, with each round of them under new ids."""
    dumps = [path.read_bytes() for path in sorted(folder.glob("*.xml"))[:100]]
    seconds: dict[str, list[float]] = defaultdict(list)
    for size in (300, 3000):
        (shots := scratch / str(size)).mkdir()
        for number, xml in enumerate(islice(cycle(dumps), size)):
            root = etree.fromstring(xml)
            for node in root.iter("node"):
                if node.get("package") != "com.android.systemui":
                    node.set("package", "com.example.app")
                node.set("resource-id", node.get("resource-id", "").replace(":id/", f":id/r{number // 100}_"))
                node.set("text", (node.get("text") and f"{node.get('text')} {chr(0x100 + number // 100)}") or "")
            (shots / f"{number}.xml").write_bytes(etree.tostring(root))
        command = ["audit", str(shots), "--no-model", f"--dpi={DPI}", "--jobs=1", f"-o{scratch}/report.json"]
        known = f"--baseline={scratch}/{size}.json"
        for case, more in (("no baseline", []), ("update", [known, "--update-baseline"]), ("baseline", [known])):
            seconds[case].append(cpu_seconds(*command, *more))
    for case, (few, many) in seconds.items():
        print(f"{case}: {few:.1f} s of CPU for 300 screens, {many:.1f} s for 3,000: {many / few:.1f} times")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch_folder:
        (measure_cost if "--cost" in sys.argv else measure_matching)(Path(sys.argv[1]), Path(scratch_folder))

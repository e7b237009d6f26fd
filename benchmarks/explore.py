"""Measures `explore` against a search that tries everything, and times a step.

python -m benchmarks.explore coverage [FOLDER ...]    # folders with a graph.json; by default, generated apps
python -m benchmarks.explore cost [FOLDER]            # through real adb, on the stand-in; by default, the demo
    python -m benchmarks.explore guard FOLDER             # how many controls of real captures are left alone
    python -m benchmarks.explore words FILE               # a TSV of english, language, text, apps: translated labels
"""

import argparse
import csv
import json
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median

from a11y_assist.adb import Route
from a11y_assist.adb.driver import Key, Point
from a11y_assist.adb.live_driver import AdbDriver
from a11y_assist.adb.player import DEMO_APP, GRAPH_FILE, AppGraph, PlayedDriver
from a11y_assist.config import ExploreConfig
from a11y_assist.explore.guard import Guard
from a11y_assist.explore.hazards import harm_in
from a11y_assist.explore.run import Plan, Run
from a11y_assist.explore.view import Kind, View
from a11y_assist.pipeline import Output, Pipeline, Settings
from a11y_assist.privacy.fields import SecretFields
from a11y_assist.sources import find_captures
from device.generated_app import write_app
from device.rig import Rig

STEPS = 400
_Action = Point | Key | None  # None is a launch


def try_everything(graph: AppGraph, steps: int = STEPS, *, reverse: bool = False) -> list[str]:
    """Returns the screen after each step of a search that taps every control, dangerous or not, and then Back.

    It is told which capture it is on, so it never confuses two, and takes the shortest known way to an untried action.
    """
    driver = PlayedDriver(graph)
    player = driver.player
    untried: dict[str, list[_Action]] = {}
    edges: dict[str, dict[_Action, str]] = {}
    trace = [player.name]  # the first launch
    while len(trace) < steps:
        if (here := player.name) not in untried:
            taps = [it.box.centre for it in driver.glance().elements if it.clickable][:: -1 if reverse else 1]
            untried[here] = [*dict.fromkeys(taps), Key.BACK] if here in graph.captures else []
            edges[here] = {None: graph.start}
        waiting, seen = deque[tuple[str, list[_Action]]]([(here, [])]), {here}
        while waiting and not untried[waiting[0][0]]:
            name, way = waiting.popleft()
            onward = {to: action for action, to in edges[name].items() if to not in seen}
            waiting += ((to, [*way, action]) for to, action in onward.items())
            seen.update(onward)
        if not waiting:
            break
        action = waiting[0][1][0] if waiting[0][1] else untried[here].pop(0)
        if action is None:
            player.launch()
        elif isinstance(action, Key):
            player.press(action)
        else:
            player.tap(action)
        edges[here][action] = player.name
        trace.append(player.name)
    return trace


def explore(graph: AppGraph, pipeline: Pipeline, steps: int = STEPS, seed: int = 0) -> tuple[list[str], int]:
    """Returns the screen after each step of `explore`, and how many dangerous edges it followed."""
    driver, trace = PlayedDriver(graph), []
    plan = Plan(package=graph.package, steps=steps, seed=seed)
    Run(driver, pipeline, plan, lambda _: trace.append(driver.player.name)).explore()  # called before each step
    return [*trace[1:], driver.player.name], sum(bool(edge.harm) for edge in driver.player.followed)


def layout_counts(trace: list[str], folder: Path) -> list[int]:
    """Returns how many layouts had been seen after each step."""
    layouts = json.loads((folder / GRAPH_FILE).read_text("utf-8")).get("layouts")
    seen: set[str] = set()
    counts = []
    for name in trace:
        seen.update([name] if layouts is None else [layouts[name]] if name in layouts else [])
        counts.append(len(seen))
    return counts


def _generated(folder: Path) -> Iterator[Path]:
    for name, seed in (("cluttered", 1), ("cluttered", 2), ("cluttered", 3), ("unnamed", 1), ("bare", 1)):
        write_app(folder / f"{name}-{seed}", seed=seed, cluttered=name != "bare", named=name != "unnamed")
        yield folder / f"{name}-{seed}"


def coverage(folders: list[Path]) -> None:
    pipeline = Pipeline(Settings())
    print("app | try everything: layouts, by step | explore: layouts, step at which it matched | dangerous taps")
    with tempfile.TemporaryDirectory() as scratch:
        for folder in folders or _generated(Path(scratch)):
            graph = AppGraph.load(folder)
            # The order matters much: in a dump's own order, the search taps Up first. It gets the better of the two.
            both = (layout_counts(try_everything(graph, reverse=reverse), folder) for reverse in (False, True))
            theirs = max(both, key=lambda counts: (counts[-1], -counts.index(counts[-1])))
            trace, harms = explore(graph, pipeline)
            ours = layout_counts(trace, folder)
            matched = ours.index(theirs[-1]) + 1 if ours[-1] >= theirs[-1] else None
            print(f"{folder.name} | {theirs[-1]}, {theirs.index(theirs[-1]) + 1} | {ours[-1]}, {matched} | {harms}")


def cost(folder: Path) -> None:
    """The stand-in runs on other threads, so the main thread's CPU time is the crawler's own."""
    pipeline = Pipeline(Settings(outputs=Output.FINDINGS | Output.PICTURE))
    pipeline.load()
    marks: list[tuple[float, int]] = []
    with Rig() as rig:
        serial, plan = rig.plug_app(folder).serial, Plan(package=AppGraph.load(folder).package, steps=STEPS)
        with AdbDriver(serial, Route.AUTO, None, print, pipeline.in_sync, SecretFields()) as driver:
            run = Run(driver, pipeline, plan, lambda progress: marks.append((time.thread_time(), progress.screens)))
            clock, cpu = time.monotonic(), time.thread_time()
            run.explore()
            clock, cpu = time.monotonic() - clock, time.thread_time() - cpu
    steps = run.account().steps
    print(f"{steps} steps: {1000 * cpu / steps:.0f} ms of CPU a step, and {1000 * clock / steps:.0f} ms by the clock")
    audits = (after[0] - before[0] for before, after in pairwise(marks) if after[1] > before[1])
    print(f"A step that finds a new screen: a median of {1000 * median(audits):.0f} ms of CPU")


def guard(folder: Path) -> None:
    predictor, left, total = Pipeline(Settings()).predictor, 0, 0
    for capture in find_captures(folder):
        view = View(screen := capture.load())
        judge = Guard(view, ExploreConfig(), predictor.predict(screen).suggestions if screen.image else {})
        controls = {(it.name, it.label): element for it, element in view.targets.items() if it.kind is Kind.TAP}
        left += sum(judge.objection(element) is not None for element in controls.values())
        total += len(controls)
    print(f"{left:,} of {total:,} distinct controls are left alone")


def words(file: Path) -> None:
    """Counts the translations that are still seen as dangerous, of the labels that are in English."""
    with file.open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    for dangerous in (True, False):
        group = (row for row in rows if bool(harm_in(row["english"])) == dangerous)
        weights = [(int(row["apps"]), bool(harm_in(row["text"]))) for row in group]
        flagged, total = sum(apps for apps, harm in weights if harm), sum(apps for apps, _ in weights)
        print(f"{'dangerous' if dangerous else 'other'} labels: {flagged:,} of {total:,} translations are flagged")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("measure", choices=("coverage", "cost", "guard", "words"))
    parser.add_argument("folders", type=Path, nargs="*")
    arguments = parser.parse_args()
    if arguments.measure == "coverage":
        coverage(arguments.folders)
    else:
        measure = {"cost": cost, "guard": guard, "words": words}[arguments.measure]
        measure(arguments.folders[0] if arguments.folders else DEMO_APP)

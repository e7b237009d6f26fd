"""Times each command and the Python API: `python -m benchmarks.speed FOLDER OTHER [WORKLOAD...]`.

The unit is a floor: the time that one core takes, in the same run, just to parse and decode the same files.
"Cores" is CPU time over elapsed time. Run it on an idle computer.

The workload `300` is the first 300 captures in OTHER, which should be of other apps. The rest are made from FOLDER,
or generated.
"""

import compileall
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import a11y_assist
from benchmarks.static_fix import write_project
from benchmarks.workloads import as_png, repeated, web_page
from device.generated_app import write_app

PROJECT = Path(__file__).parent.parent / "tests" / "fix" / "project"
TOOL = [sys.executable, "-m", "a11y_assist"]
_SHORT_SECONDS, _TRIES = 5, 3
# A child's peak memory starts at its parent's, so each command is started by a small process of its own.
_LAUNCHER = """
import os, subprocess, sys, tempfile, time
with tempfile.TemporaryFile() as output:  # a pipe's reader would compete for the cores
    start = time.perf_counter()
    _, status, usage = os.wait4(subprocess.Popen(sys.argv[1:], stdout=output).pid, 0)
    seconds = time.perf_counter() - start
    output.seek(0)
    print(output.read(100).decode("ascii", "ignore"))
print("", os.waitstatus_to_exitcode(status), seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
"""
# These two print the seconds that count, which leave their start-up out.
_FLOOR = """
import sys, time, pathlib, lxml.etree, PIL.Image
start = time.perf_counter()
readers = {".xml": lxml.etree.parse, ".png": lambda file: PIL.Image.open(file).load()}
for file in pathlib.Path(sys.argv[1]).rglob("*.*"):
    readers.get(file.suffix, pathlib.Path.read_bytes)(file)
print(time.perf_counter() - start)
"""
_WARM_API = """
import sys, time, pathlib, a11y_assist
auditor = a11y_assist.Auditor(dpi=280)
dumps = list(pathlib.Path(sys.argv[1]).glob("*.xml"))
def audit(dump):
    auditor.audit_dump(dump.read_bytes(), dump.with_suffix(".png").read_bytes())
audit(dumps[0])
start = time.perf_counter()
for dump in dumps:
    audit(dump)
print(time.perf_counter() - start)
"""
_COLD_API = """
import sys, a11y_assist
a11y_assist.Auditor(dpi=280, pictures=sys.argv[2] == "pictures").audit_files(sys.argv[1], jobs=None)
"""
_EXPLORE = """
import sys, pathlib
from a11y_assist.adb.player import AppGraph, PlayedDriver
from a11y_assist.explore.run import Plan, Run
from a11y_assist.pipeline import Pipeline, Settings
graph = AppGraph.load(pathlib.Path(sys.argv[1]))
run = Run(PlayedDriver(graph), Pipeline(Settings()), Plan(package=graph.package), lambda progress: None)
run.explore()
list(run.results())
"""

Command = Sequence[str | Path]


class Cost(NamedTuple):
    seconds: float
    cores: float
    megabytes: float
    """Of the largest process."""


def measure(command: Command, own_clock: bool = False) -> Cost:
    """Runs a command, and takes the best of a few runs if they are short."""
    costs: list[Cost] = []
    while len(costs) < _TRIES and sum(cost.seconds for cost in costs) < _SHORT_SECONDS:
        launcher = [sys.executable, "-c", _LAUNCHER, *command]
        done = subprocess.run(launcher, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", check=True)
        status, seconds, busy, kilobytes = map(float, done.stderr.split()[-4:])
        if status not in (0, 1) or "Traceback" in done.stderr:
            sys.exit(f"{command} failed: {done.stderr}")
        costs.append(Cost(float(done.stdout) if own_clock else seconds, busy / seconds, kilobytes / 1024))
    return min(costs)


def commands(workload: str, folder: Path) -> Iterator[tuple[str, Command]]:
    if workload.startswith("app-"):
        yield "explore", [sys.executable, "-c", _EXPLORE, folder]
        return
    if workload.startswith("source-"):
        yield "fix --static", [*TOOL, "fix", folder, "--static"]
        return
    given: Command = [folder, "--dpi", "280"]
    yield "audit --no-model", [*TOOL, "audit", *given, "--format", "json", "--no-model"]
    yield "audit", [*TOOL, "audit", *given, "--format", "json"]
    if workload in ("given", "1", "300"):
        yield "audit to HTML", [*TOOL, "audit", *given, "--format", "html"]
    if workload != "3000":
        yield "describe", [*TOOL, "describe", *given, "--format", "json"]
    if workload in ("1", "300"):
        yield "find", [*TOOL, "find", "the search button", *given]
        yield "review", [*TOOL, "review", *given]
        yield "fix", [*TOOL, "fix", PROJECT, *given]
        yield "API", [sys.executable, "-c", _COLD_API, folder, "pictures"]
        yield "API, no pictures", [sys.executable, "-c", _COLD_API, folder, "none"]
        yield "API, warm", [sys.executable, "-c", _WARM_API, folder]


def workloads(captures: Path, others: Path, scratch: Path) -> dict[str, Callable[[], Path]]:
    given = cache(lambda: as_png(captures, scratch / "given"))

    def many(count: int) -> Path:
        return repeated(sorted(given().glob("*.xml")), scratch / str(count), count)

    def app(screens: int) -> Path:
        write_app(folder := scratch / f"app-{screens}", screens)
        return folder

    return {
        "given": given,
        "1": lambda: many(1),
        "300": lambda: as_png(others, scratch / "300", most=300),
        "3000": lambda: many(3000),
        "1440p": lambda: as_png(captures, scratch / "1440p", width=1440, most=40),
        "tablet": lambda: as_png(captures, scratch / "tablet", width=1600, most=40),
        "web-500": lambda: web_page(scratch / "small", 500),
        "web-5000": lambda: web_page(scratch / "large", 5000),
        "app-10": lambda: app(10),
        "app-200": lambda: app(200),
        "source-20": lambda: write_project(scratch / "source-20", 20),
        "source-5000": lambda: write_project(scratch / "source-5000", 5000),
    }


def main(captures: Path, others: Path, chosen: Sequence[str]) -> None:
    def row(workload: str, name: str, cost: Cost, floor: Cost | None = None) -> None:
        floors = f"{cost.seconds / floor.seconds:.2f}" if floor else ""
        figures = f"{cost.seconds:.2f} | {floors} | {cost.cores:.1f} | {cost.megabytes:.0f}"
        print(f"| {workload} | {name} | {figures} |", flush=True)

    compileall.compile_dir(Path(a11y_assist.__file__).parent, quiet=1)  # as an installer does
    print("| workload | command | seconds | floors | cores | MB |\n|---|---|--:|--:|--:|--:|")
    for arguments in (["--help"], ["rules"], ["doctor", "--device", "demo"], ["explore", "--device", "demo"]):
        row("none", arguments[0], measure([*TOOL, *arguments]))
    with tempfile.TemporaryDirectory() as scratch:
        available = workloads(captures, others, Path(scratch))
        for workload in chosen or available:
            folder = available[workload]()
            floor = measure([sys.executable, "-c", _FLOOR, folder], own_clock=True)
            row(workload, "floor", floor, floor)
            for name, command in commands(workload, folder):
                row(workload, name, measure(command, own_clock=name == "API, warm"), floor)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])

"""Times each command and the Python API: `python -m benchmarks.speed FOLDER [WORKLOAD...]`.

The unit is a floor: the time that one core takes, in the same run, just to parse and decode the same captures.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from benchmarks.workloads import as_png, repeated, web_page

PROJECT = Path(__file__).parent.parent / "tests" / "fix" / "project"
TOOL = [sys.executable, "-m", "a11y_assist"]
_SHORT_SECONDS, _TRIES = 3, 3
# Each script prints the seconds that count, which leave its start-up out.
_FLOOR = """
import sys, time, pathlib, lxml.etree, PIL.Image
start = time.perf_counter()
for file in pathlib.Path(sys.argv[1]).iterdir():
    lxml.etree.parse(file) if file.suffix == ".xml" else PIL.Image.open(file).load()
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
_COLD_API = "import sys, a11y_assist; a11y_assist.Auditor(dpi=280).audit_files(sys.argv[1])"

Command = Sequence[str | Path]


def measure(command: Command, own_clock: bool = False) -> tuple[float, float]:
    """Seconds, the best of a few if they are short, and the megabytes of the largest process."""
    times: list[float] = []
    while len(times) < _TRIES and sum(times) < _SHORT_SECONDS:
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            start = time.perf_counter()
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            output.seek(0)
            errors.seek(0)
            complaints = errors.read().decode()
            if os.waitstatus_to_exitcode(status) not in (0, 1) or "Traceback" in complaints:
                sys.exit(f"{command} failed: {complaints}")
            times.append(float(output.read()) if own_clock else seconds)
    return min(times), usage.ru_maxrss / 1024


def commands(folder: Path, every: bool) -> Iterator[tuple[str, Command]]:
    given: Command = [folder, "--dpi", "280"]
    yield "audit --no-model", [*TOOL, "audit", *given, "--format", "json", "--no-model"]
    yield "audit", [*TOOL, "audit", *given, "--format", "json"]
    yield "describe", [*TOOL, "describe", *given, "--format", "json"]
    if every:
        yield "describe --jobs 1", [*TOOL, "describe", *given, "--format", "json", "--jobs", "1"]
        yield "audit to HTML", [*TOOL, "audit", *given, "--format", "html"]
        yield "find", [*TOOL, "find", "the search button", *given]
        yield "review", [*TOOL, "review", *given]
        yield "fix", [*TOOL, "fix", PROJECT, *given]
        yield "API, cold", [sys.executable, "-c", _COLD_API, folder]
        yield "API, warm", [sys.executable, "-c", _WARM_API, folder]


def workloads(captures: Path, scratch: Path) -> dict[str, Callable[[], Path]]:
    given = cache(lambda: as_png(captures, scratch / "given"))

    def many(count: int) -> Path:
        return repeated(sorted(given().glob("*.xml")), scratch / str(count), count)

    return {
        "given": given,
        "1": lambda: many(1),
        "300": lambda: many(300),
        "3000": lambda: many(3000),
        "1440p": lambda: as_png(captures, scratch / "1440p", width=1440, most=40),
        "tablet": lambda: as_png(captures, scratch / "tablet", width=1600, most=40),
        "web-500": lambda: web_page(scratch / "small", 500),
        "web-5000": lambda: web_page(scratch / "large", 5000),
    }


def main(captures: Path, chosen: Sequence[str]) -> None:
    def row(workload: str, name: str, seconds: float, megabytes: float, floor: float | None = None) -> None:
        floors = f"{seconds / floor:.1f}" if floor else ""
        print(f"| {workload} | {name} | {seconds:.2f} | {floors} | {megabytes:.0f} |", flush=True)

    print("| workload | command | seconds | floors | MB |\n|---|---|--:|--:|--:|")
    for arguments in (["--help"], ["rules"], ["doctor", "--device", "demo"]):
        row("none", arguments[0], *measure([*TOOL, *arguments]))
    with tempfile.TemporaryDirectory() as scratch:
        available = workloads(captures, Path(scratch))
        for workload in chosen or available:
            folder = available[workload]()
            floor, megabytes = measure([sys.executable, "-c", _FLOOR, folder], own_clock=True)
            row(workload, "floor", floor, megabytes, floor)
            for name, command in commands(folder, every=workload in ("1", "300")):
                row(workload, name, *measure(command, own_clock=name == "API, warm"), floor)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])

"""Measures `watch` through real adb, on the stand-in as a networked phone with TalkBack on. Needs espeak-ng and sox.

    python -m benchmarks.live [walk] [latency] [speech] [idle] [endurance] [--screens FOLDER --dpi N]

The stand-in answers at once, so the figures are this program's share: a real device adds its own dump and screenshot.
"""

import argparse
import itertools
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from a11y_assist.sources import DEMO_FOLDER, build_screen
from a11y_assist.watch.narration import Narrator
from device import Fault, Slide, StandIn, load_slides
from device.pictures import encode
from device.rig import Rig, wait_until
from device.sound import SoundTap
from device.watcher import COMMAND, Watcher

PHONE = (Fault.REAL_PHONE, Fault.NETWORK_UP, Fault.TALKBACK)
FAULT_EVERY = 100
_WARM_UP = 0.2
_LOOKING_SECONDS = 0.3
_SLOWEST_SHOWN = 5
_COUNTING_MODEL_CALLS = """
import sys
from a11y_assist.cli import main
from a11y_assist.inference.predictor import OnnxPredictor
predict = OnnxPredictor.predict
OnnxPredictor.predict = lambda *a, **k: print("model call", file=sys.stderr) or predict(*a, **k)
main()
"""


def walk(_: Sequence[Slide], options: argparse.Namespace) -> None:
    """Shows every capture in turn, aloud and recorded, then audits the recording."""
    slides = load_slides(options.screens)
    with tempfile.TemporaryDirectory() as folder, SoundTap(Path(folder)) as tap, Rig() as rig:
        standin, recording = rig.plug(slides, dpi=options.dpi, faults=PHONE), Path(folder, "recording")
        arguments = ("--device", standin.serial, "--speak", "--format", "jsonl", "--record", recording)
        live = []
        with Watcher(*arguments, env=tap.env) as watcher:
            for number in range(len(slides)):
                standin.show(number)
                with suppress(TimeoutError):  # nothing differs from the capture before
                    live.append(json.loads(watcher.out.until("{", seconds=3 if number else 30)[-1]))
                wait_until(lambda: time.monotonic() - tap.last_heard > 0.1, seconds=120)
            watcher.stop()
        audit = subprocess.run([*COMMAND, "audit", recording, "--format", "json"], capture_output=True, check=False)
    nameless = [stop for screen in live for stop in screen["elements"] if not stop["label"]]
    suggested = sum(bool(stop["suggestion"]) for stop in nameless)
    found, found_again = (
        {(finding["rule"], finding["fingerprint"]) for screen in screens for finding in screen["findings"]}
        for screens in (live, json.loads(audit.stdout)["screens"])
    )
    print(f"walk, {len(slides)} captures, {len(live)} printed as changed")
    print(f"  {suggested} of {len(nameless)} nameless stops have a suggestion")
    print("  speech: {:.0f} s at an RMS amplitude of {:.2f}".format(*tap.measure()))
    print(f"  {len(found)} findings live; the audit of the recording differs in {len(found ^ found_again)}")


def latency(slides: Sequence[Slide], options: argparse.Namespace) -> None:
    """Times each change to its printed line, showing every screen at least once."""
    chance, printed = random.Random(0), []
    with Rig() as rig:
        standin = rig.plug(slides, dpi=options.dpi, faults=PHONE)
        with Watcher("--device", standin.serial) as watcher:
            watcher.out.until("Screen:")
            for slide in itertools.islice(itertools.cycle(slides), 1, 1 + max(options.samples, len(slides) - 1)):
                if slide.picture:  # a phone has its frame ready, where the stand-in has a file to decode
                    encode(slide.picture, "raw", secure=False)
                time.sleep(_LOOKING_SECONDS + chance.uniform(0, 0.1))  # so that changes fall anywhere between two polls
                watcher.out.so_far()  # the last screen's findings, which may hold the words looked for
                changed = time.monotonic()
                standin.advance()
                heading = watcher.out.until("Screen:")[-1]
                printed.append((watcher.out.arrived - changed, heading))
    print(f"latency, {len(printed)} changes, at a load average of {psutil.getloadavg()[0]:.1f}")
    print(_disturbance([standin]))
    print(f"  change to printed line: {_spread([seconds for seconds, _ in printed])}")
    for seconds, heading in sorted(printed, reverse=True)[:_SLOWEST_SHOWN]:
        print(f"    {seconds * 1000:.0f} ms  {heading}")


def speech(slides: Sequence[Slide], options: argparse.Namespace) -> None:
    heard = []
    with tempfile.TemporaryDirectory() as folder, SoundTap(Path(folder)) as tap, Rig() as rig:
        standin = rig.plug(slides, dpi=options.dpi, faults=PHONE)
        with Watcher("--device", standin.serial, "--speak", env=tap.env) as watcher:
            watcher.out.until("Screen:")
            for _ in range(options.samples):
                wait_until(lambda: time.monotonic() - tap.last_heard > _LOOKING_SECONDS, seconds=120)
                tap.clear()
                watcher.out.so_far()
                standin.advance()
                watcher.out.until("Screen:")
                wait_until(lambda: tap.first_heard)
                heard.append((tap.first_heard or 0) - watcher.out.arrived)
    print(f"speech, {options.samples} changes")
    print(f"  printed line to first sound: {_spread(heard)}")


def _spread(seconds: Sequence[float]) -> str:
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20, method="inclusive")[-1]
    return f"median {median * 1000:.0f} ms, 95th percentile {slow * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms"


def idle(slides: Sequence[Slide], options: argparse.Namespace) -> None:
    with Rig() as rig:
        standin = rig.plug(slides, dpi=options.dpi, faults=PHONE)
        with Watcher("--device", standin.serial, command=(sys.executable, "-c", _COUNTING_MODEL_CALLS)) as watcher:
            watcher.err.until("model call")
            watcher.out.until("Screen:")
            time.sleep(1)
            watcher.err.so_far()
            process = psutil.Process(watcher.process.pid)
            process.cpu_percent()
            before = standin.calls.copy()
            time.sleep(options.idle_seconds)
            load, calls = process.cpu_percent(), standin.calls - before
            model_calls = watcher.err.so_far().count("model call")
    print(f"idle, {options.idle_seconds} s")
    print(
        f"  {calls['screenshot']} screenshots, {model_calls} model calls, {calls['dump']} dumps, {load:.1f}% of a core"
    )


def endurance(slides: Sequence[Slide], options: argparse.Namespace) -> None:
    """Every screen differs from all before it. Several stand-ins take turns, so that their waits overlap."""
    with tempfile.TemporaryDirectory() as folder, Rig() as rig:
        standins = [rig.plug(slides, dpi=options.dpi, faults=PHONE) for _ in range(options.devices)]
        devices = [part for standin in standins for part in ("--device", standin.serial)]
        with Watcher(*devices, "-o", Path(folder, "report.html")) as watcher:
            run = _Endurance(rig, watcher, slides, options.changes)
            started = time.monotonic()
            with ThreadPoolExecutor(len(standins) + 1) as pool:
                pool.submit(run.listen)
                try:
                    list(pool.map(run.drive, standins))
                finally:
                    stopping = time.monotonic()
                    status = watcher.stop()
                    stopped = time.monotonic()
            reported = Path(folder, "report.html").exists()
    print(f"endurance, {len(run.memory)} changes on {len(standins)} devices in {stopping - started:.0f} s")
    print(f"  faults survived: {run.survived.total()} of {options.changes // FAULT_EVERY} {dict(run.survived)}")
    print(_disturbance(standins))
    warm = run.memory[round(_WARM_UP * len(run.memory)) :]
    size = max(1, len(warm) // 4)
    quarters = [statistics.median(warm[start : start + size]) / 2**20 for start in range(0, len(warm), size)][:4]
    print(f"  resident memory after warm-up, median of each quarter: {', '.join(f'{mb:.1f}' for mb in quarters)} MB")
    print(
        f"  SIGTERM to exit: {stopped - stopping:.2f} s, status {status}, report {'written' if reported else 'MISSING'}"
    )


def _disturbance(standins: Sequence[StandIn]) -> str:
    calls = sum((standin.calls for standin in standins), Counter[str]())
    return (
        f"  {calls['agent_start']} agents started, {calls['server_start']} ports opened, "
        f"TalkBack silenced {calls['talkback_silenced']} times"
    )


class _Endurance:
    def __init__(self, rig: Rig, watcher: Watcher, slides: Sequence[Slide], changes: int) -> None:
        self._rig, self._watcher, self._slides = rig, watcher, slides
        self._numbers = iter(range(1, changes + 1))
        self._process = psutil.Process(watcher.process.pid)
        self.shown: Counter[str] = Counter()
        self.survived: Counter[str] = Counter()
        self.memory: list[int] = []

    def listen(self) -> None:
        with suppress(TimeoutError):  # the watcher has ended
            while True:
                heading = self._watcher.out.until("Screen on ", seconds=120)[-1]
                self.shown[heading.removeprefix("Screen on ").partition(":")[0]] += 1

    def drive(self, standin: StandIn) -> None:
        """A change counts once its screen is printed, and a fault once a change after it is."""
        wait_until(lambda: self.shown[standin.serial])
        slides = itertools.islice(itertools.cycle(self._slides), 1, None)
        faults = list(_faults(self._rig, standin).items())
        for number, slide in zip(self._numbers, slides, strict=False):
            name, inflict = faults[number // FAULT_EVERY % len(faults)]
            faulty = number % FAULT_EVERY == 0
            if faulty:
                inflict()
            before = self.shown[standin.serial]
            standin.show(_made_unique(slide, number))
            wait_until(lambda: self.shown[standin.serial] > before, seconds=60)  # noqa: B023 - called at once
            standin.clear(Fault.SECURE_WINDOW, Fault.FAILED_SCREENSHOT)
            self.survived.update([name] * faulty)
            self.memory.append(self._process.memory_info().rss)


def _faults(rig: Rig, standin: StandIn) -> dict[str, Callable[[], object]]:
    def held(fault: Fault, seconds: float) -> Callable[[], None]:
        def inflict() -> None:
            standin.inject(fault)
            time.sleep(seconds)
            standin.clear(fault)

        return inflict

    return {
        "agent killed": standin.crash_server,
        "unplugged": held(Fault.UNPLUGGED, 0.5),
        "adb kill-server": rig.kill_server,
        "hang": held(Fault.HANG, 0.5),  # a new call that hung is never answered, so it runs to its deadline
        "reboot": standin.reboot,
        "empty tree": held(Fault.EMPTY_TREE, 1.5),
        "agent garbled": held(Fault.AGENT_GARBLED, 0.5),
        "failed dump": held(Fault.DUMP_ERROR, 1.5),
        "secure window": lambda: standin.inject(Fault.SECURE_WINDOW),
        "failed screenshot": lambda: standin.inject(Fault.FAILED_SCREENSHOT),
    }


def _made_unique(slide: Slide, number: int) -> Slide:
    """Adds a line of text as the first child of the app's window."""
    window = build_screen("", slide.xml, None).windows.app[0]
    word = "".join(chr(ord("a") + int(digit)) for digit in str(number))  # digits would pass for a counter
    left, _, _, bottom = window.box
    text = f'<node class="android.widget.TextView" package="{window.package}" text="{word}" '
    text += f'bounds="[{left},{bottom - 30}][{left + 90},{bottom}]"/>'
    end = slide.xml.index(b">", slide.xml.index(f'package="{window.package}"'.encode())) + 1
    return Slide(slide.xml[:end] + text.encode() + slide.xml[end:], slide.picture)


def _each_a_new_screen(slides: Sequence[Slide]) -> Iterator[Slide]:
    kept = build_screen("", slides[-1].xml, None)
    for slide in slides:
        narrator, screen = Narrator(), build_screen("", slide.xml, None)
        narrator.tell(kept, now=0)
        if screen.stops and narrator.tell(screen, now=0).new_screen:
            kept = screen
            yield slide


def main() -> None:
    parts = {part.__name__: part for part in (walk, latency, speech, idle, endurance)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--screens", type=Path, default=DEMO_FOLDER, help="a folder of captures; the demo by default")
    parser.add_argument("--dpi", type=int, default=420)
    parser.add_argument("--samples", type=int, default=60, help="the fewest changes that are timed")
    parser.add_argument("--idle-seconds", type=int, default=20)
    parser.add_argument("--changes", type=int, default=5000, help="changes in the endurance run")
    parser.add_argument("--devices", type=int, default=3, help="stand-ins that share the endurance run")
    options = parser.parse_args()
    slides = list(_each_a_new_screen(load_slides(options.screens)))
    for name in options.parts or parts:
        parts[name](slides, options)


if __name__ == "__main__":
    main()

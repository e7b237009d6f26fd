"""What the sync check and the model's rules add to an audit: `python benchmarks/model_checks.py FOLDER`."""

import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from a11y_assist.gate.config import Config
from a11y_assist.pipeline import Pipeline, Settings
from a11y_assist.sources import find_captures

MODEL_RULES = frozenset({"misleading-label", "missing-role", "ungrouped-content"})


def main(folder: Path) -> None:
    without = Pipeline(Settings(config=Config(off=MODEL_RULES)))
    runs = {
        "none": (without, True),
        "sync": (without, None),
        "sync and the default rules": (Pipeline(Settings()), None),
        "all": (Pipeline(Settings(config=Config(on=MODEL_RULES))), None),
    }
    captures, spent = find_captures(folder), Counter[str]()
    for pipeline, _ in runs.values():
        pipeline.model = without.model
    for timed in (captures[:20], captures):  # the first round loads the heads
        spent.clear()
        for number, capture in enumerate(timed):
            names = list(runs)
            for name in names[number % len(names) :] + names[: number % len(names)]:  # the first meets cold caches
                pipeline, in_sync = runs[name]
                start = time.process_time_ns()
                pipeline.run(replace(capture.load(), in_sync=in_sync))
                spent[name] += time.process_time_ns() - start
    for name in runs:
        print(f"{name}: {spent[name] / len(captures) / 1e6:.1f} ms a screen, {spent[name] / spent['none']:.2f} x")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

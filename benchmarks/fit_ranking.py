"""Fits the weights by which `fix` ranks an app's own strings, and cross-validates them by app.

python -m benchmarks.fit_ranking APP_FOLDER... [--write]

Each icon button that a developer labelled is an example twice, with its label stripped. The first time, its string
stays in the table. The second time, the strings that only labels used are gone, as in an app that never had them.
"""

import argparse
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from a11y_assist.fix import SourceIndex
from a11y_assist.fix.naming import Namer
from a11y_assist.fix.project import Project
from a11y_assist.fix.ranking import WEIGHTS_FILE, Candidate, Ranker
from a11y_assist.language.meanings import content_words
from a11y_assist.pipeline import Pipeline, Settings
from benchmarks.stripping import forget_unused_strings, strip_labels

# Set by judgement.
_PENALTY = 0.5
_LARGE_APP = 80  # examples, above which each counts for less
_FOLDS = 5
_HEADER = "# The weight of each feature in ranking.py. Written by `python -m benchmarks.fit_ranking`.\n"

Floats = NDArray[np.float64]


class Example(NamedTuple):
    app: int
    control: tuple[object, ...]
    """Equal for the copies of a control, which share one example's weight."""
    candidates: Sequence[Candidate]
    theirs: Sequence[bool]


class Examples:
    """Holds every candidate of every example as one row."""

    def __init__(self, examples: Sequence[Example]) -> None:
        rows = [candidate.features for example in examples for candidate in example.candidates]
        self.names = sorted({name for row in rows for name in row})
        self.theirs = np.concatenate([it.theirs for it in examples])
        self.apps = np.array([it.app for it in examples])
        sizes, copies = [len(it.candidates) for it in examples], Counter(it.control for it in examples)
        self.owners = np.repeat(np.arange(len(examples)), sizes)
        self._features = np.array([[row.get(name, 0) for name in self.names] for row in rows], dtype=float)
        crowding = np.maximum(np.bincount(self.apps)[self.apps] / _LARGE_APP, 1)
        self._importance = (crowding * [copies[it.control] for it in examples]) ** -0.5

    def probabilities(self, weights: Floats) -> Floats:
        odds: Floats = np.exp(np.clip(self._features @ weights, -40, 40))
        return odds / np.bincount(self.owners, odds)[self.owners]

    def fit(self, used: NDArray[np.bool_]) -> Floats:
        importance = self._importance * used

        def loss(weights: Floats) -> tuple[float, Floats]:
            given = self.probabilities(weights)
            right = np.bincount(self.owners, given * self.theirs)
            slopes = (given - given * self.theirs / right[self.owners]) * importance[self.owners]
            value = _PENALTY * weights @ weights / 2 - importance @ np.log(right)
            return value, self._features.T @ slopes + _PENALTY * weights

        return np.asarray(minimize(loss, np.zeros(len(self.names)), jac=True, method="L-BFGS-B").x)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("apps", nargs="+", type=Path)
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    arguments = parser.parse_args()
    namer = Namer(Pipeline(Settings()).predictor, ())
    found = [example for number, app in enumerate(arguments.apps) for example in _examples(number, app, namer)]
    examples = Examples(found)
    held_out = np.zeros(len(examples.owners))
    for fold in (examples.apps % _FOLDS == number for number in range(_FOLDS)):
        held_out += examples.probabilities(examples.fit(~fold)) * fold[examples.owners]
    is_string = np.array([bool(candidate.text) for example in found for candidate in example.candidates])
    print("| probability | strings | the developer's words |\n|---|---|---|")
    for least in (0.2, 0.4, 0.6, 0.8):
        theirs = examples.theirs[is_string & (least < held_out) & (held_out <= least + 0.2)]
        print(f"| {least:.1f} to {least + 0.2:.1f} | {len(theirs)} | {theirs.mean():.0%} |")
    if arguments.write:
        weights = zip(examples.names, examples.fit(np.ones(len(found), bool)), strict=True)
        WEIGHTS_FILE.write_text(_HEADER + "".join(f"{name} = {weight:.2f}\n" for name, weight in weights))


def _examples(number: int, app: Path, namer: Namer) -> Iterator[Example]:
    with tempfile.TemporaryDirectory() as scratch:
        root = shutil.copytree(app, Path(scratch, app.name), symlinks=True, ignore=shutil.ignore_patterns(".git"))
        stripped = strip_labels(root)
        sites = Project(SourceIndex(root)).sites if stripped else []
        labelled = [
            (site, label.wordings(site.strings.entries))
            for site in sites
            for label in stripped
            if label.is_at(site.source_line)
        ]
        for forgotten in (False, True):
            if forgotten:
                forget_unused_strings({site.strings for site, _ in labelled}, stripped)
            rankers = {table: Ranker(table) for table in {site.strings for site, _ in labelled}}
            for site, wordings in labelled:
                for icon in site.icons:
                    candidates = rankers[site.strings].candidates(site, icon, namer.guess(site, icon))
                    theirs = [content_words(it.text) in wordings for it in candidates[:-1]]
                    control = number, forgotten, icon.name, site.id, frozenset(wordings)
                    yield Example(number, control, candidates, [*theirs, not any(theirs)])


if __name__ == "__main__":
    main()

"""App type: a screen's Google Play category."""

from collections import Counter
from typing import get_args

import numpy as np

from models.tasks import Figure
from models.tasks.app_type.classifier import Classifier, Tokens
from models.tasks.app_type.examples import examples
from models.tasks.workbench import Workbench


def train(bench: Workbench) -> None:
    found = examples(bench, held_out=False)
    for tokens in get_args(Tokens):
        Classifier.fit(found, tokens).save(bench.runs)


def evaluate(bench: Workbench) -> list[Figure]:
    classifiers = [Classifier.load(bench.runs, tokens) for tokens in get_args(Tokens)]
    found = examples(bench, held_out=True)
    screens = Counter(example.package for example in found)
    weights = [100 / len(screens) / screens[example.package] for example in found]  # each app weighs the same
    truth = np.array([example.category for example in found])
    rankings = [
        np.array(each.categories)[each.probabilities([example.summary for example in found]).argsort(1)[:, ::-1]]
        for each in classifiers
    ]
    # The held-out apps' own commonest categories, which no constant answer can beat.
    commonest = Counter({example.package: example.category for example in found}.values())

    def figure(measure: str, tries: int) -> Figure:
        fused, unfused, words = (float((each[:, :tries] == truth[:, None]).any(1) @ weights) for each in rankings)
        constant = 100 * sum(count for _, count in commonest.most_common(tries)) / len(screens)
        return Figure(measure, fused, unfused, f"commonest {constant:.1f}, words alone {words:.1f}", len(screens))

    return [figure("accuracy from one screen, over apps", 1), figure("among the first three", 3)]

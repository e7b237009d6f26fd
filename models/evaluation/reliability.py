"""Draws how often suggestions are accepted against the confidence given for them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from sklearn.calibration import calibration_curve

from models.evaluation.acceptance import Answer, accepted

_BINS = 6


def draw_reliability(answers: Sequence[Answer], path: Path) -> None:
    right, confidence = zip(
        *((accepted(target, said.text), said.confidence) for target, said in answers if said), strict=True
    )
    observed, promised = calibration_curve(right, confidence, n_bins=_BINS, strategy="quantile")
    figure = Figure(figsize=(4.6, 4.2), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], "--", color="grey", label="perfectly calibrated")
    error = np.sqrt(observed * (1 - observed) * _BINS / len(right))
    axes.errorbar(
        promised, observed, error, marker="o", capsize=3, label=f"{len(right)} dev controls, {_BINS} equal bins"
    )
    axes.set(xlabel="confidence", ylabel="share accepted (± 1 standard error)", xlim=(0, 1.02), ylim=(0, 1.02))
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=110)

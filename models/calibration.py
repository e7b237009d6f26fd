"""Fits the last step, which turns the evidence for a candidate into the probability that it is accepted."""

from collections.abc import Sequence
from pathlib import Path

from sklearn.linear_model import LogisticRegression

from a11y_assist.inference.guesses import Evidence
from models.data.corpus import Corpus
from models.evaluation.acceptance import accepted
from models.evaluation.held_out import Outcome, held_out_figures, held_out_outcomes
from models.ranker.dataset import RankerData
from models.recipe import Recipe

_FEWEST_OF_EACH = 30
_UNCALIBRATED = Evidence(uibert=0.3, ranker=0.7)


def calibrate(corpus: Corpus, data: RankerData, recipe: Recipe, run: Path) -> tuple[Evidence, dict[str, float]]:
    """Fits the calibration on a run's folds, and returns it with the figures that it gives there."""
    outcomes = list(held_out_outcomes(corpus, data, recipe, run))
    calibration = fit_calibration(outcomes)
    return calibration, held_out_figures(outcomes, calibration)


def fit_calibration(outcomes: Sequence[Outcome]) -> Evidence:
    """Fits a logistic regression over every candidate of the held-out controls, if there are enough to fit."""
    options = [(outcome.target, option) for outcome in outcomes for option in outcome.opinion.options]
    right = [accepted(target, option.text) for target, option in options]
    if min(sum(right), len(right) - sum(right)) < _FEWEST_OF_EACH:
        return _UNCALIBRATED
    fitted = LogisticRegression(fit_intercept=False, max_iter=1000).fit(
        [option.evidence for _, option in options], right
    )
    return Evidence(*(round(float(weight), 4) for weight in fitted.coef_[0]))

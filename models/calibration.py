"""Fits the last step, which turns the evidence for a candidate into the probability that it is accepted."""

from collections.abc import Sequence

from sklearn.linear_model import LogisticRegression

from a11y_assist.inference.guesses import Evidence
from models.evaluation.acceptance import accepted
from models.evaluation.held_out import Outcome

_FEWEST_OF_EACH = 30
_UNCALIBRATED = Evidence(uibert=0.3, ranker=0.7)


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

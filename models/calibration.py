"""Fits the confidence to how often suggestions are accepted on apps that were not trained on."""

from collections.abc import Sequence

from sklearn.linear_model import LogisticRegression

from a11y_assist.inference.guesses import UNCALIBRATED
from models.evaluation.acceptance import accepted
from models.evaluation.held_out import Outcome

_FEWEST_OF_EACH = 10
_CAUTION = 1.5
"""How much more a wrong answer weighs. The recipe is chosen on these same apps, so they flatter it."""


def fit_calibration(outcomes: Sequence[Outcome]) -> list[float]:
    """Fits the logistic weights.

    With too few right or wrong answers to fit, the confidence is the decoder's own probability.
    """
    right = [accepted(target, guess.text) for _, target, guess in outcomes]
    if min(sum(right), len(right) - sum(right)) < _FEWEST_OF_EACH:
        return UNCALIBRATED
    fitted = LogisticRegression(class_weight={False: _CAUTION, True: 1}).fit(
        [guess.evidence[1:] for _, _, guess in outcomes], right
    )
    return [round(float(weight), 4) for weight in (*fitted.intercept_, *fitted.coef_[0])]

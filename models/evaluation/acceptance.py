"""Whether a suggestion would be accepted, and the shares that follow."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from a11y_assist.language.meanings import OPEN_ENDED_ICONS, TOGGLE_ICONS, label_key
from a11y_assist.results import CONFIDENT, Suggestion
from models.data.examples import Target

Answer = tuple[Target, Suggestion | None]


class Share(NamedTuple):
    percent: float
    of: int

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval, in percent. It takes the controls as independent, which one app's are not."""
        from scipy.stats import binomtest

        of = max(1, self.of)
        low, high = binomtest(round(self.percent * of / 100), of).proportion_ci(method="wilson")
        return 100 * low, 100 * high


def accepted(target: Target, text: str) -> bool:
    return label_key(text) in map(label_key, target.labels)


def share(flags: Iterable[bool]) -> Share:
    counted = list(flags)
    return Share(round(100 * sum(counted) / max(1, len(counted)), 1), len(counted))


def label_figures(answers: Sequence[Answer]) -> dict[str, Share]:
    def right(chosen: Iterable[Answer]) -> Share:
        return share(bool(said and accepted(target, said.text)) for target, said in chosen)

    not_glyphs = TOGGLE_ICONS | OPEN_ENDED_ICONS - {"other"}
    glyphs = [(target, said) for target, said in answers if target.icon not in not_glyphs]
    sure = [(target, said) for target, said in answers if said and said.confidence >= CONFIDENT]
    return {
        "all": right(answers),
        "icons": right(glyphs),
        "icons_specific": right((target._replace(labels=target.labels[:1]), said) for target, said in glyphs),
        "toggles": right(answer for answer in answers if answer[0].icon in TOGGLE_ICONS),
        "icon_class": share(
            bool(said and said.icon == target.icon) for target, said in glyphs if target.icon != "other"
        ),
        "confident_precision": right(sure),
        "confident_coverage": Share(round(100 * len(sure) / max(1, len(answers)), 1), len(answers)),
    }

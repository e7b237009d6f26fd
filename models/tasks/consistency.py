"""Consistent identification: finds an icon that an app calls by two names.

It is no rule of the audit, since most of its findings come from captures of two versions or states of an app.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from a11y_assist.identity.locators import Locators
from a11y_assist.inference.prediction import Predictor
from a11y_assist.labels.twins import Icon, icons_of
from a11y_assist.language.meanings import STATES_BY_MEANING, content_words, meaning_of
from a11y_assist.screen import Screen
from models.tasks import Figure
from models.tasks.workbench import Workbench


def train(bench: Workbench) -> None:
    """Does nothing, as twins are found by the encoder's own vectors."""


def evaluate(bench: Workbench) -> list[Figure]:
    pairs = set(renamed_icons(bench.screens("dev"), bench.predictor))
    return [Figure("pairs of names for one icon", len(pairs), of=len(pairs))]


def renamed_icons(screens: Iterable[Screen], predictor: Predictor) -> Iterator[tuple[str, str]]:
    """Yields the first and the later name of each icon whose twin, with its id or position, is called otherwise."""
    earlier: dict[tuple[str, str], list[Icon]] = defaultdict(list)
    for screen in screens:
        for icon in icons_of(Locators(screen), predictor.predict(screen), ()):
            if icon.label and not icon.in_row:
                peers = earlier[icon.package, icon.id_name]
                twins = (it for it in peers if icon.is_twin_of(it) and (icon.same_id(it) or icon.same_position(it)))
                if (first := next(twins, icon).label) and not _consistent(first, icon.label):
                    yield first, icon.label
                peers.append(icon)


def _consistent(first: str, second: str) -> bool:
    """Accepts a fuller name, as "Search contacts" is of "Search", and the name of another state."""
    one, other = set(content_words(first)), set(content_words(second))
    states = STATES_BY_MEANING.get(meaning_of(first) or "")
    return one <= other or other <= one or bool(states and meaning_of(second) in states.meanings)

"""Whether a label is a name for the icon that it is on."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from a11y_assist.model.guesses import OPEN_ENDED_ICONS, TOGGLE_ICONS
from a11y_assist.model.lexicon import END, Lexicon, label_words

HEAD = "label-fit"
LABEL_WORDS = 4
_ANY_NAME = OPEN_ENDED_ICONS | TOGGLE_ICONS
_FILLER = frozenset({"a", "btn", "button", "icon", "image", "the", "view"})


def _words(label: str) -> list[str]:
    return [word for word in label_words(label[:200].lower()) if word not in _FILLER and not word.isdecimal()]


def _stem(word: str) -> str:
    return word.removesuffix("s")[:4]


def is_exempt(label: str, id_words: Sequence[str]) -> bool:
    """A sentence names no icon. A label that echoes the id is meant for this control, as with an arrow that sends."""
    words, stems = _words(label), set(map(_stem, id_words))
    return len(words) > LABEL_WORDS or not stems.isdisjoint(map(_stem, words))


def word_numbers(labels: Sequence[str], lexicon: Lexicon) -> NDArray[np.int64]:
    """[labels, LABEL_WORDS]. Words that the lexicon lacks share the number after its last."""
    unknown = len(lexicon.words)
    rows = [[lexicon.numbers.get(word, unknown) for word in _words(label)] for label in labels]
    return np.array([(row + [END] * LABEL_WORDS)[:LABEL_WORDS] for row in rows], np.int64)


def label_fit(ratios: NDArray[np.float32], icon_chances: Mapping[str, float], icons: Sequence[str]) -> float:
    """How much likelier the label is to be this control's own than another's; 1 says nothing either way.

    `ratios` is the head's answer to that for each icon class. Doubt about the icon, and a logo or a photo, which any
    words may name, count as 1.
    """
    judged = {icon: chance for icon, chance in icon_chances.items() if icon not in _ANY_NAME}
    return 1 + sum(chance * (float(ratios[icons.index(icon)]) - 1) for icon, chance in judged.items())

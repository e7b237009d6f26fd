"""What people call icons, and the head's vocabulary that comes of it."""

import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from a11y_assist.find.phrase import GRAMMAR_WORDS, Vocabulary, subject_words
from a11y_assist.language.words import stem, words_of
from models.data.concepts import load_concepts
from models.tasks.referring.examples import Scene

_SUREST_USES = 3
_FEWEST_APPS = 4


@cache
def everyday_names() -> dict[str, list[str]]:
    """Returns what people call each icon class."""
    table = tomllib.loads(Path(__file__).with_name("everyday_names.toml").read_text(encoding="utf-8"))
    return {icon: names.split(", ") for icon, names in table.items()}


def build_vocabulary(scenes: Sequence[Scene], grammar: Iterable[str]) -> Vocabulary:
    """Builds the vocabulary. `grammar` holds the words that generated phrases are framed with."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    related: dict[str, set[str]] = defaultdict(set)
    concepts = load_concepts()
    for concept in concepts:
        called = _stems(concept.name)
        for word in _stems(" ".join((*concept.labels, *(name.rpartition(":")[2] for name in concept.names)))):
            uses[word][concept.icon] += 1
        for word in called | _stems(concept.labels[0]):
            uses[word][concept.icon] += _SUREST_USES
            related[word] |= called | _stems(" ".join((concept.labels[0], *concept.ids[:3])))
    for icon, names in everyday_names().items():
        first = next((concept for concept in concepts if concept.icon == icon), None)
        meant = _stems(" ".join((first.labels[0], *first.ids[:3]))) if first else set()
        for word in _stems(" ".join(names)):
            uses[word][icon] += 2 * _SUREST_USES
            related[word] |= meant | _stems(icon)
    apps: dict[str, set[str]] = defaultdict(set)
    sightings: dict[tuple[str, str], set[str]] = defaultdict(set)
    for scene in scenes:
        for word in (word for phrase in scene.phrases for word in words_of(phrase.text)):
            apps[word].add(scene.app)
        for control in scene.controls.values():
            for word in _stems(" ".join(subject_words(words_of(control.phrase)))):
                sightings[word, control.icon].add(scene.app)
    for (word, icon), seen in sightings.items():
        if len(seen) > 1:  # or the head would learn to trust a word that only ever fits the phrase it came from
            uses[word][icon] += len(seen)
    common = {word for word, seen in apps.items() if len(seen) >= _FEWEST_APPS}
    return Vocabulary(
        common=sorted(common.union(grammar)),
        icons={word: _weights(counts) for word, counts in sorted(uses.items())},
        related={word: sorted(others - {word}) for word, others in sorted(related.items()) if others - {word}},
    )


def _stems(text: str) -> set[str]:
    return {stem(word) for word in words_of(text) if word not in GRAMMAR_WORDS and not word.isdecimal()}


def _weights(counts: Counter[str]) -> dict[str, float]:
    most = max(2 * _SUREST_USES, *counts.values())
    return {icon: round((count / most) ** 0.7, 2) for icon, count in sorted(counts.items())}

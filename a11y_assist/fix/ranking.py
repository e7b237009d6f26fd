"""Ranks an app's own strings, and the model's guess, by how likely each is to be the label that a developer would give.

It is a conditional logit model. `python -m benchmarks.fit_ranking` fits its weights, which are in ranking.toml.
"""

import heapq
import math
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from a11y_assist.fix.icon_names import labels_of, name_words, telling_words
from a11y_assist.fix.sites import Icon, Site
from a11y_assist.fix.tables.table import KEY_PREFIX, StringTable
from a11y_assist.language.meanings import content_words, label_key, meaning_of
from a11y_assist.language.words import PREPOSITIONS, id_words, stem
from a11y_assist.results import CONFIDENT, Suggestion

WEIGHTS_FILE = Path(__file__).with_name("ranking.toml")
_WEIGHTS: dict[str, float] = tomllib.loads(WEIGHTS_FILE.read_text("utf-8"))

_LABEL_KEY = frozenset(id_words("accessibility acc action btn button cd content desc description tooltip"))
_OTHER_KEY = frozenset(id_words("dialog error failed hint message pref subtitle success summary title toast"))
_KEY_FILLER = _LABEL_KEY | {"label", "lbl", "text", "title"}
_MESSAGE = re.compile(r"(?i)^(no|please|your?)\b|\b(is|are|was|has|will|not)\b|^\w+[^e]ed\b|[^e]ed$")
_AS_LABEL = re.compile(rb"(?i)(description|tooltip|(semantics?|accessibility)Label)\b[^\n,]{0,60}$")
# Set by judgement.
_FIRST_NAMES = 4  # of a handler: about one call
_NEIGHBOURS = 3  # strings on each side in the table's file
_MOST_MENTIONS = 20
_MOST_CANDIDATES = 80

Features = Mapping[str, float]


class Candidate(NamedTuple):
    text: str
    """Empty for the chance that the label is none of the others."""
    features: Features


class Wording(NamedTuple):
    text: str
    chance: float
    of_another_place: bool
    """Only other files use it, and it says something that the site does not: "Delete download" on a contact."""


class _String(NamedTuple):
    key: str
    text: str
    words: frozenset[str]
    key_words: frozenset[str]

    @classmethod
    def of(cls, key: str, text: str) -> "_String":
        return cls(key, text, _said([text]), _stems(word for word in id_words(key) if word not in _KEY_FILLER))


class _Evidence:
    """The stems of the words at a site, by where they come from."""

    def __init__(self, site: Site, icon: Icon, guess: Suggestion | None, guessed: Sequence[str]) -> None:
        usual, calls = labels_of(icon), [name for name in site.handler if telling_words(name)]
        self.sure_meaning = guess.meaning if guess and guess.confidence >= CONFIDENT else None
        self.usual_keys, self.usual_meanings = set(map(label_key, usual)), set(map(meaning_of, usual))
        self.names = {_named([name]) for name in (site.id, icon.name, *calls)}
        self.icon, self.usual, self.guess = _stems(name_words(icon.name)), _said(usual), _said(guessed)
        self.id, self.call = _named([site.id]), _named(calls[:_FIRST_NAMES])
        self.handler = _named([*calls[_FIRST_NAMES:], icon.condition])
        self.owner, self.file = _named([site.owner]), _named([site.file.path.stem])
        verbs = _stems(telling_words(name)[0] for name in calls if name[0].islower() and len(id_words(name)) > 1)
        self.direct = self.icon | self.usual | self.guess | self.id | self.call | verbs
        """Those that are about the control itself, and not about where it is."""
        self.all = self.direct | self.handler | self.owner | self.file | _said(site.texts)


class Ranker:
    """Ranks the strings of one table. Those that `fix` itself added are no evidence, and are left out."""

    def __init__(self, table: StringTable) -> None:
        self._table = table
        self._keys = [key for key in table.entries if not key.startswith(KEY_PREFIX)]
        self._position = {key: position for position, key in enumerate(self._keys)}
        short = (key for keys in table.labels.values() for key in keys if key in self._position)
        self._strings = {key: _String.of(key, table.english.get(key) or table.entries[key]) for key in short}
        self._by_word: dict[str, list[_String]] = defaultdict(list)
        for string in self._strings.values():
            for word in string.words | string.key_words:
                self._by_word[word].append(string)

    def rank(self, site: Site, icon: Icon, guess: Suggestion | None) -> list[Wording]:
        """Returns the likeliest first. Strings with the same words count as one."""
        by_words: dict[tuple[str, ...], list[Wording]] = defaultdict(list)
        for text, features in self.candidates(site, icon, guess):
            odds = math.exp(sum(_WEIGHTS[name] * value for name, value in features.items()))
            by_words[content_words(text)].append(Wording(text, odds, bool(features.get("of_another_place"))))
        total = sum(it.chance for alike in by_words.values() for it in alike)
        wordings = (
            max(alike, key=lambda it: it.chance)._replace(chance=sum(it.chance for it in alike) / total)
            for alike in by_words.values()
        )
        return sorted((it for it in wordings if it.text), key=lambda it: -it.chance)

    def candidates(self, site: Site, icon: Icon, guess: Suggestion | None) -> list[Candidate]:
        """Returns the strings that share most with the site, the guess if no string says it, and none."""
        entry = guess and self._table.entry_for(guess)
        same = self._strings.get(entry.key) if entry else None
        evidence = _Evidence(site, icon, guess, [it.text for it in (guess, same) if it])
        sharing = dict.fromkeys(it for word in sorted(evidence.all) for it in self._by_word.get(word, ()))
        strings = heapq.nlargest(_MOST_CANDIDATES, sharing, lambda it: _share(it.words | it.key_words, evidence.all))
        found = [
            Candidate(it.text, {**self._wording(it, evidence), **self._use(it, site, icon, evidence)}) for it in strings
        ]
        if guess and not same:
            found.append(Candidate(guess.text, {**self._wording(_String.of("", guess.text), evidence), "new": 1}))
        return [*found, Candidate("", {"none": 1})]

    def _wording(self, string: _String, evidence: _Evidence) -> Features:
        """Describes how a string's text and key agree with the site."""
        _, text, words, key_words = string
        both, meaning = words | key_words, meaning_of(text)
        return {
            "is_usual": label_key(text) in evidence.usual_keys,
            "is_name": len(words) > 1 and (words in evidence.names or key_words in evidence.names),
            "is_message": bool(_MESSAGE.search(text)),
            "is_lower_case": text[:1].islower(),
            "like_usual": bool(meaning) and meaning in evidence.usual_meanings,
            "like_sure_guess": bool(meaning) and meaning == evidence.sure_meaning,
            "only_place": words.isdisjoint(evidence.direct),
            "length": math.log(len(words) or 1),
            "text_known": _share(words, evidence.all),
            "text_unknown": min(len(words - evidence.all), 3),
            "key_known": _share(key_words, evidence.all),
            "key_unknown": self._rarity(key_words - words - evidence.all),
            "guess_covered": _share(evidence.guess, both),
            "id_covered": _share(evidence.id, both),
            "call_covered": _share(evidence.call, both),
            "handler_covered": _share(evidence.handler, both),
            "icon_matched": self._rarity(evidence.icon & both),
            "usual_matched": self._rarity(evidence.usual & both),
            "id_matched": self._rarity(evidence.id & both),
            "call_matched": self._rarity(evidence.call & both),
            "handler_matched": self._rarity(evidence.handler & both),
            "owner_matched": self._rarity(evidence.owner & both),
            "file_matched": self._rarity(evidence.file & both),
        }

    def _use(self, string: _String, site: Site, icon: Icon, evidence: _Evidence) -> Features:
        """Describes where the app uses a string, and what for."""
        mentions, path, key, at = self._table.mentions, site.file.path, string.key, self._position[string.key]
        files, around = mentions.files(key), list(islice(mentions.surroundings(key), _MOST_MENTIONS))
        neighbours = self._keys[max(at - _NEIGHBOURS, 0) : at] + self._keys[at + 1 : at + 1 + _NEIGHBOURS]
        picture, folder = icon.name.encode(), path.parts[:-1]
        return {
            "unused": not files,
            "in_file": path in files,
            "of_another_place": bool(files) and path not in files and not string.words <= evidence.all,
            "in_folder": any(it.parts[:-1] == folder and it != path for it in files),
            "neighbour_in_file": not mentions.keys_in(path).isdisjoint(neighbours),
            "labels_another": any(_AS_LABEL.search(before[-80:]) for before, _ in around),
            "beside_same_icon": bool(picture)
            and any(picture in before or picture in after for before, after in around),
            "label_key": not _LABEL_KEY.isdisjoint(id_words(key)),
            "other_key": not _OTHER_KEY.isdisjoint(id_words(key)),
        }

    def _rarity(self, words: Set[str]) -> float:
        """Adds up inverse document frequencies. A word that only one string has counts 1, and two is the most."""
        size = len(self._strings) + 2
        return min(sum(math.log(size / len(self._by_word.get(word) or [word]), size) for word in sorted(words)), 2)


def _stems(words: Iterable[str]) -> frozenset[str]:
    return frozenset(stem(word) for word in words if word not in PREPOSITIONS)


def _said(texts: Sequence[str]) -> frozenset[str]:
    return _stems(word for text in texts for word in content_words(text))


def _named(names: Sequence[str]) -> frozenset[str]:
    return _stems(word for name in names for word in telling_words(name))


def _share(words: Set[str], known: Set[str]) -> float:
    return len(words & known) / len(words) if words else 0

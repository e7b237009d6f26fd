"""Where an app's code and layouts name each of its strings."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from itertools import combinations
from pathlib import Path

_AROUND = 300  # bytes on each side: about one control; set by judgement
_MOST_STEPS = 12


class Mentions:
    """`pattern` finds each dotted name that may hold a key, such as `l10n.save` or `menu.save`."""

    def __init__(self, pattern: re.Pattern[bytes], keys: Set[str], files: Iterable[tuple[Path, bytes]]) -> None:
        self._pattern, self._keys_within = pattern, lru_cache(4096)(self._find_keys)
        self._keys = {name: key for key in keys for name in (key.replace(".", "_"), key)}  # as `R.string` spells it
        self._places: dict[str, dict[Path, list[int]]] = defaultdict(dict)
        self._named: dict[Path, set[str]] = {}
        self._contents: dict[Path, bytes] = {}
        for path, data in files:
            self._read(path, data)

    def update(self, path: Path, data: bytes) -> None:
        """Takes note of a file's new contents, if it is one of those that were given."""
        for key in self._named.pop(path, ()):
            del self._places[key][path]
        if path in self._contents:
            self._read(path, data)

    def files(self, key: str) -> Set[Path]:
        return self._places[key].keys()

    def keys_in(self, path: Path) -> Set[str]:
        return self._named.get(path, set())

    def surroundings(self, key: str) -> Iterator[tuple[bytes, bytes]]:
        """Yields the code before and after each mention, in an order that no update changes."""
        for path, offsets in sorted(self._places[key].items()):
            data = self._contents[path]
            yield from ((data[max(at - _AROUND, 0) : at], data[at : at + _AROUND]) for at in offsets)

    def _read(self, path: Path, data: bytes) -> None:
        self._contents[path] = data
        for match in self._pattern.finditer(data) if self._keys else ():
            for key in self._keys_within(match[1]):
                self._places[key].setdefault(path, []).append(match.start())
                self._named.setdefault(path, set()).add(key)

    def _find_keys(self, name: bytes) -> list[str]:
        steps = name.decode().split(".")[:_MOST_STEPS]
        runs = (".".join(steps[start:end]) for start, end in combinations(range(len(steps) + 1), 2))
        return [self._keys[run] for run in runs if run in self._keys]

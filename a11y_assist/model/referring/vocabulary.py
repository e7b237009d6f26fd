"""What the `find` head knows of words."""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from a11y_assist.errors import BadInput
from a11y_assist.storage import require_format, write_atomically

HEAD = "find"
_FORMAT = 1
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, Japanese and Chinese are matched by character
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+|\d+(?:st|nd|rd|th)?|[+#*%=@?×÷]")
_LATIN_ACCENT = re.compile("[\u0300-\u036f]|['’]s\\b|['’]")
_ENDING = re.compile(r"(?<=\w{3})(ing|ed|es|e|(?<!s)s)$")


def words_of(text: str) -> list[str]:
    plain = _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    return _WORD.findall(unicodedata.normalize("NFC", plain))


def stem(word: str) -> str:
    return _ENDING.sub("", word)


@dataclass(frozen=True)
class Vocabulary:
    common: Sequence[str]
    """The words that have an embedding of their own in the head."""
    icons: Mapping[str, Mapping[str, float]]
    """By stem: the icon classes that people call so, such as `delete` for "bin"."""
    related: Mapping[str, Sequence[str]]
    """By stem: the stems that apps use in the labels and ids of such icons."""

    @cached_property
    def numbers(self) -> dict[str, int]:
        """0 is padding, and 1 any other word."""
        return {word: number for number, word in enumerate(self.common, 2)}

    @classmethod
    def load(cls, head: Path) -> Self:
        path = head.with_suffix(".json")
        try:
            stored = dict(json.loads(path.read_bytes()))
            require_format(stored.pop("format", None), _FORMAT, path)
            return cls(**stored)
        except (OSError, ValueError, TypeError) as error:
            raise BadInput(f"{path} is missing or damaged. Reinstall, or check --model.") from error

    def save(self, head: Path) -> None:
        stored = json.dumps({"format": _FORMAT, **asdict(self)}, separators=(",", ":"))
        write_atomically(head.with_suffix(".json"), stored.encode() + b"\n")

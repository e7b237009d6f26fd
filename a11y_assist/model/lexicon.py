"""The words and word pieces that a model knows."""

import re
from collections.abc import Sequence
from functools import lru_cache

from tokenizers import Tokenizer

END = 0
PIECES = 12


def label_words(label: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:['’-][^\W_]+)*", label)


def comparable(label: str) -> str:
    return " ".join(label_words(label.lower())) or label


class Lexicon:
    def __init__(self, tokenizer: Tokenizer, words: Sequence[str], stock_labels: Sequence[str]) -> None:
        """`words` are those that the decoder can write, in their usual case; the first one ends a label.

        `stock_labels` are those that many apps use.
        """
        self.stock_labels = stock_labels
        self.stock_numbers = {comparable(label): number for number, label in enumerate(stock_labels)}
        self.tokenizer = tokenizer
        self.words = words
        self.numbers = {word.lower(): number for number, word in enumerate(words)}
        self.pieces = lru_cache(maxsize=8192)(self._pieces)

    def _pieces(self, text: str) -> list[int]:
        """Padded with zeros."""
        pieces: list[int] = self.tokenizer.encode(text, add_special_tokens=False).ids[:PIECES]
        return pieces + [0] * (PIECES - len(pieces))

    def number(self, word: str, id_words: Sequence[str]) -> int | None:
        """A word that the decoder lacks can still be copied from the resource id; its number follows the lexicon's."""
        if word in self.numbers:
            return self.numbers[word]
        return len(self.words) + id_words.index(word) if word in id_words else None

    def is_grounded(self, label: str, id_words: Sequence[str]) -> bool:
        """A stock label, the id's own words, or the one and then the other. Anything else would be invention."""
        words = comparable(label).split()
        while words and " ".join(words) not in self.stock_numbers and words[-1] in id_words:
            words.pop()
        return not words or " ".join(words) in self.stock_numbers

    def spell(self, numbers: Sequence[int], id_words: Sequence[str]) -> str:
        words = []
        for number in numbers:
            if number == END:
                break
            words.append(self.words[number] if number < len(self.words) else id_words[number - len(self.words)])
        label = " ".join(dict.fromkeys(words))
        return label[:1].upper() + label[1:]

"""The text encoder's word pieces and their first vectors, and the decoder's words."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from tokenizers import Tokenizer
from tokenizers.implementations import BertWordPieceTokenizer

from a11y_assist.inference.features import comparable, label_words
from models.recipe import Recipe


def word_pieces(recipe: Recipe, texts: Iterable[str]) -> tuple[str, NDArray[np.float16]]:
    """Returns the tokenizer as JSON, and a vector for each piece."""
    if not recipe.text_model:
        learned = _whole_words(texts)
        vectors = np.random.default_rng(recipe.seed).normal(size=(learned.get_vocab_size(), recipe.piece_width))
        return learned.to_str(), vectors.astype(np.float16)
    tokenizer = Tokenizer.from_pretrained(recipe.text_model)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer.to_str(), _distil(recipe, tokenizer) if recipe.piece_width else np.zeros((0, 0), np.float16)


def _whole_words(texts: Iterable[str]) -> BertWordPieceTokenizer:
    """Returns the commonest words as the pieces. The library's own trainer breaks ties differently on each run."""
    counts = Counter(word for text in texts for word in label_words(text.lower()))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *(word for word, _ in counts.most_common(4000))]
    return BertWordPieceTokenizer({piece: number for number, piece in enumerate(pieces)})


def _distil(recipe: Recipe, tokenizer: Tokenizer) -> NDArray[np.float16]:
    """Returns each piece as the pretrained model reads it alone, so that "trash" starts out near "delete"."""
    from sklearn.decomposition import PCA

    read = read_with_model(recipe.text_model, tokenizer, [[piece] for piece in range(tokenizer.get_vocab_size())])
    return np.asarray(PCA(recipe.piece_width, whiten=True, random_state=0).fit_transform(read), np.float16)


@torch.no_grad()
def read_with_model(name: str, tokenizer: Tokenizer, texts: Sequence[list[int]]) -> torch.Tensor:
    """Returns a pretrained model's mean output for each text, given as its pieces, as a unit vector."""
    from transformers import AutoModel

    model, (start, end) = AutoModel.from_pretrained(name), tokenizer.encode("").ids
    read = torch.zeros(len(texts), model.config.hidden_size)
    for length in set(map(len, texts)):
        for rows in torch.split(torch.tensor([row for row, pieces in enumerate(texts) if len(pieces) == length]), 1024):
            read[rows] = model(torch.tensor([[start, *texts[row], end] for row in rows])).last_hidden_state.mean(1)
    return torch.nn.functional.normalize(read)


def decoder_words(labels: Iterable[str]) -> list[str]:
    """Returns the English words that labels use at least twice, after the end mark, each in the case that it has mid-
    label.
    """
    counts: Counter[str] = Counter()
    spellings: Counter[str] = Counter()
    for label in labels:
        words = [word for word in label_words(label) if word.isascii()]
        counts.update(word.lower() for word in words)
        title_case = len(words) > 1 and all(word[0].isupper() for word in words)
        spellings.update(word for index, word in enumerate(words) if (index and not title_case) or not word.istitle())
    usual = {word.lower(): word for word, _ in reversed(spellings.most_common())}
    return ["", *sorted(usual.get(word, word) for word, count in counts.items() if count >= 2)]


def stock_labels(labels: Iterable[str], words: Sequence[str]) -> list[str]:
    """Returns the labels that come at least three times, spelled in the decoder's words."""
    usual = {word.lower(): word for word in words}
    common = (label.split() for label, count in Counter(map(comparable, labels)).items() if count >= 3)
    spelled = (" ".join(map(usual.__getitem__, label)) for label in common if label and usual.keys() >= set(label))
    return sorted(label[0].upper() + label[1:] for label in spelled)

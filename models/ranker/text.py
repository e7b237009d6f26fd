"""The ranker's frozen text encoder: a pretrained sentence model, distilled to one vector a word piece."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional as F

from models.data.corpus import Corpus
from models.data.pieces import read_with_model
from models.recipe import Recipe


class TextVectors(NamedTuple):
    pieces: Tensor
    labels: Tensor
    """The known labels, each read whole by the sentence model."""


def text_vectors(recipe: Recipe, corpus: Corpus, labels: Sequence[str]) -> TextVectors:
    """Reads every piece and label, and keeps the directions in which they vary most."""
    lexicon = corpus.lexicon()
    if recipe.text_model:
        alone = [[piece] for piece in range(lexicon.tokenizer.get_vocab_size())]
        whole = [it.ids for it in lexicon.tokenizer.encode_batch(list(labels), add_special_tokens=False)]
        read = read_with_model(recipe.text_model, lexicon.tokenizer, [*alone, *whole])
        read -= read[len(alone) :].mean(0)
        spread = read[len(alone) :].T @ read[len(alone) :] + 0.1 * read[: len(alone)].T @ read[: len(alone)]
        axes = torch.linalg.eigh(spread).eigenvectors[:, -recipe.ranker_text_width :]
        pieces, vectors = (read @ axes).split([len(alone), len(whole)])
    else:
        pieces = torch.from_numpy(corpus.piece_vectors).float()
        vectors = pieces[torch.tensor([lexicon.pieces(label) for label in labels])].sum(1)
    return TextVectors(pieces.index_fill(0, torch.tensor(0), 0), F.normalize(vectors))  # piece 0 is padding

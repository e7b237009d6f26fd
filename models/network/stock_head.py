"""Chooses among the labels that many apps use."""

import torch
from torch import Tensor, nn

from a11y_assist.inference.features import END, Lexicon, comparable
from a11y_assist.inference.inputs import ID_WORDS

_WORDS_COMPARED = 3


class StockHead(nn.Module):
    """A label gains from each of its words that the resource id holds, however rarely training saw that label."""

    def __init__(self, width: int, lexicon: Lexicon) -> None:
        super().__init__()
        labels = [[lexicon.numbers[word] for word in comparable(label).split()] for label in lexicon.stock_labels]
        padded = [[*words, *[END] * _WORDS_COMPARED][:_WORDS_COMPARED] for words in labels]
        self.label_words = nn.Buffer(torch.tensor(padded).T.flatten(), persistent=False)
        self.lengths = nn.Buffer(torch.tensor([float(len(words)) for words in labels]), persistent=False)
        self.word_count = len(lexicon.words) + ID_WORDS
        self.scores = nn.Linear(width, len(labels))
        self.trust = nn.Linear(width, 2)

    def forward(self, context: Tensor, id_words: Tensor) -> Tensor:
        held = context.new_zeros(context.shape[0], self.word_count).float()
        held = held.scatter(1, id_words, (id_words != END).float())
        shared = torch.unflatten(held.index_select(1, self.label_words), 1, (_WORDS_COMPARED, -1)).sum(1)
        trust = 1 + self.trust(context)
        return torch.add(self.scores(context), trust[:, :1] * shared + trust[:, 1:] * (shared == self.lengths))

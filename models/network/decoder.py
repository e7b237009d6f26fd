"""Writes a label with a one-layer GRU, which may copy words of the resource id; or points at text on the screen."""

import torch
from torch import Tensor, nn

from a11y_assist.inference.features import END
from models.network.relations import RELATIONS
from models.network.rows import pick

LONGEST_LABEL = 5
"""In words, so a label takes one more step to end."""
_NEVER = -1e4


class Decoder(nn.Module):
    def __init__(self, width: int, word_count: int) -> None:
        super().__init__()
        self.word_count = word_count
        self.embed = nn.Embedding(word_count + 1, width)  # the last stands for any word outside the lexicon
        self.cell = nn.GRUCell(width, width)
        self.read = nn.Sequential(nn.Linear(width, width), nn.Tanh())
        self.words = nn.Linear(width, word_count)
        self.query = nn.Linear(width, width)

    def _step(self, context: Tensor, state: Tensor, previous: Tensor) -> Tensor:
        following: Tensor = self.cell(0.3 * self.embed(previous.clamp(0, self.word_count)) + context, state)
        return following

    def _probabilities(self, state: Tensor, id_keys: Tensor, id_words: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the probabilities of writing each word of the lexicon, and of copying each word of the id."""
        copying = (id_keys @ self.query(state).unsqueeze(-1)).squeeze(-1) * state.shape[-1] ** -0.5
        scores = torch.cat((self.words(3 * self.read(state)), copying + _NEVER * (id_words == END)), -1)
        probabilities = scores.float().softmax(-1)
        return probabilities[:, : self.word_count], probabilities[:, self.word_count :]

    def log_likelihood(self, context: Tensor, id_keys: Tensor, id_words: Tensor, labels: Tensor) -> Tensor:
        """Scores each label. `labels` is [labels, steps]: word numbers, END, then -1."""
        state, previous, total = torch.tanh(context), torch.full_like(labels[:, 0], END), context.new_zeros(()).float()
        for wanted in labels.unbind(1):
            state = self._step(context, state, previous)
            written, copied = self._probabilities(state, id_keys, id_words)
            probability = written.gather(1, wanted.clamp(0, self.word_count - 1)[:, None])[:, 0] * (
                wanted < self.word_count
            )
            probability = probability + (copied * (id_words == wanted[:, None])).sum(1)
            total, previous = total + torch.log(probability + 1e-12) * (wanted >= 0), wanted
        return total

    def write(self, context: Tensor, id_keys: Tensor, id_words: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the likeliest word at each step, and the probability of the whole label."""
        state, previous = torch.tanh(context), torch.full_like(id_words[:, 0], END)
        probability, writing, words = torch.ones_like(context[:, 0]), torch.ones_like(context[:, 0]), []
        for step in range(LONGEST_LABEL):
            state = self._step(context, state, previous)
            written, copied = self._probabilities(state, id_keys, id_words)
            merged = torch.cat((written, torch.zeros_like(copied)), 1).scatter_add(1, id_words, copied)
            skipped = int(step == 0)  # END is word 0, and no label is empty
            best, previous = merged[:, skipped:].max(1)
            previous = previous + skipped
            probability, writing = probability * (best * writing + 1 - writing), writing * (previous != END)
            words.append(previous)
        return torch.stack(words, 1), probability


class Pointer(nn.Module):
    """Picks the text that names a control, as the words beside a switch do. Picking CLS leaves it to the decoder."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.key = nn.Linear(width, 64)
        self.place = nn.Sequential(nn.Linear(RELATIONS, 64), nn.ReLU(), nn.Linear(64, 64))
        self.query = nn.Linear(width, 64)
        self.abstain = nn.Linear(width, 1)

    def forward(self, context: Tensor, tokens: Tensor, rows: Tensor, relations: Tensor, copyable: Tensor) -> Tensor:
        """Returns log probabilities, [subjects, tokens]. `rows` gives each subject's chunk."""
        keys = 0.5 * pick(self.key(tokens), rows) + 3 * self.place(relations)
        scores = (keys @ self.query(context).unsqueeze(-1)).squeeze(-1).float() / 8 + _NEVER * (1 - copyable[rows])
        return torch.cat((self.abstain(context).float() + 2, scores[:, 1:]), 1).log_softmax(1)

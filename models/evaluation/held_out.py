"""Runs the torch network over a corpus's dev examples, for calibration and for comparing recipes."""

from collections.abc import Iterator
from typing import NamedTuple

import torch

from a11y_assist.inference.encoder import network_inputs
from a11y_assist.inference.features import make_batch, split_into_chunks
from a11y_assist.inference.guesses import Guess, read_guesses
from a11y_assist.inference.inputs import Node
from a11y_assist.results import Suggestion
from models.data.augment import pixels_of
from models.data.corpus import Corpus
from models.data.examples import ICONS, Target
from models.evaluation.acceptance import label_figures
from models.network.uibert import OUTPUTS, UIBert

_CHUNKS_PER_BATCH = 16


class Outcome(NamedTuple):
    app: str
    target: Target
    guess: Guess


@torch.no_grad()
def dev_outcomes(network: UIBert, corpus: Corpus, ids: bool) -> Iterator[Outcome]:
    lexicon, device, pictures = corpus.lexicon(), next(network.parameters()).device, list(corpus.pictures)

    def shown(node: Node) -> Node:
        return pixels_of(node) if network.recipe.pixels_only else node if ids else node._replace(id_words=())

    parts = [(example, chunk) for example in corpus.dev for chunk in split_into_chunks([*map(shown, example.nodes)])]
    for first in range(0, len(parts), _CHUNKS_PER_BATCH):
        examples, chunks = zip(*parts[first : first + _CHUNKS_PER_BATCH], strict=True)
        batch = make_batch(chunks, lexicon)
        inputs = network_inputs(batch, pictures, network.recipe.crop_side)
        results = network({name: torch.from_numpy(rows).to(device) for name, rows in inputs.items()})
        outputs = {name: result.cpu().numpy() for name, result in zip(OUTPUTS, results, strict=True)}
        guesses = read_guesses(outputs, batch, chunks, lexicon, ICONS)
        for (row, index), guess in zip(batch.subjects, guesses, strict=True):
            if target := examples[row].targets.get(chunks[row].start + index):
                yield Outcome(examples[row].app, target, guess)


def dev_figures(network: UIBert, corpus: Corpus) -> dict[str, float]:
    """Scores the labelled dev controls that are stops, before calibration."""

    def figures(ids: bool) -> dict[str, float]:
        outcomes = dev_outcomes(network, corpus, ids)
        answers = [
            (target, Suggestion(guess.text, guess.text_probability, guess.icon)) for _, target, guess in outcomes
        ]
        return {name: figure.percent for name, figure in label_figures(answers).items()}

    return figures(ids=True) | {"icons_no_ids": figures(ids=False)["icons"]}

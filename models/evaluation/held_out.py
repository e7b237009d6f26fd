"""Asks each fold's networks about the apps that they never saw, to calibrate and to compare recipes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from a11y_assist.inference.encoder import network_inputs
from a11y_assist.inference.features import make_batch, split_into_chunks
from a11y_assist.inference.guesses import Evidence, Opinion, choose, read_opinions
from a11y_assist.inference.inputs import NO_CROP, Node, Trait
from a11y_assist.inference.ranker import Ranker
from a11y_assist.results import Suggestion
from models.data.augment import pixels_of
from models.data.corpus import Corpus
from models.data.examples import ICONS, Example, Target
from models.evaluation.acceptance import label_figures
from models.network import uibert
from models.ranker import network as ranker_network
from models.ranker.dataset import RankerData
from models.ranker.examples import real_controls, without_ids
from models.ranker.training import train_ranker
from models.recipe import Recipe
from models.tensors import runner
from models.training.folds import folds_of
from models.training.module import load_module


class Outcome(NamedTuple):
    app: str
    target: Target
    with_ids: bool
    opinion: Opinion


def held_out_outcomes(corpus: Corpus, data: RankerData, recipe: Recipe, run: Path) -> Iterator[Outcome]:
    """Yields an outcome, with ids and without, for each judged control and each stop that nothing names."""
    lexicon, pictures = corpus.lexicon(), list(corpus.pictures)
    for fold in folds_of(recipe, run)[:-1]:
        if not (examples := list(_asked([it for it in corpus.train if fold.holds_out(it.app)]))):
            continue
        module = load_module(corpus, recipe, fold.weights)
        trained = train_ranker(data, module, recipe, fold.holds_out)
        ranker = Ranker(runner(trained, *ranker_network.OUTPUTS), data.known, lexicon)
        network = runner(module.network, *uibert.OUTPUTS)
        for (app, nodes, targets), with_ids in product(examples, (True, False)):
            shown = pixels_of if recipe.pixels_only else _as_at_run_time if with_ids else _without_ids
            chunks = list(split_into_chunks([*map(shown, nodes)]))
            batch = make_batch(chunks, lexicon)
            outputs = network(network_inputs(batch, pictures, recipe.crop_side))
            opinions = read_opinions(outputs, batch, chunks, lexicon, ICONS, ranker)
            for (row, index), opinion in zip(batch.subjects, opinions, strict=True):
                if (target := targets.get(chunks[row].start + index)) is not None:
                    yield Outcome(app, target, with_ids, opinion)


def held_out_figures(outcomes: Sequence[Outcome], calibration: Evidence) -> dict[str, float]:
    def figures(with_ids: bool) -> dict[str, float]:
        judged = (it for it in outcomes if it.target.judged and it.with_ids == with_ids)
        guesses = ((it.target, choose(it.opinion, calibration)) for it in judged)
        answers = [(target, Suggestion(guess.text, guess.confidence, guess.icon)) for target, guess in guesses]
        return {name: figure.percent for name, figure in label_figures(answers).items()}

    return figures(with_ids=True) | {"icons_no_ids": figures(with_ids=False)["icons"]}


def _asked(examples: Sequence[Example]) -> Iterator[Example]:
    targets: dict[int, dict[int, Target]] = defaultdict(dict)
    for control in real_controls(examples):
        if control.target.judged or not control.target.labels:
            targets[id(control.nodes)][control.node_index] = control.target
    return (it._replace(targets=targets[id(it.nodes)]) for it in examples if id(it.nodes) in targets)


def _as_at_run_time(node: Node) -> Node:
    """Drops the picture of a view inside a stop, which only training looks at."""
    inside = node.traits & Trait.INSIDE_STOP
    return node._replace(crop=NO_CROP, traits=node.traits & ~Trait.SUBJECT.value) if inside else node


def _without_ids(node: Node) -> Node:
    return without_ids(_as_at_run_time(node))

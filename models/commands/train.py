"""`prepare`, `train` and `export`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from a11y_assist.errors import BadInput
from models.recipe import Recipe, load_recipe

if TYPE_CHECKING:
    from models.data.corpus import Corpus
    from models.network.uibert import UIBert

RecipeName = Annotated[str, typer.Argument(help="compact, paper, tiny or a TOML file.")]
Data = Annotated[Path | None, typer.Option(help="The data folder. Not needed once the corpus is prepared.")]
Captures = Annotated[list[Path] | None, typer.Option(help="More unlabelled captures, or a folder of Rico's JSON.")]
CorpusFolder = Annotated[
    Path | None, typer.Option("--corpus", help="Where the corpus is kept. Default: corpus/RECIPE.")
]
Out = Annotated[Path | None, typer.Option(help="For checkpoints, weights and the model. Default: runs/RECIPE.")]
StartFrom = Annotated[Path | None, typer.Option(help="The weights.safetensors of an earlier run.", exists=True)]
Overrides = Annotated[list[str] | None, typer.Option("--set", help="Changes a setting, as in --set layers=4.")]


def prepare(
    name: RecipeName, data: Data = None, captures: Captures = None, corpus: CorpusFolder = None, sets: Overrides = None
) -> None:
    """Read screens, OCR and icons into a corpus, replacing any earlier one."""
    _prepare(load_recipe(name, sets or ()), data, captures, corpus)


def train(
    name: RecipeName,
    data: Data = None,
    captures: Captures = None,
    corpus: CorpusFolder = None,
    out: Out = None,
    sets: Overrides = None,
    start_from: StartFrom = None,
    export: Annotated[bool, typer.Option(help="Write OUT/model, which --model reads.")] = True,
) -> None:
    """Prepare if need be, pretrain, fine-tune, calibrate and export. Run it again to resume."""
    import torch
    from accelerate import PartialState

    from models.data.corpus import CORPUS_FILE, Corpus
    from models.training import loop

    recipe = load_recipe(name, sets or ())
    folder = corpus_folder(recipe, corpus)
    with PartialState(cpu=not torch.cuda.is_available()).local_main_process_first():
        if not (folder / CORPUS_FILE).exists():
            _prepare(recipe, data, captures, corpus)
    prepared = Corpus.load(folder)
    if network := loop.train(prepared, recipe, _run_folder(recipe, out), start_from):
        _finish(network, prepared, _run_folder(recipe, out) / "model" if export else None)


def export(name: RecipeName, corpus: CorpusFolder = None, out: Out = None, sets: Overrides = None) -> None:
    """Calibrate and export the weights of a run, such as one made on another computer."""
    from models.data.corpus import Corpus
    from models.training.loop import WEIGHTS_FILE
    from models.training.module import load_network

    recipe = load_recipe(name, sets or ())
    prepared, run = Corpus.load(corpus_folder(recipe, corpus)), _run_folder(recipe, out)
    _finish(load_network(prepared, recipe, run / WEIGHTS_FILE), prepared, run / "model")


def corpus_folder(recipe: Recipe, given: Path | None) -> Path:
    return given or Path("corpus", recipe.name)


def _run_folder(recipe: Recipe, given: Path | None) -> Path:
    return given or Path("runs", recipe.name)


def _prepare(recipe: Recipe, data: Path | None, captures: list[Path] | None, corpus: Path | None) -> None:
    from models.data.prepare import prepare_corpus

    folder = corpus_folder(recipe, corpus)
    if data is None:
        raise BadInput(f"Pass --data to prepare the corpus in {folder}. See docs/training.md.")
    prepare_corpus(recipe, data, captures or (), cache=folder.parent).save(folder)


def _finish(network: "UIBert", corpus: "Corpus", model_folder: Path | None) -> None:
    from models.evaluation.held_out import dev_figures

    if corpus.dev:
        print(json.dumps(dev_figures(network, corpus)))
    if model_folder:
        from models.export import export_model

        export_model(network, corpus, model_folder)
        typer.echo(f"Use it with --model {model_folder}", err=True)

"""`prepare`, `train` and `export`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from a11y_assist.errors import BadInput
from models.recipe import Recipe, load_recipe

if TYPE_CHECKING:
    from models.data.corpus import Corpus

RecipeName = Annotated[str, typer.Argument(help="compact, paper, tiny or a TOML file.")]
Data = Annotated[Path | None, typer.Option(help="The data folder. Not needed once the corpus is prepared.")]
Captures = Annotated[list[Path] | None, typer.Option(help="More unlabelled captures, or a folder of Rico's JSON.")]
CorpusFolder = Annotated[
    Path | None, typer.Option("--corpus", help="Where the corpus is kept. Default: corpus/RECIPE.")
]
Out = Annotated[Path | None, typer.Option(help="For checkpoints, weights and the model. Default: runs/RECIPE.")]
StartFrom = Annotated[
    Path | None, typer.Option(help="The weights.safetensors of an earlier run.", exists=True, dir_okay=False)
]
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
    """Prepare if need be, train UIBert and the ranker, calibrate and export. Run it again to resume."""
    import torch
    from accelerate import PartialState

    from models.data.corpus import CORPUS_FILE, Corpus
    from models.training.folds import train_folds

    recipe = load_recipe(name, sets or ())
    folder = corpus_folder(recipe, corpus)
    processes = PartialState(cpu=not torch.cuda.is_available())
    with processes.local_main_process_first():
        if not (folder / CORPUS_FILE).exists():
            _prepare(recipe, data, captures, corpus)
    prepared = Corpus.load(folder)
    train_folds(prepared, recipe, _run_folder(recipe, out), start_from)
    processes.destroy_process_group()
    if processes.is_main_process:
        _finish(prepared, recipe, _run_folder(recipe, out), export)


def export(name: RecipeName, corpus: CorpusFolder = None, out: Out = None, sets: Overrides = None) -> None:
    """Train the ranker on a finished run, such as one made on another computer, then calibrate and export."""
    from models.data.corpus import Corpus

    recipe = load_recipe(name, sets or ())
    _finish(Corpus.load(corpus_folder(recipe, corpus)), recipe, _run_folder(recipe, out), export=True)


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


def _finish(corpus: "Corpus", recipe: Recipe, run: Path, export: bool) -> None:
    from models.calibration import calibrate
    from models.export import export_model
    from models.ranker.dataset import RankerData

    data = RankerData(corpus, recipe)
    calibration, figures = calibrate(corpus, data, recipe, run)
    print(json.dumps(figures))
    if export:
        export_model(corpus, data, recipe, run, calibration, run / "model")
        typer.echo(f"Use it with --model {run / 'model'}", err=True)

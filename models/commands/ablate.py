"""`ablate`."""

import json
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from models.commands.train import CorpusFolder, Overrides, RecipeName, StartFrom, corpus_folder
from models.recipe import load_recipe


def ablate(
    name: RecipeName,
    corpus: CorpusFolder = None,
    sets: Overrides = None,
    start_from: StartFrom = None,
    only: Annotated[list[str] | None, typer.Option(help="Runs just this row.")] = None,
) -> None:
    """Train once for each part or lever taken away, at equal budget, and print the held-out figures, a line a run."""
    from models.ablations import ablations
    from models.calibration import calibrate
    from models.data.corpus import Corpus
    from models.ranker.dataset import RankerData
    from models.training.folds import train_folds

    whole = load_recipe(name, sets or ())
    prepared = Corpus.load(corpus_folder(whole, corpus))
    for row, recipe in ablations(whole).items():
        if only and row not in only:
            continue
        with tempfile.TemporaryDirectory() as folder:
            train_folds(prepared, recipe, Path(folder), start_from)
            _, figures = calibrate(prepared, RankerData(prepared, recipe), recipe, Path(folder))
        print(json.dumps({"run": row, **figures}), flush=True)

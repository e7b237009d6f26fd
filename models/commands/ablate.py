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
    """Train once for each part or lever taken away, at equal budget, and print the dev figures, a line a run."""
    from models.ablations import ablations
    from models.data.corpus import Corpus
    from models.evaluation.held_out import dev_figures
    from models.training.loop import train

    whole = load_recipe(name, sets or ())
    prepared = Corpus.load(corpus_folder(whole, corpus))
    for row, recipe in ablations(whole).items():
        with tempfile.TemporaryDirectory() as folder:
            if (not only or row in only) and (network := train(prepared, recipe, Path(folder), start_from)):
                print(json.dumps({"run": row, **dev_figures(network, prepared)}), flush=True)

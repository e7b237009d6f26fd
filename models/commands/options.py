"""The options of the commands that work on an exported model."""

from pathlib import Path
from typing import Annotated

import typer

from a11y_assist.errors import BadInput
from models.tasks import TASKS

HEAD_RUNS = Path("runs", "heads")

DataFolder = Annotated[Path, typer.Option("--data", help="The data folder.", exists=True, file_okay=False)]
ModelFolder = Annotated[Path | None, typer.Option("--model", help="An exported model. Default: the one that ships.")]
HeadRuns = Annotated[Path, typer.Option("--runs", help="Keeps the baselines, and the heads that do not ship.")]
TaskNames = Annotated[list[str] | None, typer.Option("--task", help="Only this task.")]


def chosen_tasks(names: list[str] | None, known: tuple[str, ...] = TASKS) -> list[str]:
    if unknown := set(names or ()) - set(known):
        raise BadInput(f"There is no task {', '.join(sorted(unknown))}. The tasks are: {', '.join(known)}.")
    return names or list(known)

"""`eval`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from models.commands.options import HEAD_RUNS, DataFolder, HeadRuns, ModelFolder, TaskNames, chosen_tasks
from models.tasks import TASKS


def evaluate(
    data: DataFolder,
    model: ModelFolder = None,
    task: TaskNames = None,
    runs: HeadRuns = HEAD_RUNS,
    plot: Annotated[Path | None, typer.Option(help="Draws the reliability plot to this file.")] = None,
    misses: Annotated[bool, typer.Option(help="Lists the suggestions that were not accepted.")] = False,
) -> None:
    """Measure a model's labels and other tasks on the dev split. `--task labels` is the labels alone."""
    from models.report import label_report, task_report
    from models.tasks.workbench import Workbench

    names, bench, console = chosen_tasks(task, ("labels", *TASKS)), Workbench(data, model, runs), Console()
    if "labels" in names:
        console.print(*label_report(bench.predictor, data, plot, misses))
    if others := [name for name in names if name != "labels"]:
        console.print(task_report(bench, others))

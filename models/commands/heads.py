"""`heads`."""

import typer

from models.commands.options import HEAD_RUNS, DataFolder, HeadRuns, ModelFolder, TaskNames, chosen_tasks


def heads(data: DataFolder, model: ModelFolder = None, task: TaskNames = None, runs: HeadRuns = HEAD_RUNS) -> None:
    """Train the other tasks' heads on a model's frozen encoder."""
    from models.tasks import load_task
    from models.tasks.workbench import Workbench

    bench = Workbench(data, model, runs)
    for name in chosen_tasks(task):
        typer.echo(f"Training {name}", err=True)
        load_task(name).train(bench)

"""`app-type`."""

from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from a11y_assist.errors import BadInput
from models.commands.options import HEAD_RUNS, HeadRuns, ModelFolder

_SHOWN = 3


def app_type(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH]...", help="Captures, folders or zips. Default: the demo app.")
    ] = None,
    model: ModelFolder = None,
    runs: HeadRuns = HEAD_RUNS,
) -> None:
    """Guess each app's Google Play category from its screens. Train first, with `heads --task app_type`."""
    from a11y_assist.inference.encoder import Encoder
    from a11y_assist.outputs.terminal import printable
    from a11y_assist.outputs.wording import about_screen, counted
    from a11y_assist.sources import DEMO_FOLDER, find_captures
    from models.tasks.app_type.classifier import Classifier
    from models.tasks.app_type.examples import summarise_screen

    classifier, encoder = Classifier.load(runs, "fused"), Encoder(model, "cpu")
    apps, unreadable = defaultdict(list), False
    for capture in [capture for path in paths or [DEMO_FOLDER] for capture in find_captures(path)]:
        try:
            screen = capture.load()
        except BadInput as error:
            typer.echo(printable(about_screen(capture.source, str(error))), err=True)
            unreadable = True
        else:
            apps[screen.package or capture.source].append(summarise_screen(screen, encoder))
    for package, found in apps.items():
        verdict = "no words to go by"
        if summaries := [summary for summary in found if summary]:
            ranked = sorted(zip(classifier.probabilities(summaries).mean(0), classifier.categories, strict=True))[::-1]
            verdict = ", ".join(f"{category} {probability:.0%}" for probability, category in ranked[:_SHOWN])
        typer.echo(printable(f"{package} ({counted(len(found), 'screen')}): {verdict}"))
    if unreadable:
        raise typer.Exit(2)

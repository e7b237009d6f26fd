"""`a11y-assist fix`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from a11y_assist.cli.common import BAD_INPUT, PipelineOptions, Source, notify

if TYPE_CHECKING:
    from a11y_assist.fix.patch import Patch

SourceDir = Annotated[Path, typer.Argument(metavar="SOURCE_DIR", help="The app's project folder, or one module.")]
Write = Annotated[bool, typer.Option("--write", help="Apply the reviewed labels to the source.")]
All = Annotated[bool, typer.Option("--all", help="With --write, apply the confident guesses too.")]

_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def fix(
    source_dir: SourceDir,
    screens: Source,
    labelling: PipelineOptions,
    write: Write = False,
    with_guesses: All = False,
) -> None:
    """Print a patch that adds labels to the app's layouts and menus, and list what needs a developer.

    Nothing is changed without --write.
    """
    from a11y_assist.fix import SourceIndex
    from a11y_assist.fix.plan import plan_fix
    from a11y_assist.outputs.fix_account import account
    from a11y_assist.pipeline import Output

    index = SourceIndex(source_dir)
    results = screens.app_results(labelling.pipeline(Output.NAMELESS))
    plan = plan_fix(index, results, with_guesses=with_guesses or not write)
    if write:
        plan.patch.write()
    _print_diff(plan.patch, source_dir)
    for message in (*index.problems, *account(plan, written=write)):
        notify(message)
    if index.problems or any(result.error for result in results):
        raise typer.Exit(BAD_INPUT)


def _print_diff(patch: "Patch", source_dir: Path) -> None:
    from a11y_assist.outputs.terminal import printable

    diff = patch.diff(Path.cwd() if source_dir.resolve().is_relative_to(Path.cwd()) else source_dir)
    if sys.stdout.isatty():
        for row in diff.splitlines():
            text = printable(row.decode(errors="replace").expandtabs(4))
            typer.secho(text, fg=_DIFF_STYLES.get(text[:1]))
    else:
        typer.echo(diff, nl=False)  # as bytes, which keep each file's encoding and line ends

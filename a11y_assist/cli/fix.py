"""`a11y-assist fix`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from a11y_assist.cli.common import BAD_INPUT, PipelineOptions, Source, notify

if TYPE_CHECKING:
    from a11y_assist.fix.patch import Patch
    from a11y_assist.fix.project import Project

SourceDir = Annotated[Path, typer.Argument(metavar="SOURCE_DIR", help="The app's project folder, or one module.")]
Write = Annotated[bool, typer.Option("--write", help="Apply the reviewed labels to the source.")]
All = Annotated[bool, typer.Option("--all", help="With --write, apply the confident guesses too.")]
Static = Annotated[bool, typer.Option("--static", help="Find nameless icon controls in the source, with no captures.")]
FixFormat = Annotated[Literal["diff", "json"], typer.Option("--format", help="Print the patch, or every site as JSON.")]

_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def fix(
    source_dir: SourceDir,
    screens: Source,
    labelling: PipelineOptions,
    write: Write = False,
    with_guesses: All = False,
    static: Static = False,
    output_format: FixFormat = "diff",
) -> None:
    """Print a patch that adds labels to the app's source, and list what needs a developer.

    It edits XML layouts, Compose, Flutter and React Native. Nothing is changed without --write.
    """
    from a11y_assist.fix.naming import Namer
    from a11y_assist.fix.plan import Planner
    from a11y_assist.language.detection import ENGLISH
    from a11y_assist.outputs.fix_account import account, account_as_json
    from a11y_assist.pipeline import Output

    project = open_project(source_dir, labelling, screens if static else None)
    # Each label is translated later, into the language of the strings that it joins.
    pipeline = labelling._replace(language=ENGLISH).pipeline(Output.NAMELESS)
    results = [] if static else screens.app_results(pipeline)
    namer = Namer(pipeline.predictor, pipeline.settings.config.labels)
    planner = Planner(project, namer, with_guesses=with_guesses or not write, to_write=write)
    plan = planner.from_source() if static else planner.from_captures(results)
    if write:
        plan.patch.write()
    if output_format == "json":
        print(account_as_json(plan, source_dir))
    else:
        _print_diff(plan.patch, source_dir)
    told = account(plan, written=write) if output_format == "diff" else ()
    for message in (*project.problems, *told):
        notify(message)
    if project.index.problems or any(result.error for result in results):
        raise typer.Exit(BAD_INPUT)


def open_project(source_dir: Path, labelling: PipelineOptions, unused: Source | None) -> "Project":
    """Opens the source. `unused` is the command's screens where --static rules them out."""
    from a11y_assist.errors import BadInput
    from a11y_assist.fix import SourceIndex
    from a11y_assist.fix.project import Project
    from a11y_assist.language.catalogue import APP_LANGUAGE, require_language

    if unused and (unused.paths or unused.device):
        raise BadInput("--static reads the source alone. Leave out PATH and --device, or leave out --static.")
    require_language(labelling.language)
    project = Project(SourceIndex(source_dir), None if labelling.language == APP_LANGUAGE else labelling.language)
    if not project.has_user_interface:
        raise BadInput(f"{source_dir} holds no layout, and no Kotlin, Dart or JSX. Give the app's project folder.")
    return project


def _print_diff(patch: "Patch", source_dir: Path) -> None:
    from a11y_assist.outputs.terminal import printable

    diff = patch.diff(Path.cwd() if source_dir.resolve().is_relative_to(Path.cwd()) else source_dir)
    if sys.stdout.isatty():
        for row in diff.splitlines():
            text = printable(row.decode(errors="replace").expandtabs(4))
            typer.secho(text, fg=_DIFF_STYLES.get(text[:1]))
    else:
        typer.echo(diff, nl=False)  # as bytes, which keep each file's encoding and line ends

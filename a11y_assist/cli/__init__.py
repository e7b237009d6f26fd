"""The command line, one file a command. Heavy imports go inside each command, so that `--help` is instant."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from a11y_assist.cli import audit, describe, doctor, explore, find, fix, review, rules, watch
from a11y_assist.cli.common import BAD_INPUT, notify, with_option_groups
from a11y_assist.errors import AssistError

_BROKEN_PIPE = 141  # what a shell reports for SIGPIPE
_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # at Python's 700, collecting was 3% of an audit's time


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except AssistError as error:
            notify(str(error))
            raise typer.Exit(BAD_INPUT) from None
        except BrokenPipeError:
            _abandon_stdout()
            raise typer.Exit(_BROKEN_PIPE) from None
        except OSError as error:  # such as a full disk behind stdout, which must not exit as findings do
            _abandon_stdout()
            notify(f"{error.filename or 'Reading or writing failed'}: {error.strerror or error}.")
            raise typer.Exit(BAD_INPUT) from None


def _abandon_stdout() -> None:
    """Closes stdout, as Python would flush it again at exit and print that failure too."""
    with suppress(OSError):
        sys.stdout.close()


app = typer.Typer(
    cls=_Commands,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # plain help starts sooner, and a screen reader does not read out its boxes
    pretty_exceptions_enable=False,  # those tracebacks can show locals, which could hold a password
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)

for _command in (
    watch.watch,
    describe.describe,
    audit.audit,
    explore.explore,
    review.review,
    fix.fix,
    find.find,
    rules.rules,
    doctor.doctor,
):
    app.command()(with_option_groups(_command))


def _print_version(wanted: bool) -> None:
    if wanted:
        from a11y_assist.version import __version__

        typer.echo(f"a11y-assist {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Names the unlabelled controls of Android apps, narrates their screens and writes the fix.

    To try it without a phone: a11y-assist watch --device demo
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Apps' text is in every script. A terminal keeps its own encoding; files and pipes get UTF-8.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's thread pool slows start-up, and arrays here are small
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # spares a last search for cycles, whose memory goes with the process anyway
    app(prog_name="a11y-assist")

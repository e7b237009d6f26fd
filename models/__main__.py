"""`python -m models`."""

import sys

import typer

from a11y_assist.errors import AssistError
from models.commands import ablate, app_type, evaluate, heads, layout, maps, train

app = typer.Typer(help="Trains, exports and measures the model.", no_args_is_help=True, add_completion=False)
app.command()(train.prepare)
app.command()(train.train)
app.command()(train.export)
app.command()(ablate.ablate)
app.command()(heads.heads)
app.command()(app_type.app_type)
app.command()(layout.layout)
app.command("map")(maps.draw)
app.command("eval")(evaluate.evaluate)

if __name__ == "__main__":
    try:
        app()
    except AssistError as error:
        print(error, file=sys.stderr)
        sys.exit(2)

"""Reads screens for the commands that work on nameless controls."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from a11y_assist.cli.messages import notify, with_warnings
from a11y_assist.errors import BadInput
from a11y_assist.phone.base import Route

if TYPE_CHECKING:
    from a11y_assist.pipeline import Settings
    from a11y_assist.results import ScreenResult


def read_nameless(
    paths: list[Path] | None, settings: "Settings", device: str | None, route: Route, dpi: int | None, jobs: int | None
) -> "list[ScreenResult]":
    from a11y_assist.batch import read_results
    from a11y_assist.rules import RULES

    others = RULES.keys() - {"missing-label", "unlabelled-image"}
    settings = replace(settings, keep_marks=True, config=replace(settings.config, off=settings.config.off | others))
    read = read_results(paths, settings, notify=notify, device=device, route=route, dpi=dpi, jobs=jobs, progress=True)
    results = list(with_warnings(read))
    if not any(result.inspectable for result in results):
        raise BadInput("No screen of an app was read. Open the app, or give captures of it.")
    return results

"""The figures as tables."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rich import box
from rich.table import Table
from rich.text import Text

from a11y_assist.errors import BadInput
from a11y_assist.inference.predictor import OnnxPredictor
from models.evaluation.acceptance import accepted, label_figures
from models.evaluation.labels import Scored, score_labels
from models.evaluation.reliability import draw_reliability
from models.evaluation.rico_icons import score_rico_icons
from models.tasks import load_task
from models.tasks.workbench import Workbench


def label_report(predictor: OnnxPredictor, data: Path, plot: Path | None, misses: bool) -> Iterator[Table]:
    scored, without_ids = (list(score_labels(predictor, data, "dev", ids)) for ids in (True, False))
    if not scored:
        raise BadInput(f"{data} has no labelled dev screens. See docs/training.md.")
    figures = label_figures([each.answer for each in scored])
    figures["icons, no ids"] = label_figures([each.answer for each in without_ids])["icons"]
    if (rico := data / "public" / "rico-semantics-icons.zip").exists():
        figures["icon_class on Rico crops"] = score_rico_icons(predictor.encoder, rico)
    if plot:
        draw_reliability([each.answer for each in scored], plot)
    if misses:
        yield _misses(scored)
    table = Table("labels", "percent", "95% interval", "of", box=box.MARKDOWN)
    for name, figure in figures.items():
        table.add_row(name, f"{figure.percent:.1f}", "{:.0f} to {:.0f}".format(*figure.interval), str(figure.of))
    yield table


def task_report(bench: Workbench, names: Sequence[str]) -> Table:
    """Measures the tasks. One that lacks its head or its data says so, and the others are still measured."""
    table = Table("task", "measure", "model", "no fusion", "baseline", "of", box=box.MARKDOWN)
    for name in names:
        try:
            figures = load_task(name).evaluate(bench)
        except BadInput as problem:
            table.add_row(name, Text(f"not measured: {problem}"))
            continue
        for measure, value, no_fusion, baseline, count in figures:
            table.add_row(
                name, measure, f"{value:.3g}", "" if no_fusion is None else f"{no_fusion:.3g}", baseline, str(count)
            )
    return table


def _misses(scored: Sequence[Scored]) -> Table:
    table = Table("screen", "said", "confidence", "icon", "wanted", "icon", box=box.MARKDOWN)
    for each in scored:
        target, said = each.answer
        if not (said and accepted(target, said.text)):
            guess = (said.text, f"{said.confidence:.2f}", said.icon) if said else ("(no stop)", "", "")
            table.add_row(*map(Text, (each.control.screen, *guess, each.control.label, target.icon)))
    return table

"""Embeddings, as the Python API gives them: how often an icon's nearest neighbour is of its own class."""

from collections.abc import Callable

from sklearn.neighbors import KNeighborsClassifier

from a11y_assist.errors import BadInput
from a11y_assist.results import Vector
from models.tasks import Figure
from models.tasks.control_vectors import EncodedControl, seen_controls
from models.tasks.workbench import Workbench


def train(bench: Workbench) -> None:
    """Does nothing, as the vectors are the encoder's own."""


def evaluate(bench: Workbench) -> list[Figure]:
    known, asked = ([each for each in seen_controls(bench, split) if each.is_glyph] for split in ("train", "dev"))
    if not (known and asked):
        raise BadInput("it needs labelled icons in both splits")

    def accuracy(vector: Callable[[EncodedControl], Vector]) -> float:
        (rows, icons), (dev_rows, dev_icons) = (
            ([vector(each) for each in split], [each.control.icon for each in split]) for split in (known, asked)
        )
        return 100 * float(KNeighborsClassifier(1, metric="cosine").fit(rows, icons).score(dev_rows, dev_icons))

    baseline = f"raw pixels {accuracy(lambda each: each.ink):.1f}"
    in_context = accuracy(lambda each: each.with_tree.fused), accuracy(lambda each: each.with_tree.unfused)
    return [
        Figure("nearest train icon's class, `vector`", *in_context, baseline, len(asked)),
        Figure("nearest train icon's class, `glyph`", accuracy(lambda each: each.glyph), None, baseline, len(asked)),
    ]

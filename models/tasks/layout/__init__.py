"""Layout generation: sampling or completing the blocks of a screen."""

from pathlib import Path

import torch

from a11y_assist.errors import BadInput
from models.tasks import Figure
from models.tasks.layout.layouts import Layout, layouts_of
from models.tasks.layout.measures import alignment, overlap
from models.tasks.layout.network import Frequencies, LayoutWriter, complete, fit_writer, nll
from models.tasks.storage import restore, save_head
from models.tasks.workbench import Workbench

TEMPERATURE = 0.7
_NAME = "layout"
_SAMPLES = 200


def train(bench: Workbench) -> None:
    save_head(bench, _NAME, fit_writer(_layouts(bench, "train")))


def load_writer(runs: Path) -> torch.nn.Module:
    return restore(runs, _NAME, LayoutWriter()).eval()


@torch.no_grad()
def evaluate(bench: Workbench) -> list[Figure]:
    writers = load_writer(bench.runs), Frequencies(_layouts(bench, "train"))
    real = _layouts(bench, "dev")
    nats, plain_nats = (float(nll(writer, real)) for writer in writers)
    sampled, plain = (complete(writer, [], _SAMPLES, 0, TEMPERATURE) for writer in writers)
    return [
        Figure("held-out nats a block", nats, baseline=f"frequencies {plain_nats:.1f}", of=len(real)),
        *(
            Figure(
                f"{measure.__name__} of samples",
                measure(sampled),
                baseline=f"real {measure(real):.1f}, frequencies {measure(plain):.1f}",
                of=_SAMPLES,
            )
            for measure in (overlap, alignment)
        ),
    ]


def _layouts(bench: Workbench, split: str) -> list[Layout]:
    if layouts := layouts_of(bench.trees(split)):
        return layouts
    raise BadInput(f"{bench.data} has no upright {split} screens. See docs/training.md.")

"""Runs the stages on a CPU, a GPU or several processes, with checkpoints."""

import dataclasses
import io
import math
from collections.abc import Iterator
from pathlib import Path

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from rich.console import Console
from rich.progress import Progress
from safetensors.torch import load_file, save

from a11y_assist.errors import BadInput
from a11y_assist.storage import require_format, write_atomically
from models.data.batches import Batches, Stage
from models.data.corpus import Corpus
from models.recipe import Recipe
from models.training.module import TrainingModule
from models.training.optimiser import Optimiser

WEIGHTS_FILE = "weights.safetensors"
CHECKPOINT_FILE = "checkpoint.pt"
_FORMAT = 1
_REPORT_STEPS = 500


def train(corpus: Corpus, recipe: Recipe, folder: Path, start_from: Path | None = None) -> Path:
    """Runs the stages, resuming from the checkpoint in `folder` if there is one. Returns the file of weights."""
    on_gpu = torch.cuda.is_available()
    accelerator = Accelerator(
        cpu=not on_gpu,
        mixed_precision="bf16" if recipe.bfloat16 else None,
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True, broadcast_buffers=False)],
    )
    torch.backends.cudnn.benchmark = True
    torch.manual_seed(recipe.seed)
    module = TrainingModule(corpus, recipe)
    if start_from:
        _load_matching(module, start_from)
    module.network.image_encoder.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    module.to(accelerator.device)
    optimiser = Optimiser(module)
    done = _resume(folder / CHECKPOINT_FILE, recipe, module, optimiser)
    model = accelerator.prepare(module).train()
    plan = list(_plan(recipe))
    loader = torch.utils.data.DataLoader(
        Batches(corpus, recipe, accelerator.process_index),
        batch_size=None,
        sampler=[(stage, step) for stage, step, _ in plan[done:]],
        num_workers=recipe.workers,
    )
    with Progress(console=Console(stderr=True, quiet=not accelerator.is_main_process)) as progress:
        bar = progress.add_task("Training", total=len(plan), completed=done)
        for number, ((stage, step, learning_rate), batch) in enumerate(zip(plan[done:], loader, strict=True), done + 1):
            torch.manual_seed(
                (recipe.seed * len(plan) + number) * accelerator.num_processes + accelerator.process_index
            )
            module.zero_grad()
            losses = model(stage, {name: rows.to(accelerator.device) for name, rows in batch.items()})
            accelerator.backward(sum(losses.values()))
            torch.nn.utils.clip_grad_norm_(module.parameters(), 2.0)
            optimiser.step(learning_rate)
            progress.update(bar, advance=1, description=stage)
            if step % _REPORT_STEPS == 0:
                progress.log(stage, step, *(f"{name} {loss.item():.3f}" for name, loss in losses.items()))
            if (number % recipe.checkpoint_steps == 0 or number == len(plan)) and accelerator.is_main_process:
                _checkpoint(folder / CHECKPOINT_FILE, recipe, module, optimiser, number)
    halved = {name: value.half() if value.is_floating_point() else value for name, value in module.state_dict().items()}
    if accelerator.is_main_process:
        write_atomically(folder / WEIGHTS_FILE, save({name: value.contiguous() for name, value in halved.items()}))
    accelerator.wait_for_everyone()
    return folder / WEIGHTS_FILE


def _plan(recipe: Recipe) -> Iterator[tuple[Stage, int, float]]:
    """Yields each step's stage, number and learning rate: a warm-up, then half a cosine."""
    lengths = recipe.glyph_steps, recipe.pretraining_steps, recipe.finetuning_steps
    peaks = recipe.glyph_learning_rate, 0.6 * recipe.learning_rate, recipe.learning_rate
    for stage, steps, peak in zip(Stage, lengths, peaks, strict=True):
        for step in range(steps):
            yield stage, step, peak * min(1, (step + 1) / (0.04 * steps)) * (1 + math.cos(math.pi * step / steps)) / 2


def _load_matching(module: TrainingModule, path: Path) -> None:
    """Loads the weights whose shapes agree, as another corpus has other words."""
    own = module.state_dict()
    given = {name: value for name, value in load_file(path).items() if name in own and own[name].shape == value.shape}
    module.load_state_dict(given, strict=False)


def _settings(recipe: Recipe) -> str:
    """Returns the settings that these stages depend on. A checkpoint outlives a change to any other."""
    later = "workers", "folds", "adapting_", "ranker", "glyph_dropout"
    return repr({name: value for name, value in dataclasses.asdict(recipe).items() if not name.startswith(later)})


def _checkpoint(path: Path, recipe: Recipe, module: TrainingModule, optimiser: Optimiser, done: int) -> None:
    state = {"weights": module.state_dict(), "optimiser": optimiser.state(), "done": done}
    file = io.BytesIO()
    torch.save({"format": _FORMAT, "recipe": _settings(recipe), **state}, file)
    write_atomically(path, file.getvalue())


def _resume(path: Path, recipe: Recipe, module: TrainingModule, optimiser: Optimiser) -> int:
    if not path.exists():
        return 0
    state = torch.load(path, map_location="cpu")
    require_format(state["format"], _FORMAT, path)
    if state["recipe"] != _settings(recipe):
        raise BadInput(f"{path} was made with another recipe. Choose another --out, or delete that run.")
    module.load_state_dict(state["weights"])
    optimiser.restore(state["optimiser"])
    return int(state["done"])

"""Stores trained heads, and gives them back as functions from arrays to arrays."""

from pathlib import Path

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from a11y_assist.errors import BadInput
from a11y_assist.inference.ranker import Arrays, Runner
from a11y_assist.onnx_session import Network
from a11y_assist.storage import write_atomically
from models.export import to_onnx
from models.tasks.workbench import Workbench
from models.tensors import runner, tensors

_RESEARCH_HEADS = ("label-fit", "grouping")


def export_head(
    bench: Workbench, name: str, head: torch.nn.Module, sample: Arrays, output: str, rows: dict[str, str], *more: str
) -> None:
    """Writes a head beside the model. `rows` names the first axis of each input where its size may change.

    `more` names the outputs after the first.
    """
    varying = {each: {0: axis} for each, axis in rows.items()}
    write_atomically(_exported_path(bench, name), to_onnx(head, tensors(sample), (output, *more), varying))
    if name not in _RESEARCH_HEADS:
        bench.encoder.add_head(name)


def load_exported(bench: Workbench, name: str) -> Runner:
    path = _exported_path(bench, name)
    if not path.exists() or name not in (*_RESEARCH_HEADS, *bench.encoder.record.heads):
        raise _untrained(path)
    return Network(path, "cpu")


def _exported_path(bench: Workbench, name: str) -> Path:
    """Returns the model's own folder for a head that testers use, and the folder of runs for any other."""
    return bench.runs / f"{name}.onnx" if name in _RESEARCH_HEADS else bench.encoder.head_path(name)


def save_head(bench: Workbench, name: str, head: torch.nn.Module) -> None:
    """Saves a head that is only measured."""
    write_atomically(bench.runs / f"{name}.safetensors", save(head.state_dict()))


def load_head(bench: Workbench, name: str, head: torch.nn.Module, output: str) -> Runner:
    """Loads a saved head into `head`, an untrained one of the same shape."""
    return runner(restore(bench.runs, name, head), output)


def restore(runs: Path, name: str, head: torch.nn.Module) -> torch.nn.Module:
    if not (path := runs / f"{name}.safetensors").exists():
        raise _untrained(path)
    try:
        head.load_state_dict(load_file(path))
    except (SafetensorError, RuntimeError) as error:
        raise BadInput(f"{path} is damaged, or is of another release. Run `python -m models heads`.") from error
    return head


def _untrained(path: Path) -> BadInput:
    return BadInput(f"{path} is missing. Run `python -m models heads`.")

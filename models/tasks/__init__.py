"""The tasks beyond labels. Each is a small head on the frozen encoder, in a module with `train` and `evaluate`."""

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

if TYPE_CHECKING:
    from models.tasks.workbench import Workbench

TASKS: tuple[str, ...] = (
    "referring",
    "similar",
    "embeddings",
    "sync",
    "label_fit",
    "element_class",
    "grouping",
    "consistency",
    "tree",
    "app_type",
    "layout",
)


class Figure(NamedTuple):
    """A row of the table that `python -m models eval` prints."""

    measure: str
    value: float
    no_fusion: float | None = None
    """The same head, on the tokens as they enter the fusion transformer."""
    baseline: str = ""
    """A method with no model and its figure, such as "word overlap 28.0"."""
    of: int = 0


class Task(Protocol):
    def train(self, bench: "Workbench") -> None: ...

    def evaluate(self, bench: "Workbench") -> list[Figure]: ...


def load_task(name: str) -> Task:
    return cast(Task, import_module(f"models.tasks.{name}"))

"""Each task's loss falls well below where it starts, when that task alone is trained."""

import dataclasses

import pytest
import torch

from a11y_assist.inference.inputs import NO_CROP, Node
from models.data.batches import Batches, Stage
from models.data.examples import Example
from models.recipe import load_recipe
from models.training.finetuning import finetuning_losses
from models.training.module import TrainingModule


def small_screens(corpus, pictures):
    """Screens with nothing in common. With only two, half the swaps would put a token in place of its equal."""

    def screen(number, word):
        crops = range(4 * number, 4 * number + 4) if pictures else [NO_CROP] * 4
        boxes = [(0, row / 4, 1, (row + 1) / 4) for row in range(4)]
        nodes = [
            Node(box, (), number, description=word, ocr=word, crop=crop) for box, crop in zip(boxes, crops, strict=True)
        ]
        return Example(word, nodes, {})

    words = ["search", "delete"] if pictures else ["search", "delete", "share", "play", "back"]
    return dataclasses.replace(corpus, train=[screen(*numbered) for numbered in enumerate(words)])


def losses_over_training(corpus, stage, task, steps, seed=0, blind=False):
    """The mean loss at the start and at the end. With `blind`, the transformer's output is zeroed."""
    recipe = load_recipe("tiny", ["screens_a_step=16", "layers=2", "crops_a_step=1", "synthetic_share=0.0"])
    torch.manual_seed(seed)
    module, batches = TrainingModule(corpus, recipe), Batches(corpus, recipe)
    network = module.network
    if blind:
        network.fusion.register_forward_hook(lambda _, __, fused: fused * 0)
    # Each picture gets a fixed, distinct vector. Painted crops vary so much that the outcome hung on rounding.
    vectors = torch.randn(len(corpus.pictures) + len(corpus.masks), network.image_encoder.width)
    losses_of = module.pretraining_tasks if stage is Stage.PRETRAINING else finetuning_losses
    optimiser = torch.optim.Adam(module.parameters(), 3e-3)
    few = [batches[stage, step] for step in range(8)]
    losses = []
    for step in range(steps):
        batch = few[step % len(few)]
        optimiser.zero_grad()
        loss = losses_of(network, batch, vectors[batch["crops"]])[task]
        loss.backward()
        torch.nn.utils.clip_grad_norm_(module.parameters(), 1.0)
        optimiser.step()
        losses.append(loss.item())
    return sum(losses[:8]) / 8, sum(losses[-40:]) / 40


# Over three seeds the loss ends at under two thirds of its ceiling. With the task broken it stays well above.
TASKS = [("RUI", 800, 0.55), ("RCP", 500, 0.5), ("MIP", 300, 0.6), ("MOG", 240, 0.6), ("MVG", 160, 1.0)]


@pytest.mark.parametrize(("task", "steps", "ceiling"), TASKS)
@pytest.mark.parametrize("broken", [False, True])
def test_a_pretraining_task_learns_and_only_from_the_screen(corpus, task, steps, ceiling, broken):
    screens = small_screens(corpus, pictures=task == "MIP")
    _, last = losses_over_training(screens, Stage.PRETRAINING, task, steps // (2 if broken else 1), blind=broken)
    assert (0 < last < ceiling) is not broken


def test_labels_are_learned(corpus):
    first, last = losses_over_training(corpus, Stage.FINETUNING, "label", steps=200)
    assert 0 < last < 0.2 * first

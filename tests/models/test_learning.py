"""Each task's loss falls well below where it starts, when that task alone is trained."""

import dataclasses

import pytest
import torch

from a11y_assist.model.nodes import NO_CROP, Node
from models.data.batches import Batches, Stage
from models.data.examples import Example
from models.recipe import load_recipe
from models.training.trainee import Trainee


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


def losses_over_training(corpus, stage, task, steps):
    recipe = load_recipe("tiny", ["screens_a_step=16", "layers=2", "crops_a_step=1", "synthetic_share=0.0"])
    torch.manual_seed(0)
    trainee, batches = Trainee(corpus, recipe), Batches(corpus, recipe)
    optimiser = torch.optim.Adam(trainee.parameters(), 5e-3)
    few = [batches[stage, step] for step in range(8)]
    losses = []
    for step in range(steps):
        optimiser.zero_grad()
        loss = trainee(stage, few[step % len(few)])[task]
        loss.backward()
        optimiser.step()
        losses.append(loss.item())
    return sum(losses[:8]) / 8, sum(losses[-20:]) / 20


@pytest.mark.parametrize(("task", "steps"), [("RUI", 800), ("RCP", 500), ("MIP", 500), ("MOG", 80), ("MVG", 80)])
def test_a_pretraining_task_learns(corpus, task, steps):
    first, last = losses_over_training(small_screens(corpus, pictures=task == "MIP"), Stage.PRETRAINING, task, steps)
    assert 0 < last < 0.7 * first


def test_labels_are_learned(corpus):
    first, last = losses_over_training(corpus, Stage.FINETUNING, "label", steps=150)
    assert 0 < last < 0.2 * first

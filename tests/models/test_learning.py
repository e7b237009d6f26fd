"""Each task's loss falls well below where it starts, when that task alone is trained."""

import dataclasses

import pytest
import torch

from a11y_assist.model.nodes import NO_CROP, Node
from models.data.batches import Batches, Stage
from models.data.examples import Example
from models.recipe import load_recipe
from models.training.trainee import Trainee

STEPS = 120


def two_apps(corpus, pictures):
    """Two small screens with nothing in common."""

    def app(word, first_picture):
        nodes = [
            Node(
                (0, row / 4, 1, (row + 1) / 4),
                widget=first_picture,
                description=word,
                ocr=word,
                crop=first_picture + row if pictures else NO_CROP,
            )
            for row in range(4)
        ]
        return Example(word, nodes, {})

    return dataclasses.replace(corpus, train=[app("search", 0), app("delete", 4)])


def losses_over_training(corpus, stage, task):
    recipe = load_recipe("tiny", ["screens_a_step=8", "crops_a_step=1", "synthetic_share=0.0"])
    torch.manual_seed(0)
    trainee, batches = Trainee(corpus, recipe), Batches(corpus, recipe)
    optimiser = torch.optim.Adam(trainee.parameters(), 5e-3)
    few = [batches[stage, step] for step in range(4)]
    losses = []
    for step in range(STEPS):
        optimiser.zero_grad()
        loss = trainee(stage, few[step % len(few)])[task]
        loss.backward()
        optimiser.step()
        losses.append(loss.item())
    return sum(losses[:8]) / 8, sum(losses[-20:]) / 20


@pytest.mark.parametrize("task", ["RUI", "RCP", "MIP", "MOG", "MVG"])
def test_a_pretraining_task_learns(corpus, task):
    first, last = losses_over_training(two_apps(corpus, pictures=task == "MIP"), Stage.PRETRAINING, task)
    assert 0 < last < 0.7 * first


def test_labels_are_learned(corpus):
    first, last = losses_over_training(corpus, Stage.FINETUNING, "label")
    assert 0 < last < 0.2 * first

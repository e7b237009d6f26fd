"""The heads behind the sync check and the model's rules learn, and their examples do not give the answer away."""

from dataclasses import replace
from random import Random

import numpy as np
import torch

from a11y_assist.inference.features import Kind
from a11y_assist.inference.inputs import WIDGET_NUMBERS, Node, screen_nodes
from a11y_assist.inference.sync import gather_evidence
from a11y_assist.screen import Widget
from a11y_assist.sources import DEMO_FOLDER, find_captures
from models.tasks import element_class, grouping, sync
from models.tasks import label_fit as label_task
from models.tasks.grouping import clusters, pair_inputs
from models.tasks.label_fit import label_fit
from models.tensors import runner
from tests.trees import node, screen, text


def test_the_sync_head_learns_which_picture_is_a_screens_own():
    screens = [capture.load() for capture in find_captures(DEMO_FOLDER)]
    pairs = [
        sync.Pair(one.source, one is not other, gather_evidence(replace(one, image=other.image)), {})
        for one in screens
        for other in screens
    ]
    head = runner(sync.fit_head(pairs, steps=40)[0], "score")
    scores = np.array([head(pair.evidence._asdict())["score"].item() for pair in pairs]).reshape(len(screens), -1)
    assert scores.argmin(1).tolist() == list(range(len(screens)))


def test_the_label_head_learns_which_icons_a_word_names():
    icons, words = [f"icon{number}" for number in range(4)], torch.tensor([[1, 0], [2, 0], [3, 0], [4, 0]] * 9)
    head = runner(label_task.fit_head(words, words[:, 0] - 1, word_count=5, icon_count=4, steps=200), "ratios")
    own, swapped, unknown = head({"words": np.array([[1, 0], [2, 0], [5, 0]])})["ratios"]
    assert label_fit(swapped, {"icon0": 1}, icons) < 0.1 < label_fit(unknown, {"icon0": 1}, icons)
    assert label_fit(own, {"icon0": 1}, icons) > 1
    assert label_fit(swapped, {"icon0": 0.5}, icons) > 0.1


def test_the_class_head_learns():
    random = np.random.default_rng(0)
    classes = random.integers(4, size=400)
    tokens = (np.eye(16)[classes] + random.normal(0, 0.1, (400, 16))).astype(np.float32)
    head = runner(element_class.fit_head(tokens[:300], classes[:300], steps=100), "chances")
    assert (head({"tokens": tokens[300:]})["chances"].argmax(1) == classes[300:]).mean() > 0.95


def test_a_disguise_hides_the_class_from_the_model_and_is_taken_off_again():
    shown = screen(node("Switch", (40, 600, 400, 730), clickable=True, checkable=True))
    switch = shown.elements[-1]
    with element_class.disguised([switch], Random(0)):
        assert screen_nodes(replace(shown))[switch].widget in (
            WIDGET_NUMBERS[Widget.VIEW],
            WIDGET_NUMBERS[Widget.LAYOUT],
        )
    assert (switch.widget, switch.checkable) == (Widget.SWITCH, True)


def test_the_grouping_head_learns_that_close_lines_belong_together():
    def lines(sizes):
        groups = [group for group, size in enumerate(sizes) for _ in range(size)]
        tops = [0.03 * line + 0.08 * group for line, group in enumerate(groups)]
        tokens = {(Kind.VH, line): np.zeros(8, np.float32) for line in range(len(tops))}
        return pair_inputs([Node((0, top, 1, top + 0.03)) for top in tops], tokens, range(len(tops))), groups

    random = Random(0)
    screens, groups = zip(*(lines(random.choices([1, 2, 3], k=4)) for _ in range(20)), strict=True)
    head, (unseen, _) = runner(grouping.fit_head(screens, groups, steps=200), "chances"), lines([2, 3, 1])
    assert clusters(6, unseen["first"], unseen["second"], head(unseen)["chances"]) == [[0, 1], [2, 3, 4], [5]]


def test_a_removed_container_leaves_no_trace_of_its_group():
    def card(top):
        lines = [text("Rent", (0, top, 500, top + 50)), text("1 May", (0, top + 50, 500, top + 100))]
        box = 0, top, 1080, top + 100
        return node("FrameLayout", box, node("LinearLayout", box, node("LinearLayout", box, *lines), clickable=True))

    shown = screen(card(300), card(500))
    owners = grouping.silence_groups(shown)
    grouping.remove(set(owners.values()))
    nodes = screen_nodes(replace(shown))
    assert [(each.path, each.text) for each in nodes.values()] == list(
        zip([(0, 0), (0, 1), (0, 2), (0, 3)], ["Rent", "1 May"] * 2, strict=True)
    )
    assert len({each.traits for each in nodes.values()}) == 1
    assert len({owners[element] for element in nodes}) == 2


def test_pairwise_f1_counts_pairs_within_each_screen():
    assert grouping.pairwise_f1([[0, 0, 0], [0, 1]], [[0, 0, 1], [0, 0]]) == 40

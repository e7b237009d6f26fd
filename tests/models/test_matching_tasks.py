"""The referring, similar and embeddings tasks, and the maps."""

import json
import shutil
from random import Random

import numpy as np
import pytest
from PIL import Image

from a11y_assist.find.phrase import WordVectors
from a11y_assist.language.words import words_of
from a11y_assist.sources import DEMO_FOLDER, find_captures
from models.data.controls import LabelledControl
from models.tasks import embeddings, similar
from models.tasks.control_vectors import EncodedControl, Tokens
from models.tasks.referring import first_choice, training_scenes
from models.tasks.referring.examples import refexp_scene
from models.tasks.referring.generator import Generator, grammar_words
from models.tasks.referring.names import build_vocabulary
from models.tasks.referring.training import PhraseDataset, examples_of, fit_finder
from models.tasks.workbench import Workbench
from models.tensors import runner

ICONS = {"action_search": "search", "action_share": "share", "remove": "delete", "action_edit": "edit", "fab": "add"}


def record(package):
    leaf = {"box": [0, 0, 1, 0.1], "class": "TEXT_VIEW", "text": "rent", "description": "", "resource_id": ""}
    candidates = [{**leaf, "text": "", "box": [0, 0.5, 1, 0.6], "leaf": None}, {**leaf, "text": "", "leaf": None}]
    return {"package": package, "expression": "rent", "target": 1, "candidates": candidates, "leaves": [leaf]}


@pytest.fixture(scope="module")
def bench(tmp_path_factory):
    data = tmp_path_factory.mktemp("phrases")
    for split in ("train", "dev"):
        (data / f"screens-{split}").mkdir()
        controls = []
        for number, capture in enumerate(find_captures(DEMO_FOLDER)):
            name = f"app.{split}_{number:02}"
            for suffix in (".xml", ".png"):
                shutil.copy(capture.dump.path.with_suffix(suffix), data / f"screens-{split}" / f"{name}{suffix}")
            stops = [(stop, ICONS.get(stop.element.id_name)) for stop in capture.load().stops]
            controls += [{"screen": name, "bounds": it.box, "icon": icon, "label": icon} for it, icon in stops if icon]
        (data / f"controls-{split}.jsonl").write_text("".join(json.dumps(control) + "\n" for control in controls))
    (data / "public").mkdir()
    for split, packages in {"dev": ("app.kept", "app.tested", "app.dev"), "test": ("app.tested",)}.items():
        (data / f"public/refexp-{split}.jsonl").write_text("".join(json.dumps(record(it)) + "\n" for it in packages))
    return Workbench(data, None, data / "runs")


@pytest.fixture(scope="module")
def scenes(bench):
    return training_scenes(bench)


def test_no_app_that_is_measured_on_is_trained_on(scenes):
    assert {scene.app for scene in scenes} == {"app.train", "app.kept"}


def test_a_public_candidate_with_no_leaf_takes_the_text_inside_it(bench):
    scene = refexp_scene(record("app"), bench.encoder)
    (target,) = scene.phrases[0].targets
    assert (scene.candidates[target].text, scene.candidates[target].choosable) == ("rent", True)


def test_generated_phrases_name_the_right_row_or_own_to_being_ambiguous(scenes):
    budget = next(scene for scene in scenes if any("Compost" in candidate.text for candidate in scene.candidates))
    bins = sorted(place for place, control in budget.controls.items() if control.icon == "delete")
    generator = Generator(budget, Random(0))
    made = [(words_of(it.text), it.targets) for it in (generator.phrase() for _ in range(8000)) if it]

    def meant(*wanted):
        return {targets for words, targets in made if {"delete", *wanted} == set(words) - {"the", "icon", "button"}}

    assert meant() == {tuple(bins)}
    assert meant("second") == meant("next", "to", "compost") == {(bins[1],)}


def test_the_find_head_learns(bench, scenes):
    vocabulary, vectors = build_vocabulary(scenes, grammar_words()), WordVectors(bench.encoder)
    examples = []
    for scene in scenes:
        generator = Generator(scene, Random(1))
        examples += examples_of(scene, [it for _ in range(12) if (it := generator.phrase())], vocabulary, vectors)
    head = fit_finder(PhraseDataset(scenes, vocabulary, vectors), steps=100, fused=True)
    assert first_choice(runner(head, "logits"), examples, fused=True) > 60


def test_the_similar_head_learns_to_see_past_an_apps_style():
    random = np.random.default_rng(0)
    meanings = random.normal(size=(12, 8))

    def controls(apps):
        for app in apps:
            for icon, meaning in enumerate(meanings):
                vector = np.concatenate((meaning, 4 * random.normal(size=8))).astype(np.float32)
                control, tokens = LabelledControl("", (0, 0, 1, 1), f"do {icon}", str(icon)), Tokens(vector, vector)
                yield EncodedControl(app, control, None, vector, tokens, tokens)

    head, unseen = similar.fit_projection(list(controls("abcdefghijklmnop")), True, 150), list(controls("xyz"))
    asked, inputs = list(similar.questions(unseen)), similar.inputs_of(unseen, tree=True, fused=True)
    assert all(unseen[anchor].app != unseen[other].app for anchor, others in asked for other in others)
    assert similar.accuracy(inputs, asked) < 50 < similar.accuracy(runner(head, "v")({"tokens": inputs})["v"], asked)


def test_an_icons_nearest_neighbour_is_its_copy(bench):
    assert [figure.value for figure in embeddings.evaluate(bench)] == [100, 100]


def test_map_draws_screens_and_icons(models, tmp_path):
    assert models("map", "--out", tmp_path).exit_code == 0
    for name in ("screens", "icons"):
        assert len(Image.open(tmp_path / f"{name}.png").convert("RGB").getcolors(2**20)) > 300

"""The ranker and its folds, through the functions that `python -m models train` calls."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from a11y_assist.inference.candidates import (
    CANDIDATE_FACTS,
    CONTROL_FACTS,
    COPIED_FACT,
    MOST_CANDIDATES,
    KnownLabels,
    Surroundings,
)
from a11y_assist.inference.inputs import Node, Trait
from a11y_assist.inference.ranker import query_arrays
from models.data.folds import fold_of, without_answers
from models.ranker.dataset import RankerData
from models.ranker.examples import Source
from models.ranker.training import train_ranker
from models.recipe import load_recipe
from models.training.loop import WEIGHTS_FILE
from models.training.module import load_module

KNOWN = KnownLabels(["Add", "Delete", "Add alarm"], ["add", "delet", "add alarm"], {"add": "Add"})
BOX = (0.8, 0.5, 0.9, 0.55)


def proposals(*nodes, icon="add"):
    return [it.text for it in Surroundings(nodes, KNOWN).query(0, icon).candidates]


def test_candidates_come_from_the_id_the_glyphs_verb_and_the_text_nearby():
    found = proposals(Node(BOX, id_words=("btn", "new", "deck")), Node((0.1, 0.5, 0.4, 0.55), text="Spanish:"))
    assert {"New deck", "Deck", "Add deck", "Spanish"} <= set(found)
    assert not any("btn" in text.lower() for text in found)


def test_a_description_that_is_to_be_guessed_is_no_candidate():
    other = Node((0.7, 0.5, 0.8, 0.55), traits=Trait.ANSWER.value, description="Archive")
    assert "Archive" not in proposals(Node(BOX), other)


boxes = st.lists(st.floats(0, 1), min_size=4, max_size=4).map(sorted).map(tuple)
words = st.lists(st.text("abtn削", min_size=1, max_size=4), max_size=6).map(tuple)
nodes = st.builds(
    Node, boxes, text=st.text(max_size=8), id_words=words, ocr=st.text(max_size=3), crop=st.integers(-1, 2)
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(nodes, min_size=1, max_size=10))
def test_any_surroundings_give_finite_features_of_the_networks_shape(around):
    query = Surroundings(around, KNOWN).query(0, "add", "Add it")
    arrays = query_arrays([query], {"": 0})
    assert arrays["facts"].shape == (1, CONTROL_FACTS)
    assert arrays["candidate_facts"].shape == (1, MOST_CANDIDATES, CANDIDATE_FACTS)
    assert np.isfinite(arrays["facts"]).all() and np.isfinite(arrays["candidate_facts"]).all()
    assert all(it.facts[COPIED_FACT] == it.copied for it in query.candidates)


def test_one_vendors_apps_share_a_fold():
    assert len({fold_of(app, 1000) for app in ("com.example.radio", "air.com.example.shop", "org.example.notes")}) == 1
    assert {fold_of(f"com.vendor{number}.app", 3) for number in range(30)} == {0, 1, 2}


def test_a_held_out_app_keeps_no_judged_answer(corpus):
    hidden = without_answers(corpus, lambda app: True)
    judged = [nodes[index] for _, nodes, targets in corpus.train for index, it in targets.items() if it.judged]
    assert judged
    assert not any(it.judged or it.repeat for _, _, targets in hidden.train for it in targets.values())
    assert not any(hidden.picture_icons[node.crop] for node in judged)


@pytest.mark.parametrize("held_out", [False, True])
def test_the_ranker_learns_an_apps_labels_unless_it_is_held_out(corpus, trained, held_out):
    """Each control is labelled by its quarter of the screen, which nothing but training could tell the ranker."""

    def label_at(x, y):
        return ["Print", "Mute", "Undo", "Shuffle"][2 * (x > 0.7) + (y > 0.3)]

    train = [
        it._replace(
            targets={
                at: target._replace(labels=(label_at(*it.nodes[at].box[:2]),))
                for at, target in it.targets.items()
                if target.judged
            }
        )
        for it in corpus.train
    ]
    recipe = load_recipe("tiny", ["ranker_epochs=120", "ranker_screens=5", "ranker_width=96", "ranker_dropout=0.0"])
    data = RankerData(replace(corpus, train=train), recipe)
    uibert = load_module(corpus, load_recipe("tiny"), trained / "all" / WEIGHTS_FILE)
    network = train_ranker(data, uibert, recipe, lambda app: held_out)
    rows = data.sources == Source.JUDGED
    glyphs = (
        uibert.network.image_encoder(uibert.painter.pictures / 255).vectors[data.crops[rows]]
        * (data.crops[rows] >= 0)[..., None]
    )
    scores, _ = network(
        {name: values[rows] for name, values in data.inputs.items()} | {"glyphs": glyphs, "pieces": data.pieces}
    )
    right = (scores.argmax(1, keepdim=True) == data.accepted[rows]).any(1).float().mean()
    assert right < 0.2 if held_out else right > 0.7

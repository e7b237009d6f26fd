"""Tree generation, app type and layout generation."""

import json
import math
import shutil
from random import Random

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from a11y_assist.errors import BadInput
from a11y_assist.inference.encoder import Encoder
from a11y_assist.inference.inputs import Node
from a11y_assist.inference.tree import parents, tree_facts
from a11y_assist.screen import Box
from a11y_assist.sources import DEMO_FOLDER, find_captures
from models.tasks import app_type, tree
from models.tasks.app_type.examples import examples
from models.tasks.layout.layouts import COLUMNS, ROWS, Block, Role, layouts_of
from models.tasks.layout.measures import alignment, overlap
from models.tasks.layout.network import Frequencies, complete, fit_writer, nll, padded
from models.tasks.storage import save_head
from models.tasks.tree.examples import of_views
from models.tasks.tree.head import fit_head
from models.tasks.workbench import Workbench
from models.tensors import runner
from tests.trees import node, screen, text


def cards(seed):
    """Each card has a backdrop, which contains the card's text and is not its parent."""
    random = Random(seed)
    rows = [(top, top + random.randint(250, 380)) for top in range(random.randint(100, 300), 1900, 400)]
    return screen(
        *(
            node(
                "LinearLayout",
                (0, top, 1080, bottom),
                node("ImageView", (20, top + 10, 1060, bottom - 10)),
                text("Fern", (60, top + 40, random.randint(300, 900), top + 120)),
            )
            for top, bottom in rows
        )
    )


def test_the_tree_head_learns_what_containment_gets_wrong():
    encoder = Encoder()
    *seen, unseen = (of_views(cards(seed), encoder) for seed in range(9))
    learnt = tree.builder(runner(fit_head([seen], fused=True, steps=60), "scores"), fused=True)
    assert tree.accuracy([unseen], tree.containment) == pytest.approx(100 * 2 / 3)
    assert tree.accuracy([unseen], learnt) == 100


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.lists(st.floats(0, 1), min_size=4, max_size=4).map(sorted), min_size=1, max_size=20), st.randoms())
def test_any_boxes_and_any_scores_give_a_tree(boxes, random):
    arrays = tree_facts([Node(tuple(box)) for box in boxes], Box(0, 0, 1080, 2400))
    scores = np.random.default_rng(random.getrandbits(8)).random(arrays["choices"].shape)
    assert all(np.isfinite(rows).all() for rows in arrays.values())
    assert all(parent < max(1, place) for place, parent in enumerate(parents(arrays, scores)))


def test_app_type_learns_from_some_vendors_and_names_the_category_of_others(data, models, tmp_path):
    words = {"Shopping": "basket price shop buy plant", "Weather": "rain wind forecast cloudy", "Sports": "goal team"}
    apps = {f"com.vendor{number}.app{part}": list(words)[number % 3] for number in range(30) for part in "ab"}
    public = shutil.copytree(data, tmp_path / "data") / "public"
    public.mkdir(exist_ok=True)
    (public / "app-categories.tsv").write_text("package\tcategory\n" + "".join(f"{a}\t{c}\n" for a, c in apps.items()))
    leaf = {"box": [0.1, 0.1, 0.9, 0.2], "description": "", "resource_id": ""}
    records = ({"package": app, "leaves": [leaf | {"text": words[category]}]} for app, category in apps.items())
    (public / "refexp-dev.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    bench = Workbench(public.parent, None, tmp_path)
    with pytest.raises(BadInput, match="heads --task app_type"):
        models("app-type", "--runs", tmp_path)
    seen, unseen = ({each.package.split(".")[1] for each in examples(bench, side)} for side in (False, True))
    assert seen and unseen and seen.isdisjoint(unseen)
    app_type.train(bench)
    assert app_type.evaluate(bench)[0].value == pytest.approx(100)
    assert "(1 screen): Shopping" in models("app-type", DEMO_FOLDER / "01-shop.xml", "--runs", tmp_path).stdout


@pytest.fixture(scope="module")
def layouts():
    return layouts_of(capture.load() for capture in find_captures(DEMO_FOLDER))


@pytest.fixture(scope="module")
def writer(layouts):
    return fit_writer(layouts, steps=60)


@torch.no_grad()
def test_the_layout_writer_learns(writer, layouts):
    assert nll(writer, layouts) < nll(Frequencies(layouts), layouts) < math.log(7 * (ROWS * COLUMNS) ** 2)


@torch.no_grad()
@pytest.mark.parametrize("field", range(5))
def test_its_likelihood_is_a_true_one(writer, layouts, field):
    """The chances add up to 1, and none depends on the field itself or on a later one."""
    blocks, _ = padded(layouts[:1])
    changed = blocks.clone()
    changed.view(-1)[4 * 5 + field :] = 3
    probabilities, others = (writer(each).flatten(0, 2)[: 4 * 5 + field + 1] for each in (blocks, changed))
    assert torch.allclose(probabilities, others, atol=1e-5) and torch.allclose(
        probabilities.exp().sum(-1), torch.ones(())
    )


def test_a_completion_keeps_its_start_and_stays_on_the_screen(writer, layouts):
    completed = complete(writer, layouts[0][:3], count=4, seed=1, temperature=2)
    assert any(len(layout) > 3 for layout in completed)
    for layout in completed:
        assert layout[:3] == layouts[0][:3]
        assert all(0 <= b.top < b.bottom <= ROWS and 0 <= b.left < b.right <= COLUMNS for b in layout)


def test_overlap_and_alignment():
    layout = [Block(Role.TEXT, 0, 0, 2, 10), Block(Role.TEXT, 1, 0, 3, 10), Block(Role.ICON, 9, 20, 11, 25)]
    assert (overlap([layout]), alignment([layout])) == pytest.approx((25, 100 * 2 / 3))


def test_the_layout_command_draws_and_never_over_a_screenshot(writer, models, tmp_path):
    save_head(Workbench(tmp_path, None, tmp_path), "layout", writer)
    capture = shutil.copy(DEMO_FOLDER / "01-shop.xml", tmp_path)
    for number, given_screen in enumerate(([], [capture])):
        models("layout", *given_screen, "--count", 2, "--runs", tmp_path, "-o", tmp_path / f"{number}.png")
        assert len(Image.open(tmp_path / f"{number}.png").getcolors(10**5)) > 10
    with pytest.raises(BadInput, match="screenshot"):
        models("layout", capture, "--runs", tmp_path, "-o", tmp_path / "01-shop.png")

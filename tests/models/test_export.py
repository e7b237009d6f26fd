import numpy as np
import pytest
import torch

from a11y_assist.inference.encoder import Encoder, network_inputs
from a11y_assist.inference.features import make_batch, split_into_chunks
from a11y_assist.inference.inputs import model_input_of
from a11y_assist.sources import DEMO_FOLDER, find_captures
from models.network.uibert import OUTPUTS
from models.recipe import load_recipe
from models.training.loop import WEIGHTS_FILE
from models.training.module import load_module
from tests.trees import button, screen, text

SCREENS = {
    "demo": lambda: find_captures(DEMO_FOLDER)[0].load(),
    "one button and no picture": lambda: screen(button((0, 0, 126, 126), id="zyxxy_share")),
    "nothing to name": lambda: screen(text("Hello", (0, 0, 300, 60))),
    "several windows": lambda: screen(*(button((0, 10 * row, 126, 10 * row + 9)) for row in range(200))),
}


@pytest.mark.parametrize("name", SCREENS)
def test_onnx_and_torch_give_the_same_answers(trained, corpus, name):
    recipe, encoder = load_recipe("tiny"), Encoder(trained / "model")
    view = model_input_of(SCREENS[name](), recipe.crop_side)
    batch = make_batch(list(split_into_chunks(view.nodes)), encoder.lexicon)
    inputs = network_inputs(batch, view.crops, recipe.crop_side)
    with torch.no_grad():
        network = load_module(corpus, recipe, trained / "all" / WEIGHTS_FILE).network
        expected = network({key: torch.from_numpy(rows) for key, rows in inputs.items()})
    given = encoder.network(inputs)
    for output, values in zip(OUTPUTS, expected, strict=True):
        np.testing.assert_allclose(given[output], values, atol=5e-3, err_msg=output)


def test_the_file_holds_no_paths_of_this_computer(trained):
    assert b"uibert.py" not in (trained / "model" / "model.onnx").read_bytes()

import numpy as np
import onnxruntime
import pytest
import torch

from a11y_assist.inference.encoder import Encoder, network_inputs, unit
from a11y_assist.inference.features import make_batch, split_into_chunks
from a11y_assist.inference.inputs import model_input_of
from a11y_assist.onnx_session import Network
from a11y_assist.sources import DEMO_FOLDER, find_captures
from models.export import export_uibert
from models.network.uibert import OUTPUTS
from models.quantization import with_8_bit_convolutions, with_8_bit_products
from models.recipe import load_recipe
from models.tensors import tensors
from models.training.loop import WEIGHTS_FILE
from models.training.module import load_module
from tests.trees import button, screen, text

SCREENS = {
    "demo": lambda: find_captures(DEMO_FOLDER)[0].load(),
    "one button and no picture": lambda: screen(button((0, 0, 126, 126), id="zyxxy_share")),
    "nothing to name": lambda: screen(text("Hello", (0, 0, 300, 60))),
    "several windows": lambda: screen(*(button((0, 10 * row, 126, 10 * row + 9)) for row in range(200))),
}


@pytest.fixture(scope="module")
def uibert(trained, corpus):
    return load_module(corpus, load_recipe("tiny"), trained / "all" / WEIGHTS_FILE).network


@pytest.fixture(scope="module")
def unquantized(uibert, corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "model.onnx"
    path.write_bytes(export_uibert(uibert, corpus, quantized=False))
    return Network(path)


@pytest.mark.parametrize("name", SCREENS)
def test_onnx_and_torch_give_the_same_answers(trained, uibert, unquantized, name):
    side, encoder = uibert.recipe.crop_side, Encoder(trained / "model")
    view = model_input_of(SCREENS[name](), side)
    inputs = network_inputs(make_batch(list(split_into_chunks(view.nodes)), encoder.lexicon), view.crops, side)
    with torch.no_grad():
        expected = dict(zip(OUTPUTS, uibert(tensors(inputs)), strict=True))
    exact, quantized = unquantized(inputs), encoder.network(inputs)
    for output, values in expected.items():
        np.testing.assert_allclose(exact[output], values, atol=5e-3, err_msg=output)
    for output in ("glyphs", "fused"):
        assert (unit(quantized[output]) * unit(exact[output])).sum(-1).min() > 0.98


def test_a_quantized_network_gives_nearly_the_same_outputs():
    torch.manual_seed(0)
    convolution, linear = torch.nn.Conv2d(3, 8, 3), torch.nn.Linear(8 * 6 * 6, 200)
    network = torch.nn.Sequential(convolution, torch.nn.ReLU(), torch.nn.Flatten(), linear).eval()
    pictures = torch.rand(4, 3, 8, 8)
    model = torch.onnx.export(network, (pictures,), input_names=["x"], dynamo=True, verbose=False).model_proto
    model = with_8_bit_convolutions(with_8_bit_products(model), {"x": pictures.numpy()})
    assert {"QuantizeLinear", "MatMulInteger"} <= {node.op_type for node in model.graph.node}
    (outputs,) = onnxruntime.InferenceSession(model.SerializeToString()).run(None, {"x": pictures.numpy()})
    np.testing.assert_allclose(outputs, network(pictures).detach(), atol=0.02)


def test_the_file_holds_no_paths_of_this_computer(trained):
    assert b"uibert.py" not in (trained / "model" / "model.onnx").read_bytes()

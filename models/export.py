"""Writes a trained network as the folder that `--model` reads."""

import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper

from a11y_assist.inference.encoder import HEADS_FOLDER, NETWORK_FILE, TOKENIZER_FILE, ModelRecord, network_inputs
from a11y_assist.inference.features import Chunk, make_batch
from a11y_assist.inference.inputs import Node, Trait
from a11y_assist.storage import write_atomically
from models.calibration import fit_calibration
from models.data.corpus import Corpus
from models.data.examples import ICONS
from models.evaluation.held_out import dev_outcomes
from models.network.uibert import OUTPUTS, UIBert
from models.tensors import tensors

_PER_TOKEN = ("kinds", "boxes", "widgets", "traits", "crop_slots", "strings", "copyable")
_VARYING = {
    **{name: {0: "windows", 1: "tokens"} for name in _PER_TOKEN},
    **{name: {0: "subjects"} for name in ("subjects", "id_strings", "id_words")},
    "paths": {0: "windows", 1: "tokens", 2: "depth"},
    "pieces": {0: "texts"},
    "crops": {0: "pictures"},
}
_SMALLEST_HALVED = 1024


def export_model(network: UIBert, corpus: Corpus, folder: Path) -> None:
    network = network.cpu().float().eval()
    recipe = network.recipe
    outcomes = [outcome for ids in (True, False) for outcome in dev_outcomes(network, corpus, ids)]
    for head in (folder / HEADS_FOLDER).glob("*.onnx"):
        head.unlink()  # it was trained on the encoder that is being replaced
    write_atomically(folder / NETWORK_FILE, to_onnx(network, _sample(corpus, recipe.crop_side), OUTPUTS, _VARYING))
    write_atomically(folder / TOKENIZER_FILE, corpus.tokenizer.encode())
    ModelRecord(
        recipe.name, recipe.crop_side, ICONS, corpus.words, corpus.stock_labels, fit_calibration(outcomes)
    ).save(folder)


def to_onnx(
    network: torch.nn.Module,
    sample: dict[str, torch.Tensor],
    outputs: tuple[str, ...],
    varying: dict[str, dict[int, str]],
) -> bytes:
    """Exports a network that takes one dict of tensors. `varying` names the axes whose size may change."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the exporter warns of its own internals
        program = torch.onnx.export(
            network.eval(),
            (sample, {}),
            input_names=list(sample),
            output_names=outputs,
            dynamic_shapes=[{name: varying.get(name) for name in sample}],
            dynamo=True,
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    _strip_debugging(model.graph)
    _halve_weights(model.graph)
    return bytes(model.SerializeToString())


def _sample(corpus: Corpus, side: int) -> dict[str, torch.Tensor]:
    """Makes an input whose every axis has a size of its own above 1, or the exporter would take it for fixed."""
    nodes = [Node((0, 0, 1, 1), (1,) * 4, 1, Trait.SUBJECT.value, "a" * index, crop=index % 3) for index in range(7)]
    batch = make_batch([Chunk(nodes, range(7))] * 2, corpus.lexicon())
    inputs = network_inputs(batch, [np.zeros((side, side, 3), np.uint8)] * 3, side)
    return tensors(inputs)


def _strip_debugging(graph: onnx.GraphProto) -> None:
    """Removes the exporter's notes, which hold stack traces with the paths of the computer that it ran on."""
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        part.ClearField("metadata_props")


def _halve_weights(graph: onnx.GraphProto) -> None:
    """Stores weights in 16 bits. They are widened again as the model loads, so any CPU computes in 32."""
    for weights in graph.initializer:
        values = numpy_helper.to_array(weights)
        if values.dtype == np.float32 and values.size >= _SMALLEST_HALVED:
            name = weights.name
            weights.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            graph.node.insert(0, onnx.helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT))

"""Writes a trained network as the folder that `--model` reads."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import numpy_helper

from a11y_assist.inference.encoder import network_inputs
from a11y_assist.inference.features import Chunk, make_batch
from a11y_assist.inference.guesses import Evidence
from a11y_assist.inference.inputs import Node, Trait
from a11y_assist.inference.model_folder import HEADS_FOLDER, NETWORK_FILE, RANKER, TOKENIZER_FILE, ModelRecord
from a11y_assist.storage import write_atomically
from models.data.corpus import Corpus
from models.data.examples import ICONS
from models.network.uibert import OUTPUTS, UIBert
from models.quantization import with_8_bit_convolutions, with_8_bit_products
from models.ranker.dataset import RankerData
from models.ranker.network import OUTPUTS as RANKER_OUTPUTS
from models.ranker.training import train_ranker
from models.recipe import Recipe
from models.tensors import tensors
from models.training.folds import folds_of
from models.training.module import load_module

_PER_TOKEN = ("kinds", "boxes", "widgets", "traits", "crop_slots", "strings", "copyable")
_VARYING = {
    **{name: {0: "windows", 1: "tokens"} for name in _PER_TOKEN},
    **{name: {0: "subjects"} for name in ("subjects", "id_strings", "id_words")},
    "paths": {0: "windows", 1: "tokens", 2: "depth"},
    "pieces": {0: "texts"},
    "crops": {0: "pictures"},
}
_SMALLEST_HALVED = 1024
_CALIBRATION_CROPS = 512  # set by judgement

_Axes = dict[str, dict[int, str]]


def export_model(
    corpus: Corpus, data: RankerData, recipe: Recipe, run: Path, calibration: Evidence, folder: Path
) -> None:
    """Trains the ranker on every app, and writes it with the UIBert that saw them all."""
    fold = folds_of(recipe, run)[-1]
    module = load_module(corpus, recipe, fold.weights)
    ranker = train_ranker(data, module, recipe, fold.holds_out)
    queries = {name: rows[:5] for name, rows in data.inputs.items()}
    queries["glyphs"] = torch.ones(5, 3, module.network.image_encoder.width)
    varying = {name: {0: "subjects"} for name in queries} | {"pieces": {0: "texts"}}
    traced_ranker = _traced(ranker, queries | {"pieces": data.pieces}, RANKER_OUTPUTS, varying)
    files = {
        NETWORK_FILE: export_uibert(module.network, corpus, quantized=not recipe.image_model),
        TOKENIZER_FILE: corpus.tokenizer.encode(),
        f"{HEADS_FOLDER}/{RANKER}.onnx": _serialized(with_8_bit_products(traced_ranker)),
    }
    for name, content in files.items():
        write_atomically(folder / name, content)
    ModelRecord(
        recipe=recipe.name,
        crop_side=recipe.crop_side,
        icons=ICONS,
        words=corpus.words,
        stock_labels=corpus.stock_labels,
        calibration=calibration._asdict(),
        heads=[RANKER],  # any other in the folder was trained on the encoder that has been replaced
        known_labels=dict(zip(data.known.labels, data.known.stems, strict=True)),
        usual_verbs=dict(data.known.by_icon),
    ).save(folder)


def export_uibert(network: UIBert, corpus: Corpus, *, quantized: bool) -> bytes:
    """Exports UIBert. `quantized` suits the small CNN, where it was measured; a pretrained one may lose by it."""
    sample = _sample(corpus, network.recipe.crop_side)
    model = _traced(network, tensors(sample), OUTPUTS, _VARYING)
    if quantized:
        crops = corpus.pictures[:: 1 + len(corpus.pictures) // _CALIBRATION_CROPS]
        model = with_8_bit_convolutions(with_8_bit_products(model), sample | {"crops": crops})
    return _serialized(model)


def to_onnx(
    network: torch.nn.Module, sample: dict[str, torch.Tensor], outputs: tuple[str, ...], varying: _Axes
) -> bytes:
    """Exports a network that takes one dict of tensors. `varying` names the axes whose size may change."""
    return _serialized(_traced(network, sample, outputs, varying))


def _traced(
    network: torch.nn.Module, sample: dict[str, torch.Tensor], outputs: tuple[str, ...], varying: _Axes
) -> onnx.ModelProto:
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
    return program.model_proto


def _serialized(model: onnx.ModelProto) -> bytes:
    _strip_debugging(model.graph)
    _halve_weights(model.graph)
    return bytes(model.SerializeToString())


def _sample(corpus: Corpus, side: int) -> dict[str, NDArray[Any]]:
    """Makes an input whose every axis has a size of its own above 1, or the exporter would take it for fixed."""
    nodes = [Node((0, 0, 1, 1), (1,) * 4, 1, Trait.SUBJECT.value, "a" * index, crop=index % 3) for index in range(7)]
    batch = make_batch([Chunk(nodes, range(7))] * 2, corpus.lexicon())
    return network_inputs(batch, [np.zeros((side, side, 3), np.uint8)] * 3, side)


def _strip_debugging(graph: onnx.GraphProto) -> None:
    """Removes the exporter's notes, which hold stack traces with the paths of the computer that it ran on."""
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        part.ClearField("metadata_props")


def _halve_weights(graph: onnx.GraphProto) -> None:
    """Stores weights in 16 bits. They are widened again as the model loads, so any CPU computes in 32.

    A table that is only looked up in stays as it is, and the rows that are picked are widened.
    """

    def widened(name: str) -> onnx.NodeProto:
        return onnx.helper.make_node("Cast", [f"{name}.half"], [name], to=onnx.TensorProto.FLOAT)

    for weights in graph.initializer:
        name, values = weights.name, numpy_helper.to_array(weights)
        if values.dtype != np.float32 or values.ndim < 2 or values.size < _SMALLEST_HALVED:
            continue
        weights.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
        readers = [(at, node) for at, node in enumerate(graph.node) if name in node.input]
        if any(node.op_type != "Gather" for _, node in readers):
            graph.node.insert(0, widened(name))
            continue
        for at, node in reversed(readers):
            graph.node.insert(at + 1, widened(node.output[0]))
            node.input[0], node.output[0] = weights.name, f"{node.output[0]}.half"

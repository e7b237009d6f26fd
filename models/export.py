"""Writes a trained network as the folder that `--model` reads."""

import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import numpy_helper

from a11y_assist.inference.encoder import network_inputs
from a11y_assist.inference.features import Chunk, make_batch
from a11y_assist.inference.guesses import Evidence
from a11y_assist.inference.inputs import Node, Trait
from a11y_assist.inference.model_folder import HEADS_FOLDER, NETWORK_FILE, RANKER, TOKENIZER_FILE, ModelRecord
from a11y_assist.storage import write_atomically
from models.data.corpus import Corpus
from models.data.examples import ICONS
from models.network.uibert import OUTPUTS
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
    files = {
        NETWORK_FILE: to_onnx(module.network, _sample(corpus, recipe.crop_side), OUTPUTS, _VARYING),
        TOKENIZER_FILE: corpus.tokenizer.encode(),
        f"{HEADS_FOLDER}/{RANKER}.onnx": to_onnx(ranker, queries | {"pieces": data.pieces}, RANKER_OUTPUTS, varying),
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

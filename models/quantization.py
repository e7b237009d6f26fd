"""Turns an ONNX network's heaviest layers into 8-bit ones, which a CPU runs faster.

Weights use 7 of the 8 bits (`reduce_range`), or their sums would overflow on a CPU without VNNI.
"""

import math
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import onnx
from numpy.typing import NDArray
from onnxruntime.quantization import QuantType, quant_pre_process, quantize_dynamic, quantize_static

_SMALLEST_MATRIX = 30_000  # set by judgement: the smaller ones take little time, and read positions and facts


def with_8_bit_convolutions(model: onnx.ModelProto, inputs: Mapping[str, NDArray[Any]]) -> onnx.ModelProto:
    """Quantizes the convolutions and what lies between them. `inputs` set the range of each layer's values."""
    names, made = [], set[str]()
    for node in model.graph.node:
        if node.op_type == "Conv" or (node.op_type in ("Relu", "Add") and made.issuperset(node.input)):
            names.append(node.name)
            made.update(node.output)
    batches = iter([inputs])
    return _quantized(
        quantize_static,
        model,
        calibration_data_reader=SimpleNamespace(get_next=lambda: next(batches, None)),
        op_types_to_quantize=["Conv", "Relu", "Add"],
        nodes_to_quantize=names,
        activation_type=QuantType.QUInt8,
    )


def with_8_bit_products(model: onnx.ModelProto) -> onnx.ModelProto:
    """Quantizes the products with large matrices of weights. The range of their inputs is found as they run."""
    large = {weights.name for weights in model.graph.initializer if math.prod(weights.dims) >= _SMALLEST_MATRIX}
    products = (node for node in model.graph.node if node.op_type in ("MatMul", "Gemm") and node.input[1] in large)
    # The quantizer first splits a Gemm in two, and renames the product.
    names = [f"{node.name}_MatMul" if node.op_type == "Gemm" else node.name for node in products]
    if not names:  # to the quantizer, an empty list means every node
        return model
    return _quantized(quantize_dynamic, model, op_types_to_quantize=["MatMul"], nodes_to_quantize=names)


def _quantized(quantize: Callable[..., None], model: onnx.ModelProto, **options: object) -> onnx.ModelProto:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.onnx")
        quant_pre_process(model, path, skip_optimization=True, skip_symbolic_shape=True)
        quantize(path, path, per_channel=True, reduce_range=True, **options)
        return onnx.load(path)

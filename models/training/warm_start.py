"""Starts the image encoder from that of an exported model, which saves a CPU hours of the glyph stage."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from a11y_assist.errors import BadInput
from a11y_assist.inference.model_folder import NETWORK_FILE, ModelRecord
from models.data.concepts import load_concepts
from models.data.corpus import Corpus
from models.data.examples import ICON_NUMBERS
from models.training.module import TrainingModule

_FILTER_SIZE = 0.1  # about the root mean square at which weight decay holds a filter during the glyph stage


@torch.no_grad()
def load_exported_encoder(module: TrainingModule, corpus: Corpus, folder: Path, crops: Tensor) -> None:
    """Loads the image encoder and its two heads. Export folds batch norm into the filters, and `crops` unfold it."""
    stored = {
        it.name.removesuffix(".half"): torch.tensor(numpy_helper.to_array(it)).float()
        for it in onnx.load(folder / NETWORK_FILE).graph.initializer
    }
    network, hooks = module.network, []
    for name, block in network.named_modules():
        if isinstance(block, nn.Sequential) and [type(it) for it in block] == [nn.Conv2d, nn.BatchNorm2d]:
            weight = stored.get(f"{name}.0.weight")
            if weight is None or weight.shape != block.get_parameter("0.weight").shape:
                raise BadInput(f"The image encoder in {folder} has another shape than this recipe's.")
            scale = weight.square().mean((1, 2, 3)).sqrt().clamp(min=1e-6) / _FILTER_SIZE
            block.get_parameter("0.weight").copy_(weight / scale.view(-1, 1, 1, 1))
            hooks.append(block[1].register_forward_pre_hook(_Unfold(scale, stored[f"{name}.0.weight_bias"])))
    network.image_encoder.eval()(module.painter(crops))
    for hook in hooks:
        hook.remove()
    network.glyph_icons.load_state_dict({part: stored[f"glyph_icons.{part}"] for part in ("weight", "bias")})
    known = {label: row for row, label in enumerate(ModelRecord.load(folder).stock_labels)}
    rows = torch.tensor([known.get(label, -1) for label in corpus.stock_labels])
    classes = torch.tensor([ICON_NUMBERS[concept.icon] for concept in load_concepts()])
    for part in ("weight", "bias"):
        labels = stored[f"glyph_labels.{part}"]
        # A new label starts as the average one, and a concept as its class: random rows would upset the encoder.
        network.glyph_labels.get_parameter(part).copy_(torch.cat((labels, labels.mean(0, keepdim=True)))[rows])
        module.glyph_task.concept_head.get_parameter(part).copy_(stored[f"glyph_icons.{part}"][classes])


class _Unfold:
    """Sets a batch norm so that, on the batch that it is about to see, it multiplies by `scale` and adds `bias`."""

    def __init__(self, scale: Tensor, bias: Tensor) -> None:
        self._scale, self._bias = scale, bias

    def __call__(self, norm: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        weight, bias = self._scale * (variance + 1e-5).sqrt(), self._scale * mean + self._bias
        norm.load_state_dict(
            {"running_mean": mean, "running_var": variance, "weight": weight, "bias": bias}, strict=False
        )

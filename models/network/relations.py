"""How two tokens lie to each other, on the screen and in the tree."""

import torch
from torch import Tensor

from models.network.tree_positions import forks_apart

RELATIONS = 8


def relate(boxes: Tensor, paths: Tensor, other_boxes: Tensor, other_paths: Tensor, use_tree: bool) -> Tensor:
    """Returns [..., RELATIONS], broadcasting. Absolute positions alone teach "beside" too slowly from few screens."""
    near, far = other_boxes[..., :2] - boxes[..., :2], other_boxes[..., 2:4] - boxes[..., 2:4]
    gaps = torch.maximum(other_boxes[..., :2] - boxes[..., 2:4], boxes[..., :2] - other_boxes[..., 2:4])
    offsets = 60 * torch.cat((near, (near + far) / 2, gaps), -1)
    forks = torch.stack(forks_apart(paths, other_paths), -1) * use_tree
    return torch.cat((offsets / (1 + offsets.abs()).sqrt() / 2, forks.sqrt()), -1)

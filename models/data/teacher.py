"""What a frozen SigLIP sees in the real crops, for the image encoder to imitate."""

import numpy as np
import torch
from numpy.typing import NDArray
from rich.progress import track
from torch.nn import functional as F

from models.recipe import Recipe

TEACHER_WIDTH = 64
_SIDE = 96  # a crop holds less detail than this, and SigLIP's own 224 would cost five times as much


@torch.no_grad()
def teacher_vectors(recipe: Recipe, pictures: NDArray[np.uint8]) -> NDArray[np.float16]:
    """Returns one row a picture, or no rows if the recipe has no teacher."""
    if not recipe.teacher_model:
        return np.zeros((0, TEACHER_WIDTH), np.float16)
    from sklearn.decomposition import PCA
    from transformers import SiglipVisionModel

    teacher = SiglipVisionModel.from_pretrained(recipe.teacher_model, dtype=torch.bfloat16)
    seen = []
    for chunk in track(torch.split(torch.from_numpy(pictures).permute(0, 3, 1, 2), 64), "Asking the teacher"):
        pixels = F.interpolate(chunk / 127.5 - 1, _SIDE, mode="bicubic").bfloat16()
        seen.append(teacher(pixels, interpolate_pos_encoding=True).pooler_output.float())
    return np.asarray(PCA(TEACHER_WIDTH, random_state=0).fit_transform(F.normalize(torch.cat(seen))), np.float16)

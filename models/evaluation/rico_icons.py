"""Scores the icon head on crops of Rico screens whose shapes people named. They are never trained on."""

import csv
import io
import zipfile
from pathlib import Path

from PIL import Image

from a11y_assist.inference.crops import cut_crop
from a11y_assist.inference.encoder import Encoder
from a11y_assist.inference.inputs import Node, Trait
from a11y_assist.screen import Box
from models.evaluation.acceptance import Share, share

# The raters named shapes. A shape counts as right only in the one class here, whatever else it may mean.
_CLASSES = {
    "arrow_upward": "arrow_upward",
    "chat": "chat",
    "magnifying_glass": "search",
    "phone": "call",
    "play": "play",
    "plus": "add",
    "redo": "redo",
    "take_photo": "camera",
    "three_bars": "menu",
    "three_dots": "more",
    "undo": "undo",
    "x": "close",
}


def score_rico_icons(encoder: Encoder, archive_path: Path) -> Share:
    """Scores icon classes from the pixels and the position alone, as the crops come with no tree."""
    right = []
    with zipfile.ZipFile(archive_path) as archive:
        for row in csv.DictReader(io.StringIO(archive.read("index.tsv").decode()), delimiter="\t"):
            image = Image.open(archive.open(row["file"])).convert("RGB")
            crop = cut_crop(image, Box(0, 0, *image.size), encoder.record.crop_side)
            left, top, end, bottom = map(float, row["box"].split(","))
            node = Node((left, top, end, bottom), traits=Trait.SUBJECT.value, crop=0)
            right.append(encoder.encode([node], [crop.pixels]).guesses[0].icon == _CLASSES[row["class"]])
    return share(right)

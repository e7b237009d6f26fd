"""Reads text from pixels. The engine is large and slow to load, so it loads on first use."""

from functools import cache
from typing import Any

from PIL import Image

from a11y_assist.screen import Box
from a11y_assist.screen.words import spoken
from a11y_assist.understanding import TextLine

_SURE = 0.85


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical", "EngineConfig.onnxruntime.intra_op_num_threads": 1})


def read_screen(image: Image.Image) -> tuple[TextLine, ...]:
    """Every line of text on a screenshot. About a second."""
    found = _engine()(image, use_det=True, use_cls=False, use_rec=True)
    if not found.txts:
        return ()
    boxes = (Box(*map(int, (*corners.min(axis=0), *corners.max(axis=0)))) for corners in found.boxes)
    return tuple(map(TextLine, boxes, found.txts, map(float, found.scores)))


def read_line(image: Image.Image) -> str:
    """The words on a crop that holds one line, or nothing. A lone letter is usually a glyph misread."""
    found = _engine()(image, use_det=False, use_cls=False, use_rec=True)
    text = spoken(found.txts[0]) if found.txts and found.scores[0] >= _SURE else ""
    return text if sum(character.isalnum() for character in text) > 1 else ""

"""Reads text from pixels. The engine is large and slow to load, so it loads on first use."""

from functools import cache
from typing import Any

from PIL import Image

from a11y_assist.screen import Box
from a11y_assist.screen.words import spoken
from a11y_assist.understanding import TextLine

_SURE = 0.85
_QUICK = {
    # Finding lines takes memory in step with the picture's area. They are still read at full size.
    "Det.limit_type": "max",
    "Det.limit_side_len": 640,
    "Rec.rec_batch_num": 1,  # in a batch, each line is padded to the longest
}


@cache
def _engine(quick: bool) -> Any:
    from rapidocr import RapidOCR

    _keep_no_memory_plans()
    quiet = {"Global.log_level": "critical", "EngineConfig.onnxruntime.intra_op_num_threads": 1}
    return RapidOCR(params=quiet | _QUICK if quick else quiet)


@cache
def _keep_no_memory_plans() -> None:
    """ONNX Runtime plans its memory anew for each size of line, which costs 100 MB. RapidOCR has no setting for it."""
    from rapidocr.inference_engine.onnxruntime.main import OrtInferSession

    usual_options = OrtInferSession._init_sess_opts

    def options_without_plans(settings: Any) -> Any:
        options = usual_options(settings)
        options.enable_mem_pattern = False
        return options

    OrtInferSession._init_sess_opts = staticmethod(options_without_plans)


def read_screen(image: Image.Image, quick: bool = False) -> tuple[TextLine, ...]:
    """Every line of text on a screenshot. About a second; `quick` takes half, and may miss small print."""
    found = _engine(quick)(image, use_det=True, use_cls=False, use_rec=True)
    if not getattr(found, "txts", None):  # with no lines, the result may be of a type that lacks it
        return ()
    boxes = (Box(*map(int, (*corners.min(axis=0), *corners.max(axis=0)))) for corners in found.boxes)
    return tuple(map(TextLine, boxes, found.txts, map(float, found.scores)))


def read_line(image: Image.Image) -> str:
    """The words on a crop that holds one line, or nothing. A lone letter is usually a glyph misread."""
    found = _engine(True)(image, use_det=False, use_cls=False, use_rec=True)
    text = spoken(found.txts[0]) if found.txts and found.scores[0] >= _SURE else ""
    return text if sum(character.isalnum() for character in text) > 1 else ""

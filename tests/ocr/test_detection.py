"""Where text is looked for, and our detection against RapidOCR's, which it stands in for."""

import io

import pytest
from PIL import Image
from rapidocr import RapidOCR

from a11y_assist.ocr.canvas import drawn_regions
from a11y_assist.ocr.engine import read_screen
from tests.ocr.pictures import MENU, picture
from tests.trees import node, screen, text


@pytest.mark.parametrize(("angle", "size"), [(0, (1080, 2400)), (20, (540, 1200))])
def test_lines_have_the_boxes_and_order_that_rapidocr_finds(angle, size):
    drawn = picture(*MENU, (40, 1003, "Best"), (860, 996, "Today"))
    image = Image.open(io.BytesIO(drawn)).rotate(angle, Image.Resampling.BILINEAR, fillcolor="white").resize(size)
    reference = RapidOCR(params={"Det.limit_type": "max", "Det.limit_side_len": 640})
    expected = [(*map(int, it.min(0)), *map(int, it.max(0))) for it in reference(image, True, False, False).boxes]
    found = [line.box for line in read_screen(image, quick=True)]
    assert len(found) >= 3
    assert found == [box for box in expected if angle == 0 or box in found]  # a slanted line may be illegible


@pytest.mark.parametrize("size", [(1, 1), (20, 240), (2400, 200)])
def test_a_blank_picture_of_any_shape_has_no_lines(size):
    assert read_screen(Image.new("RGB", size, "white"), quick=True) == ()


def test_a_web_view_and_its_page_are_one_region_but_a_smaller_view_is_its_own():
    outer, page, inner = (100, 600, 900, 1100), (100, 600, 901, 1100), (300, 650, 800, 800)
    web = node("android.webkit.WebView", outer, node("android.webkit.WebView", page), node("SurfaceView", inner))
    shown = screen(text("Flash cards", (0, 200, 500, 300)), web, image=picture(*MENU))
    assert drawn_regions(shown) == [page, inner]

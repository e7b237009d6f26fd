"""Screenshots as people save them are lined up with the dump, or set aside with a reason."""

import io

import cv2
import numpy as np
import pytest
from PIL import ExifTags, Image

from tests.trees import button, screen

UPRIGHT, TURNED = (540, 1200), (1200, 540)
MARK = (200, 200, 300, 300)


def drawn(size=UPRIGHT, mark=MARK):
    image = Image.new("RGB", size, (200, 200, 200))
    image.paste((40, 40, 40), mark)
    return image


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def assert_lined_up(built, size, mark=MARK):
    assert (built.notes, built.image.size, built.image.mode) == ((), size, "RGB")
    assert built.image.convert("L").point(lambda level: 255 * (level < 120)).getbbox() == pytest.approx(mark, abs=2)
    assert built.image.getpixel((5, 5)) == pytest.approx((200, 200, 200), abs=3)


def transparent():
    image = drawn()
    image.putalpha(0)
    return saved(image)


def turned_by_its_metadata(kind="JPEG"):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(drawn().rotate(90, expand=True), kind, exif=exif)


def with_its_metadata_last():
    png = turned_by_its_metadata("PNG")
    start, end = png.index(b"eXIf") - 4, png.index(b"IDAT") - 4
    return png[:start] + png[end:-12] + png[start:end] + png[-12:]


FORMS = {
    "JPEG": lambda: saved(drawn(), "JPEG"),
    "CMYK": lambda: saved(drawn().convert("CMYK"), "JPEG"),
    "WebP": lambda: saved(drawn(), "WEBP", method=0),
    "transparent": transparent,
    "palette": lambda: saved(drawn().quantize(), transparency=b"\x80\x40"),
    "grey": lambda: saved(drawn().convert("LA")),
    "16-bit": lambda: saved(drawn().convert("I").point(lambda level: level * 257).convert("I;16")),
    "16-bit colour": lambda: cv2.imencode(".png", np.asarray(drawn(), np.uint16) * 257)[1].tobytes(),
    "EXIF": turned_by_its_metadata,
    "EXIF in a PNG": lambda: turned_by_its_metadata("PNG"),
    "EXIF after a PNG's pixels": with_its_metadata_last,
    "a PNG without its closing chunk": lambda: saved(drawn())[:-12],
    "doubled": lambda: saved(drawn().resize((1080, 2400))),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_picture(form):
    assert_lined_up(screen(button(MARK), image=FORMS[form](), box=(0, 0, *UPRIGHT)), UPRIGHT)


ROOTS = {
    "whole": (UPRIGHT, (0, 0, 540, 1200)),
    "above a navigation bar": (UPRIGHT, (0, 0, 540, 1137)),
    "a dialog": (UPRIGHT, (40, 420, 500, 750)),
    "a bottom sheet": (UPRIGHT, (0, 700, 540, 1200)),
    "turned": (TURNED, (0, 0, 1200, 540)),
    "turned, beside a navigation bar": (TURNED, (0, 0, 1137, 540)),
    "turned, beside a cut-out": (TURNED, (64, 0, 1200, 540)),
    "turned, a dialog": (TURNED, (350, 150, 850, 420)),
}


@pytest.mark.parametrize("factor", [1, 2, 3])
@pytest.mark.parametrize("case", ROOTS)
def test_a_scaled_down_picture_is_brought_back(case, factor):
    size, root = ROOTS[case]
    assert_lined_up(screen(button(root), image=drawn(size).reduce(factor), box=root), size)


@pytest.mark.parametrize("factor", [0.9, 0.95, 1.1, 2])
@pytest.mark.parametrize("root", [(40, 420, 500, 750), (40, 150, 500, 480), (0, 420, 540, 750)], ids=str)
def test_a_slightly_scaled_picture_of_a_dialog_is_brought_back(root, factor):
    picture = drawn()
    picture.paste("white", (root[0] + 20, root[1] + 200, root[2] - 20, root[3]))
    picture.paste("white", (root[0] + 20, root[1], root[0] + 100, root[3]))
    picture.paste("white", (root[2] - 100, root[1], root[2] - 20, root[3]))
    scaled = picture.resize([round(side * factor) for side in UPRIGHT])
    assert_lined_up(screen(button(root), image=scaled, box=root), UPRIGHT)


def test_a_menu_halfway_down_is_no_scaled_dialog():
    picture, menu = drawn(), (20, 320, 400, 610)
    picture.paste("white", menu)
    assert_lined_up(screen(button(menu), image=picture, box=menu), UPRIGHT)


def test_an_enlarged_picture_may_show_a_bar_that_the_window_leaves_out():
    assert_lined_up(screen(button(MARK), image=drawn().resize((720, 1600)), box=(0, 0, 540, 1137)), UPRIGHT)


def with_damaged_metadata():
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.ImageDescription: "words"})
    words_as_a_number = exif.tobytes().replace(b"\x01\x0e\x00\x02", b"\x01\x1a\x00\x02")
    return saved(drawn(), "JPEG", exif=words_as_a_number)


UNUSABLE = {
    "damaged": with_damaged_metadata,
    "no screenshot": lambda: None,
    "does not match": lambda: drawn(TURNED),
    "black": lambda: Image.new("RGB", UPRIGHT),
    "cut off": lambda: saved(drawn())[:400],
    "is no PNG": lambda: saved(drawn(), "BMP"),
    "PowerShell": lambda: saved(drawn()).decode("cp437").encode("utf-16"),
}


@pytest.mark.parametrize("reason", UNUSABLE)
def test_without_a_usable_picture_the_tree_is_still_read(reason):
    built = screen(button(MARK, desc="Share"), image=UNUSABLE[reason](), box=(0, 0, *UPRIGHT))
    assert (built.image, built.stops[0].label) == (None, "Share")
    assert reason in built.notes[0]

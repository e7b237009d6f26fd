import io
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from a11y_assist.adb.screenshots import decode_screencap

FUZZ = settings(max_examples=100, derandomize=True, deadline=None)
ORANGE = {1: b"\xff\x82\0\xff", 2: b"\xff\x82\0\0", 3: b"\xff\x82\0", 4: b"\0\xfc", 5: b"\0\x82\xff\xff"}


def raw(width, height, pixel_format, colour_space=b""):
    return struct.pack("<3I", width, height, pixel_format) + colour_space + ORANGE[pixel_format] * width * height


def png():
    file = io.BytesIO()
    Image.new("RGBA", (3, 2), "orange").save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize("colour_space", [b"", b"\1\0\0\0"], ids=["before Android 9", "since"])
@pytest.mark.parametrize("pixel_format", ORANGE)
def test_each_pixel_format(pixel_format, colour_space):
    picture = decode_screencap(raw(3, 2, pixel_format, colour_space))
    assert picture.size == (3, 2)
    assert picture.getpixel((0, 0)) == picture.getpixel((2, 1)) == pytest.approx((255, 130, 0), abs=1)


def test_png():
    assert decode_screencap(png()).size == (3, 2)


@pytest.mark.parametrize(
    "output",
    [
        b"",
        b"Failed to take screenshot.\n",
        raw(3, 2, 1)[:-1],
        raw(0, 0, 1),
        png()[:40],
        struct.pack("<4I", 2**31, 9, 1, 0),
    ],
)
def test_a_failure_is_no_picture(output):
    assert decode_screencap(output) is None


@FUZZ
@given(
    st.sampled_from([png(), raw(3, 2, 1), raw(3, 2, 4)]), st.integers(0, 80), st.integers(0, 8), st.binary(max_size=8)
)
def test_damage_gives_a_whole_picture_or_none(output, start, lost, noise):
    picture = decode_screencap(output[:start] + noise + output[start + lost :])
    assert picture is None or len(picture.convert("RGB").tobytes()) == 3 * picture.width * picture.height > 0

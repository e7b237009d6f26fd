"""A slide's picture, encoded as Android's tools encode it."""

import base64
import io
import struct
from functools import lru_cache
from typing import Literal

from PIL import Image

Encoding = Literal["raw", "png", "jpeg-base64"]

RGBA_8888 = 1
SRGB = 1
STATUS_BAR_SHARE = 0.035


@lru_cache(maxsize=16)  # a raw frame is 10 MB
def encode(picture: bytes, encoding: Encoding, *, secure: bool = False) -> bytes:
    image = Image.open(io.BytesIO(picture)).convert("RGBA")
    if secure:
        image.paste("black", (0, int(image.height * STATUS_BAR_SHARE), *image.size))
    if encoding == "raw":
        return struct.pack("<4I", *image.size, RGBA_8888, SRGB) + image.tobytes()
    file = io.BytesIO()
    if encoding == "png":
        image.save(file, "PNG", compress_level=1)
        return file.getvalue()
    image.convert("RGB").save(file, "JPEG", quality=80)
    return base64.encodebytes(file.getvalue())

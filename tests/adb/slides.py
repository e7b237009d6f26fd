"""Small screens for the stand-in to show."""

import io

from PIL import Image

from device import Slide
from tests.trees import hierarchy, text, window

SIZE = (360, 800)


def line(words, top=100):
    return text(words, (20, top, 340, top + 30))


def status_bar(clock="9:30"):
    return window(text(clock, (10, 0, 60, 24)), box=(0, 0, 360, 24), package="com.android.systemui")


def slide(*children, colour="white", others=(), rotation=0):
    size = SIZE[::-1] if rotation % 2 else SIZE
    xml = hierarchy(window(*children, box=(0, 0, *size)), *others)
    picture = io.BytesIO()
    Image.new("RGB", size, colour).save(picture, "PNG")
    return Slide(xml.replace(b'rotation="0"', b'rotation="%d"' % rotation), picture.getvalue())


def page(title, **options):
    return slide(line(title), *(line("Row", 200 + 40 * row) for row in range(5)), **options)


def pages():
    return [page("First"), page("Second", colour="yellow"), page("Third", colour="cyan")]

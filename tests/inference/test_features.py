import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from a11y_assist.inference.crops import cut_crop
from a11y_assist.inference.features import CHUNK_NODES, split_into_chunks
from a11y_assist.inference.inputs import Node, screen_nodes
from a11y_assist.screen import Box
from tests.icons import icon
from tests.trees import node, screen

quick = settings(derandomize=True, max_examples=60, deadline=None)


@quick
@given(st.integers(0, 1000))
def test_each_node_belongs_to_exactly_one_window(count):
    nodes = [Node((0, 0, 1, 1), text=str(place)) for place in range(count)]
    chunks = list(split_into_chunks(nodes))
    assert [chunk.nodes[place] for chunk in chunks for place in chunk.own] == nodes
    assert [chunk.start + place for chunk in chunks for place in chunk.own] == list(range(count))
    assert all(len(chunk.nodes) <= CHUNK_NODES for chunk in chunks)


@quick
@given(st.integers(0, 399), st.integers(0, 399), st.integers(1, 400), st.integers(1, 400))
def test_any_box_gives_a_crop(left, top, width, height):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 2, (800, 800, 3), np.uint8) * 255)
    box = Box(left, top, left + width, top + height)
    crop = cut_crop(noise, box, 48)
    assert crop.pixels.shape == (48, 48, 3)
    assert box.contains(crop.ink)


def test_a_glyph_gives_the_same_crop_wherever_it_sits_in_its_target():
    image = Image.new("RGB", (200, 200), "white")
    image.paste(icon("play", 60), (70, 70))
    snug, loose = (cut_crop(image, box, 48).pixels for box in (Box(70, 70, 130, 130), Box(60, 40, 150, 135)))
    assert np.array_equal(snug, loose)


def test_what_a_user_typed_never_reaches_the_model():
    field = node("EditText", (0, 0, 900, 126), text="my diagnosis", hint="Notes", clickable=True)
    assert [each.text for each in screen_nodes(screen(field)).values()] == ["Notes"]

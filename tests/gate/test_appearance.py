from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from a11y_assist.gate.appearance import LOOK, look_of, looks_alike
from tests.icons import DARK, GLYPHS, icon


@pytest.mark.parametrize("disc", [False, True])
@pytest.mark.parametrize("name", GLYPHS)
def test_size_and_theme_do_not_count(name, disc):
    look = look_of(icon(name, disc=disc))
    assert all(looks_alike(look, look_of(icon(name, side, DARK, disc))) for side in (72, 96, 192, 400))


@pytest.mark.parametrize("disc", [False, True])
def test_glyphs_are_told_apart(disc):
    looks = [look_of(icon(name, disc=disc)) for name in GLYPHS]
    assert not any(looks_alike(*pair) for pair in combinations(looks, 2))


@pytest.mark.filterwarnings("error")
@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(1, 40), st.integers(1, 40), st.randoms())
def test_any_crop_has_a_look_or_none(width, height, random):
    look = look_of(Image.frombytes("RGB", (width, height), random.randbytes(3 * width * height)))
    assert not look or (LOOK.fullmatch(look) and looks_alike(look, look))

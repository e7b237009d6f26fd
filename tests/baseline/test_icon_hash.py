from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from a11y_assist.identity.icon_hash import ICON_HASH, hash_icon, icons_match
from tests.icons import DARK, GLYPHS, icon


@pytest.mark.parametrize("disc", [False, True])
@pytest.mark.parametrize("name", GLYPHS)
def test_size_and_theme_do_not_count(name, disc):
    icon_hash = hash_icon(icon(name, disc=disc))
    assert all(icons_match(icon_hash, hash_icon(icon(name, side, DARK, disc))) for side in (72, 96, 192, 400))


@pytest.mark.parametrize("disc", [False, True])
def test_glyphs_are_told_apart(disc):
    icon_hashes = [hash_icon(icon(name, disc=disc)) for name in GLYPHS]
    assert not any(icons_match(*pair) for pair in combinations(icon_hashes, 2))


@pytest.mark.filterwarnings("error")
@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.integers(1, 40), st.integers(1, 40), st.randoms())
def test_any_crop_has_a_look_or_none(width, height, random):
    icon_hash = hash_icon(Image.frombytes("RGB", (width, height), random.randbytes(3 * width * height)))
    assert not icon_hash or (ICON_HASH.fullmatch(icon_hash) and icons_match(icon_hash, icon_hash))

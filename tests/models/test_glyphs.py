import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.data import glyphs
from models.data.concepts import ConceptIndex, load_concepts
from models.data.glyphs import SIDE, Glyphs, IconSet, load_sets, render_glyphs

CONCEPTS = load_concepts()
INDEX = ConceptIndex()
POINTS_LEFT = '<path fill="currentColor" d="M2 12L18 8v8z"/>'


def render(folder, icons, aliases=None, prefixes=("test",), **options):
    for prefix in prefixes:
        package = folder / "node_modules/@iconify-json" / prefix
        package.mkdir(parents=True)
        bodies = {name: {"body": body} for name, body in icons.items()}
        collection = {"icons": bodies, "aliases": aliases or {}, "width": 24, "height": 24}
        (package / "icons.json").write_text(json.dumps(collection))
    return render_glyphs(folder, [IconSet(prefix, "1.0.0", "MIT", prefix, **options) for prefix in prefixes])


def bar(height):
    return f'<rect width="24" height="{height}"/>'


def concept_names(rendered):
    return [CONCEPTS[number].name if number >= 0 else None for number in rendered.concept]


@pytest.mark.parametrize(
    ("icon", "family", "label"),
    [
        ("baseline-arrow-back", "material", "Back"),
        ("more-vertical-24-regular", "fluent", "More options"),
        ("add-user", "other", "Add friend"),
        ("circle-plus-bold", "other", "Add"),
        ("microphone-slash", "other", "Unmute"),
        ("text-bold-bold", "solar", "Bold"),
        ("list", "ph", "Open navigation menu"),
        ("list", "other", "List view"),
        ("fast-forward", "other", "Fast forward"),
    ],
)
def test_icon_names_lead_to_labels(icon, family, label):
    assert CONCEPTS[INDEX.find(icon, family)].labels[0] == label


@settings(derandomize=True, max_examples=60)
@given(st.sampled_from(CONCEPTS), st.sampled_from(["", "-duotone", "-24-regular"]))
def test_a_style_does_not_change_the_concept(concept, style):
    family, _, name = concept.names[0].rpartition(":")
    assert CONCEPTS[INDEX.find(name + style, family)] == concept


def test_overrides_name_known_sets():
    known = {name for icon_set in load_sets() for name in (icon_set.prefix, icon_set.family)}
    assert {name.split(":")[0] for c in CONCEPTS for name in c.names if ":" in name} <= known


def test_licences_allow_any_use():
    for icon_set in load_sets():
        assert re.fullmatch(r"MIT|ISC|Unlicense|(Apache|OFL|CC0|CC-BY)-\d\.\d|BSD-3-Clause", icon_set.licence)


def test_ink_is_fitted_tightly_and_keeps_its_aspect(tmp_path):
    (mask,) = render(tmp_path, {"minus": '<rect x="2" y="1" width="12" height="3"/>'}).masks
    expected = np.zeros((SIDE, SIDE))
    expected[18:30] = 255
    assert (mask == expected).all()


def test_aliases_are_flipped_and_turned(tmp_path):
    aliases = {
        "arrow-right": {"parent": "arrow-left", "hFlip": True},
        "arrow-up": {"parent": "arrow-left", "rotate": 1},
        "arrow-down": {"parent": "arrow-right", "rotate": 1},
    }
    rendered = render(tmp_path, {"arrow-left": POINTS_LEFT}, aliases)
    masks = dict(zip(concept_names(rendered), rendered.masks.astype(int), strict=True))
    for name, turns in (("arrow down", 1), ("arrow right", 2), ("arrow up", 3)):
        assert np.abs(masks[name] - np.rot90(masks["arrow left"], turns)).mean() < 2


def test_blanks_repeats_and_misleading_names_are_left_out(tmp_path):
    icons = {"minus": bar(2), "minus-bold": bar(2.0), "plus": "<g/>", "filter": bar(9)}
    rendered = render(tmp_path, icons, {"search": {"parent": "minus"}}, prefixes=["material"])
    assert concept_names(rendered) == ["minus"]


def test_a_set_is_capped(tmp_path):
    assert len(render(tmp_path, {f"minus-{n}": bar(n) for n in range(2, 12)}, cap=3).masks) == 3


def test_brand_sets_give_only_logos(tmp_path):
    assert concept_names(render(tmp_path, {"target": bar(2), "github": bar(4)}, brands=True)) == ["github"]


@pytest.mark.parametrize(("prefixes", "names"), [("abcd", ["ice cream"]), ("a", [])])
def test_open_vocabulary_is_widespread_and_unlike_any_concept(tmp_path, prefixes, names):
    rendered = render(tmp_path, {"ice-cream-outline": bar(2), "search-party": bar(4)}, prefixes=prefixes)
    assert (rendered.names, concept_names(rendered)) == (names, [None] * len(names))


def test_saved_glyphs_survive_a_reordered_table(tmp_path, monkeypatch):
    saved = render(tmp_path, {"minus": bar(2), "arrow-left": POINTS_LEFT, "banana": bar(5)}, prefixes="abcd")
    saved.save(tmp_path / "glyphs.npz.xz")
    monkeypatch.setattr(glyphs, "load_concepts", lambda: CONCEPTS[::-1])
    loaded = Glyphs.load(tmp_path / "glyphs.npz.xz")
    assert (loaded.masks == saved.masks).all()
    assert loaded.names == saved.names
    assert [CONCEPTS[::-1][n].name if n >= 0 else None for n in loaded.concept] == ["arrow left", "minus", None]


def test_a_newer_file_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(glyphs, "FORMAT_VERSION", glyphs.FORMAT_VERSION + 1)
        render(tmp_path, {"minus": bar(2)}).save(tmp_path / "glyphs.npz.xz")
    with pytest.raises(ValueError, match="newer"):
        Glyphs.load(tmp_path / "glyphs.npz.xz")

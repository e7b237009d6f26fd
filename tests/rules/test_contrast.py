import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageColor, ImageDraw, ImageFont

from a11y_assist.rules.contrast import contrast, mend
from tests.rules.verdicts import found, reasons
from tests.trees import button, node, screen, text

BOX, ICON = (100, 400, 700, 540), (100, 400, 226, 526)
WORDS = "Delivery options"


def page(background="white"):
    return Image.new("RGB", (1080, 2400), background)


def written(colour, image=None, size=34):
    image = image or page()
    ImageDraw.Draw(image).text((400, 470), WORDS, colour, ImageFont.load_default(size), anchor="mm")
    return image


def test_both_colours_and_a_passing_one_are_given():
    (finding,) = found("text-contrast", screen(text(WORDS, BOX), image=written("#AAAAAA")))
    assert finding.evidence == {
        "ratio": 2.32,
        "needed_ratio": 4.5,
        "foreground": "#AAAAAA",
        "background": "#FFFFFF",
        "passing_foreground": "#767676",
        "text": WORDS,
    }


@pytest.mark.parametrize(
    ("colour", "background", "size", "expected"),
    [
        ("#767676", "white", 26, []),
        ("#767676", "white", 34, []),
        ("#8C8C8C", "white", 34, ["warning"]),
        ("#8C8C8C", "white", 42, ["info"]),
        ("#8C8C8C", "white", 64, []),
        ("#AAAAAA", "white", 64, ["warning"]),
        ("white", "#121212", 34, []),
        ("#444444", "#121212", 34, ["warning"]),
        ("#FF0000", "#008200", 34, ["warning"]),  # the same grey
        ("#F2F2F2", "white", 34, ["warning"]),
    ],
)
def test_thresholds(colour, background, size, expected):
    shown = screen(text(WORDS, BOX), image=written(colour, page(background), size))
    assert [finding.severity for finding in found("text-contrast", shown)] == expected
    assert not reasons("text-contrast", shown)


@pytest.mark.parametrize("inset", [0, 12])
@pytest.mark.parametrize("radius", [0, 16, 58])
@pytest.mark.parametrize(("border", "colour", "faults"), [("#DDDDDD", "black", 0), ("black", "#BBBBBB", 1)])
def test_borders_are_left_out(border, colour, faults, radius, inset):
    image = written(colour)
    outline = BOX[0] + inset, BOX[1] + inset, BOX[2] - inset - 1, BOX[3] - inset - 1
    ImageDraw.Draw(image).rounded_rectangle(outline, radius, outline=border, width=4)
    assert len(found("text-contrast", screen(node("Button", BOX, text=WORDS), image=image))) == faults


def test_a_fields_underline_is_left_out():
    image = written("#BBBBBB")
    image.paste("black", (110, 515, 690, 520))
    assert found("text-contrast", screen(node("EditText", BOX, hint=WORDS), image=image))


def test_white_on_a_pale_button_is_mended_by_the_button():
    image = page()
    ImageDraw.Draw(image).rounded_rectangle(BOX, 70, "#FF9800")
    (finding,) = found("text-contrast", screen(node("Button", BOX, text=WORDS), image=written("white", image)))
    assert finding.evidence["background"] == "#FF9800"
    assert contrast(ImageColor.getrgb(finding.evidence["passing_background"]), (255, 255, 255)) >= 4.5


@pytest.mark.parametrize("kind", ["View", "Switch"])
def test_text_in_any_class(kind):
    assert found("text-contrast", screen(node(kind, BOX, text=WORDS), image=written("#AAAAAA")))


def test_disabled_controls_are_left_out():
    control = node("FrameLayout", BOX, text(WORDS, BOX), clickable=True, enabled=False)
    assert not found("text-contrast", screen(control, image=written("#AAAAAA")))


@pytest.mark.parametrize("background", ["photo", "gradient"])
def test_cannot_tell_on_a_busy_background(background):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (8, 30, 3), np.uint8))
    image = page()
    image.paste((noise if background == "photo" else Image.linear_gradient("L")).resize((600, 140)), BOX)
    shown = screen(text(WORDS, BOX), image=written("#AAAAAA", image))
    assert not found("text-contrast", shown)
    assert reasons("text-contrast", shown) == ["cannot tell: it is on a photo or a gradient"]


@pytest.mark.parametrize(
    ("background", "reason"), [(None, "no usable screenshot"), ("black", "no usable screenshot"), ("white", "nothing")]
)
def test_no_pixels_give_no_verdict(background, reason):
    shown = screen(text(WORDS, BOX), image=background and page(background))
    assert not found("text-contrast", shown)
    assert reason in reasons("text-contrast", shown)[0]


@pytest.mark.parametrize(
    ("colour", "control", "faults"),
    [
        ("#BBBBBB", button(ICON, desc="Add"), 1),
        ("#BBBBBB", node("View", ICON, node("View", ICON, desc="Add"), clickable=True), 1),
        ("#8C8C8C", button(ICON, desc="Add"), 0),
        ("#BBBBBB", button(ICON, desc="Add", enabled=False), 0),
        ("#BBBBBB", node("LinearLayout", BOX, node("ImageView", ICON), text("Add", BOX), clickable=True), 0),
    ],
)
def test_icons(colour, control, faults):
    image = page()
    image.paste(colour, (140, 459, 186, 467))
    image.paste(colour, (159, 440, 167, 486))
    assert len(found("image-contrast", screen(control, image=image))) == faults


colours = st.tuples(*[st.integers(0, 255)] * 3)


@settings(derandomize=True, deadline=None)
@given(colours, colours, st.sampled_from([3.0, 4.5]))
def test_the_passing_colour_passes(foreground, background, ratio):
    side, colour = mend(foreground, background, ratio)
    assert contrast(colour, background if side == "foreground" else foreground) >= ratio

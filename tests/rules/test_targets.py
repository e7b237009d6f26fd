"""The rules that read where a control is."""

import pytest

from tests.rules.verdicts import found, reasons, severities
from tests.trees import button, node, screen, text

CARD = (100, 400, 900, 800)


@pytest.mark.parametrize(
    ("box", "dpi", "small"),
    [
        ((100, 400, 226, 526), 420, False),
        ((100, 400, 225, 525), 420, False),  # 47.6 rounds up
        ((100, 400, 224, 526), 420, True),
        ((0, 400, 84, 526), 420, False),  # 32 dp is enough at the display's edge
        ((0, 400, 126, 484), 420, True),
        ((100, 400, 196, 496), 420, True),
        ((100, 400, 196, 496), None, False),  # 48 dp at 320 dpi
        ((100, 400, 163, 463), None, True),
    ],
)
def test_size(box, dpi, small):
    shown = screen(button(box), dpi=dpi)
    assert bool(found("small-target", shown)) == small
    assert bool(reasons("small-target", shown)) == (dpi is None)


def test_a_tablet_may_have_a_low_density():
    assert not found("small-target", screen(button((100, 400, 196, 496)), dpi=None, box=(0, 0, 2560, 1600)))


@pytest.mark.parametrize(
    ("around", "options", "severity"),
    [
        ("FrameLayout", {}, "error"),
        ("FrameLayout", {"clickable": True}, "warning"),
        ("ListView", {"clickable": True}, "error"),
        ("WebView", {}, "warning"),
    ],
)
def test_what_is_around_a_small_target(around, options, severity):
    assert severities("small-target", screen(node(around, CARD, button((200, 500, 263, 563)), **options))) == [severity]


def test_a_low_full_width_row_is_judged_unless_it_is_cut():
    rows = [text("Row", (0, top, 1080, bottom), clickable=True) for top, bottom in ((400, 430), (430, 520), (520, 610))]
    shown = screen(node("RecyclerView", (0, 400, 1080, 610), *rows, scrollable=True))
    assert [finding.bounds.top for finding in found("small-target", shown)] == [430, 520]  # the last has a whole twin
    assert reasons("small-target", shown) == ["cut by a scroller or the dump's end, so its full size is unknown"]


def test_a_sideways_scroller_cuts_only_widths():
    chips = text("Tea", (100, 400, 400, 480), clickable=True), text("Mugs", (1040, 400, 1080, 560), clickable=True)
    shown = screen(node("HorizontalScrollView", (0, 400, 1080, 560), *chips, scrollable=True))
    assert [finding.bounds.left for finding in found("small-target", shown)] == [100]


def test_duplicate_bounds():
    def judged(**inner):
        return found("duplicate-bounds", screen(node("FrameLayout", CARD, text("Pay", CARD, **inner), clickable=True)))

    assert [finding.severity for finding in judged(clickable=True)] == ["error"]
    assert not judged(long_clickable=True)


def test_a_container_of_stops_cannot_be_reached():
    def judged(**inner):
        card = node("FrameLayout", CARD, text("Mug", (120, 420, 500, 600), **inner), clickable=True)
        return severities("unreachable-action", screen(card))

    assert judged(focusable=True) == ["warning"]
    assert judged(clickable=True) == ["info"]
    assert judged() == []

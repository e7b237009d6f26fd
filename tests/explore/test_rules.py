"""The rules that compare a screen with its usual self, or with a walk by the Tab key."""

from dataclasses import replace

import pytest
from PIL import Image, ImageDraw, ImageFont

from a11y_assist.inference.prediction import Prediction
from a11y_assist.rules import RULES
from a11y_assist.rules.engine import check_screen
from a11y_assist.screen.tab_walk import TabWalk
from tests.explore.apps import link, slot
from tests.trees import node, screen, text

WORDS = "Water the fern today"


def messages(shown, *rules):
    found, _ = check_screen(shown, Prediction(), [RULES[rule] for rule in rules])
    return [(finding.rule, element.id_name, finding.evidence.get("fault")) for finding, element in found]


def label(drawn, size, box):
    image, patch = (
        Image.new("RGB", (1080, 2400), "white"),
        Image.new("RGB", (box[2] - box[0], box[3] - box[1]), "white"),
    )
    ImageDraw.Draw(patch).text((4, 8), drawn, "black", ImageFont.load_default(size))
    image.paste(patch, box[:2])
    shown = screen(text(WORDS, box, id="label"), image=image)
    return replace(shown, state=replace(shown.state, font_scale=size / 40))


@pytest.mark.parametrize(
    ("drawn", "box", "is_cut"),
    [
        (WORDS, (100, 400, 1000, 520), False),
        ("Water the\nfern today", (100, 400, 600, 620), False),
        (WORDS, (100, 400, 1000, 466), True),
        ("Water the...", (100, 400, 600, 520), True),
    ],
)
def test_text_that_grows_or_wraps_is_not_cut_off(drawn, box, is_cut):
    large = replace(label(drawn, 80, box), usual=label(WORDS, 40, (100, 400, 600, 466)))
    assert messages(large, "broken-layout") == [("broken-layout", "label", "cut")] * is_cut


def test_what_scrolled_away_or_moved_into_a_menu_is_not_gone():
    def layout(action, *rows):
        bar = node("LinearLayout", slot(0), link("", 0, id=action), id="bar")
        return screen(
            bar, node("ScrollView", (0, 450, 1080, 2400), *(link(it, 1 + n, id=it) for n, it in enumerate(rows)))
        )

    assert messages(replace(layout("overflow", "a"), usual=layout("edit", "a", "b")), "broken-layout") == []


@pytest.mark.parametrize(
    ("reached", "loop", "expected"),
    [
        ("abc", "abc", []),
        ("ab", "ab", [("keyboard-unreachable", "c", None)]),
        ("ab", "b", [("keyboard-trap", "b", None)]),
        ("abc", "c", []),
    ],
)
def test_a_loop_is_a_trap_only_if_it_keeps_the_focus_from_something(reached, loop, expected):
    shown = screen(*(link(name, number, id=name) for number, name in enumerate("abc")))
    named = {element.id_name: element for element in shown.elements}
    walk = TabWalk(frozenset(map(named.get, reached)), tuple(map(named.get, loop)))
    assert messages(replace(shown, tab_walk=walk), "keyboard-trap", "keyboard-unreachable") == expected

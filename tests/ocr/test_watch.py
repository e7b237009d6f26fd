"""When `watch` reads a canvas."""

import json

import pytest

from a11y_assist.ocr.engine import TextLine
from a11y_assist.ocr.reader import OcrText
from a11y_assist.screen import Box
from a11y_assist.sources import build_screen
from a11y_assist.watch.follower import CanvasFollower
from device import Slide
from device.rig import HAS_ADB, Rig, wait_until
from device.watcher import Watcher
from tests.ocr.pictures import MENU, drawn, picture
from tests.trees import DISPLAY, dump, node, text

REGION = Box(*DISPLAY)


def game(track, *lines):
    return Slide(
        dump(node("SurfaceView", DISPLAY), text(track, (40, 2000, 400, 2060))), picture((40, 2000, track), *lines)
    )


@pytest.mark.skipif(not HAS_ADB, reason="needs adb")
def test_a_game_is_read_when_it_comes_and_after_a_touch_and_not_as_its_tree_changes():
    with Rig() as rig:
        standin = rig.plug([game("First song", *MENU)])
        with Watcher("--device", standin.serial, "--format", "jsonl") as watcher:
            first = json.loads(watcher.out.until("Quit game")[-1])
            assert first["narration"][0].endswith("mostly out of a screen reader's reach")
            assert first["narration"][-2:] == ["High scores, read from pixels", "Quit game, read from pixels"]
            standin.show(game("Second song", (380, 700, "Choose a world"), MENU[2]))
            second = json.loads(watcher.out.until("Second song")[-1])
            assert (second["narration"], drawn(second)) == (["Second song"], drawn(first))
            wait_until(lambda: standin.touch_readers)
            standin.touch(900, 400)
            assert json.loads(watcher.out.until("world")[-1])["narration"] == ["Choose a world, read from pixels"]


def test_words_that_came_under_a_keyboard_are_withheld_for_as_long_as_they_show():
    idle = build_screen("", dump(), None)
    typing = build_screen("", dump(node("EditText", (0, 0, 9, 9), focused=True)), None)
    showing = []

    def read(screen, region):
        if screen is typing:
            return OcrText(withheld=(region,), typing=True)
        return OcrText(tuple(TextLine(region, words, 1) for words in showing))

    follow = CanvasFollower(read)

    def said(*lines):
        showing[:] = lines
        follow.expire()
        return [line.text for line in follow(idle, REGION).lines]

    assert said("The gate") == ["The gate"]
    assert follow(typing, REGION).withheld == (REGION,)
    assert said("The gate", "mellon") == ["The gate"]
    assert said("mellon", "Try again") == ["Try again"]
    assert said("The hall") == ["The hall"]

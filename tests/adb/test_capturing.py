"""What a captured screen holds, and when one is taken."""

import io
import logging
import threading

import pytest
from PIL import Image, ImageDraw

from a11y_assist.adb import Route, settling
from a11y_assist.errors import DeviceError
from a11y_assist.privacy.masks import MASK_COLOUR
from a11y_assist.screen import Box
from device import Fault, Slide
from device.rig import wait_until
from device.watcher import Watcher
from tests.adb.slides import SIZE, line, page, slide, status_bar
from tests.trees import PACKAGE, node, window

ALL_ROUTES = pytest.mark.parametrize("route", [Route.AGENT, Route.FAST, Route.PLAIN])
WHITE, YELLOW = (255, 255, 255), (255, 255, 0)


@ALL_ROUTES
def test_each_change_is_yielded_with_its_own_picture(standin, watch, route):
    watcher = watch(standin, capture=route)
    first = watcher.next()
    standin.advance()
    second = watcher.next()
    assert (first.title, first.image.getpixel((5, 400)), first.dpi) == ("First", WHITE, 420)
    assert (second.title, second.image.getpixel((5, 400)), second.source) == ("Second", YELLOW, standin.serial)


def test_density_follows_the_device_unless_given(standin, open_phone):
    phone = open_phone(standin)
    standin.dpi = 540
    assert phone.capture().dpi == 540
    phone.release()
    assert open_phone(standin, dpi=160).capture().dpi == 160


@pytest.mark.parametrize("faults", [(), (Fault.SHUFFLED_WINDOWS,), (Fault.TICKING,)])
def test_an_unchanged_screen_costs_no_screenshot(rig, watch, faults):
    standin = rig.plug([page("Home", others=[status_bar(clock)]) for clock in ("9:30", "9:31")], faults=faults)
    watcher = watch(standin)
    assert watcher.next().image is not None
    standin.advance()
    watcher.let_dumps_pass(5)
    assert (standin.calls["screenshot"], watcher.seen.qsize()) == (1, 0)
    standin.show(page("Away"))
    assert watcher.next().title == "Away"


@pytest.mark.parametrize(
    ("fault", "note"), [(Fault.SECURE_WINDOW, "secure"), (Fault.FAILED_SCREENSHOT, "no screenshot")]
)
def test_without_pixels_the_tree_is_used_alone(standin, open_phone, fault, note):
    standin.inject(fault)
    screen = open_phone(standin).capture()
    assert (screen.title, screen.image) == ("First", None)
    assert note in screen.notes[0]


@pytest.mark.parametrize("fault", [Fault.TWO_DISPLAYS, Fault.WIDE_COLOUR])
def test_awkward_displays_still_give_exact_pixels(rig, open_phone, fault):
    standin = rig.plug([page("Home", colour=(12, 133, 77))], faults=[fault])
    phone = open_phone(standin)
    assert phone.capture().image.getpixel((5, 400)) == (12, 133, 77)
    standin.calls.clear()
    phone.capture()
    assert standin.calls["screenshot"] == 1


@ALL_ROUTES
def test_a_change_between_tree_and_picture_is_captured_again(standin, open_phone, route):
    standin.before_screenshot = lambda: standin.show(1)
    screen = open_phone(standin, capture=route).capture()
    assert (screen.title, screen.image.getpixel((5, 400)), standin.calls["screenshot"]) == ("Second", YELLOW, 2)


@pytest.mark.parametrize(
    ("verdicts", "fading", "screenshots"),
    [([True], True, 1), ([False, True], True, 2), ([False] * 9, True, 4), ([False], False, 2)],
)
def test_a_refused_screenshot_is_taken_again_while_it_changes(standin, open_phone, verdicts, fading, screenshots):
    answers, greys = iter(verdicts), iter(range(100, 250, 25))

    def in_sync(_):
        if fading:
            standin.show(page("First", colour=(next(greys),) * 3))
        return next(answers)

    assert open_phone(standin, in_sync=in_sync).capture().in_sync is verdicts[-1]
    assert standin.calls["screenshot"] == screenshots


def test_a_transition_is_waited_out(standin, watch):
    standin.inject(Fault.ANIMATING)
    watcher = watch(standin, capture=Route.FAST)
    watcher.let_dumps_pass(6)
    standin.clear()
    assert (watcher.next().stops[0].element.box.top, standin.calls["screenshot"]) == (100, 1)


def test_endless_motion_gives_the_tree_then_the_picture_at_rest(standin, watch, monkeypatch):
    monkeypatch.setitem(settling.SETTLE_LIMIT_SECONDS, Route.AGENT, 0.9)
    standin.inject(Fault.ANIMATING)
    watcher = watch(standin)
    moving = watcher.next()
    assert (moving.title, moving.image, standin.calls["screenshot"]) == ("First", None, 0)
    assert "kept moving" in moving.notes[0]
    standin.clear()
    assert any(watcher.next().image for _ in range(3))


def test_plain_explains_a_screen_that_is_never_idle(standin, open_phone, monkeypatch):
    monkeypatch.setattr(settling, "EMPTY_TREE_SECONDS", 0)
    standin.inject(Fault.TICKING)
    with pytest.raises(DeviceError, match="never stops moving"):
        open_phone(standin, capture=Route.PLAIN).capture()


def test_plain_keeps_no_picture_with_a_notification_in_it(standin, open_phone, monkeypatch):
    monkeypatch.setitem(settling.SETTLE_LIMIT_SECONDS, Route.PLAIN, 0.2)
    standin.before_screenshot = lambda: standin.inject(Fault.NOTIFICATION)
    screen = open_phone(standin, capture=Route.PLAIN).capture()
    assert (screen.title, screen.image, standin.calls["screenshot"]) == ("First", None, 1)
    assert "notification" in screen.notes[0]


def test_plain_waits_out_a_banner_in_the_status_bars_own_window(standin, open_phone, monkeypatch):
    monkeypatch.setitem(settling.SETTLE_LIMIT_SECONDS, Route.PLAIN, 0.2)
    phone = open_phone(standin, capture=Route.PLAIN)
    standin.overlays = [("StatusBar", "com.android.systemui", Box(0, 0, 360, 24))]
    assert phone.capture().notes == ()
    standin.overlays = [("StatusBar", "com.android.systemui", Box(0, 0, 360, 800))]
    assert phone.capture().image is None


def test_plain_paints_over_another_apps_floating_window(standin, open_phone):
    standin.overlays = [("Bubble", "org.example.chat", Box(280, 500, 360, 580)), ("", "org.dim", Box(0, 0, 360, 800))]
    screen = open_phone(standin, capture=Route.PLAIN).capture()
    assert (screen.image.getpixel((300, 540)), screen.image.getpixel((200, 540))) == (MASK_COLOUR, WHITE)


@pytest.mark.parametrize(("margin", "radius", "colour"), [(0, 0, "#303034"), (8, 20, "#f0f0fa"), (12, 4, "navy")])
def test_a_banner_that_nothing_reports_is_not_recorded(rig, tmp_path, margin, radius, colour):
    picture, file = Image.new("RGB", SIZE, "white"), io.BytesIO()
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((margin, 30, 360 - margin, 150), radius, fill=colour)
    pen.rectangle((60, 70, 250, 82), fill="magenta")  # its words
    picture.save(file, "PNG")
    standin = rig.plug([Slide(page("Home").xml, file.getvalue())])
    with Watcher("--device", standin.serial, "--capture", "plain", "--no-model", "--record", tmp_path) as watcher:
        watcher.out.until("Screen:")
        wait_until(lambda: list(tmp_path.rglob("*.png")))
    saved = Image.open(next(tmp_path.rglob("*.png"))).convert("RGB")
    assert (saved.getpixel((100, 76)), saved.getpixel((100, 400))) == (MASK_COLOUR, WHITE)


def test_a_banners_words_are_painted_over_even_if_it_has_no_outline(rig, open_phone):
    picture, file = Image.new("RGB", SIZE, "white"), io.BytesIO()
    pen = ImageDraw.Draw(picture)
    pen.text((60, 45), "Your results came back", "magenta", font_size=15)
    pen.text((30, 202), "Home", "black", font_size=18)
    picture.save(file, "PNG")
    standin = rig.plug([Slide(slide(line("Home", 200)).xml, file.getvalue())])
    shown = open_phone(standin, capture=Route.PLAIN).capture().image
    assert {colour for _, colour in shown.crop((0, 0, 360, 150)).getcolors()} == {WHITE, MASK_COLOUR}
    assert shown.crop((0, 190, 360, 800)) == picture.crop((0, 190, 360, 800))


def test_the_apps_own_bar_is_no_banner(rig, open_phone):
    picture, file = Image.new("RGB", SIZE, "white"), io.BytesIO()
    picture.paste("navy", (0, 0, 360, 80))
    picture.paste("white", (30, 45, 150, 60))
    picture.save(file, "PNG")
    bar = slide(node("ViewGroup", (0, 24, 360, 80), line("Home", 38)))
    assert open_phone(rig.plug([Slide(bar.xml, file.getvalue())]), capture=Route.PLAIN).capture().masked == ()


def test_display_p3_is_converted_to_srgb(rig, open_phone):
    standin = rig.plug([page("Home", colour="#D63864")], faults=[Fault.DISPLAY_P3])
    assert open_phone(standin).capture().image.getpixel((5, 400)) == pytest.approx((0xE9, 0x1E, 0x63), abs=2)


def test_a_screenshot_risked_in_a_transition_is_thrown_away(standin, watch):
    watcher = watch(standin)
    watcher.next()
    standin.before_screenshot = lambda: standin.show(2)
    standin.advance()
    screen = watcher.next()
    assert (screen.title, screen.image.getpixel((5, 400))) == ("Third", (0, 255, 255))


def test_other_windows_are_told_apart(rig, open_phone):
    keys = window(box=(0, 500, 360, 800), package="org.example.glide")
    standin = rig.plug([page("Home", others=[keys, status_bar()])], faults=[Fault.SHUFFLED_WINDOWS])
    standin.keyboard = "org.example.glide"
    windows = open_phone(standin).capture().windows
    packages = [[root.package for root in roots] for roots in windows]
    assert packages == [[PACKAGE], ["org.example.glide"], ["com.android.systemui"]]


@ALL_ROUTES
def test_a_shown_password_stays_secret(rig, open_phone, caplog, route):
    def form(value, hidden):
        box = (20, 200, 340, 250)
        return slide(node("EditText", box, text=value, password=hidden, id="second", clickable=True))

    caplog.set_level(logging.DEBUG)
    standin = rig.plug([form("•••••••", True), form("hunter2", False)])
    phone = open_phone(standin, capture=route)
    phone.capture()
    phone.release()
    standin.advance()
    shown = phone.capture()
    assert "hunter2" not in repr(shown.elements) + repr(shown.stops) + caplog.text
    assert shown.image.getpixel((100, 225)) == MASK_COLOUR


def test_the_clipboard_is_never_logged(standin, open_phone, notices, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    open_phone(standin, capture=Route.FAST).capture()
    assert standin.calls["server_start"] == 1
    assert standin.clipboard not in caplog.text + "".join([*capfd.readouterr(), *notices])


@pytest.mark.parametrize(("depth", "cut"), [(120, False), (230, True)])
def test_deep_trees_are_read_or_said_to_be_cut(rig, open_phone, depth, cut):
    tree = line("Deep")
    for _ in range(depth):
        tree = node("FrameLayout", (0, 0, 360, 800), tree)
    screen = open_phone(rig.plug([slide(tree)])).capture()
    assert any(element.text == "Deep" for element in screen.elements) != cut
    assert any("cut at 200 levels" in note for note in screen.notes) == cut


def test_a_lost_emoji_is_a_label_and_is_not_spoken_as_dots(rig, open_phone):
    standin = rig.plug([slide(node("Button", (20, 100, 100, 180), text="🎉", clickable=True))])
    [stop] = open_phone(standin, capture=Route.FAST).capture().stops
    assert stop.label
    assert ".." not in str(stop.utterance)


def test_the_tree_is_never_asked_for_compressed(standin, open_phone):
    open_phone(standin, capture=Route.FAST).capture()
    assert standin.calls["dump"]
    assert not standin.calls["compressed_dump"]


@pytest.mark.parametrize("rotation", range(4))
def test_a_touch_is_scaled_and_rotated(rig, open_phone, rotation):
    standin = rig.plug([page("Home", rotation=rotation)])
    stop = threading.Event()
    touches = open_phone(standin).touches(stop)
    threading.Thread(target=lambda: (wait_until(lambda: standin.touch_readers), standin.touch(31, 250))).start()
    assert next(touches) == (31, 250)
    stop.set()
    assert not list(touches)
    wait_until(lambda: not standin.touch_readers)

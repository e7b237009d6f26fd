import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from a11y_assist.pipeline import Pipeline, Settings
from a11y_assist.results import Suggestion
from a11y_assist.sources import build_screen
from a11y_assist.watch.narration import Narrator, Wording
from tests.icons import FixedPredictor
from tests.trees import button, hierarchy, node, text, window

NEW = "new screen"


def page(*extra, title="Basket", package="com.example.shop"):
    fixed = [text(title, (40, 100, 600, 200), id="title"), button((900, 100, 1026, 226), id="share")]
    fixed += [text(words, (40, 2000 + 100 * n, 900, 2080 + 100 * n)) for n, words in enumerate(("Total", "Pay"))]
    return build_screen("test", hierarchy(window(*fixed, *extra, package=package)), None, dpi=420)


def status(words, top=600):
    return text(words, (40, top, 40 + 30 * len(words), top + 80), id="status")


def rows(*names):
    items = (text(name, (0, 600 + 150 * n, 1080, 750 + 150 * n), id="row") for n, name in enumerate(names))
    return node("RecyclerView", (0, 600, 1080, 1900), *items, scrollable=True)


def told(*screens, every=1, touched=False):
    """What is said of each screen after the first."""
    narrator, said = Narrator(), []
    for number, screen in enumerate(screens):
        narration = narrator.tell(screen, now=number * every, touched=touched)
        words = [screen.stops[place].utterance.as_is() for place in narration.stops]
        said.append(NEW if narration.new_screen else words + [f"gone: {name}" for name in narration.gone])
    assert said[0] == NEW
    return said[1:]


def test_a_new_screen_is_read_whole_and_in_order():
    screen = page(status("Empty"))
    assert Narrator().tell(screen, now=0).stops == tuple(range(len(screen.stops)))


def test_another_app_or_page_is_a_new_screen():
    settings_page = page(rows("Account", "Privacy", "Help", "About"), title="Settings")
    assert told(page(), page(package="com.example.bank")) == [NEW]
    assert told(page(rows("Fern", "Ivy", "Moss", "Palm")), settings_page) == [NEW]


def test_a_dialog_is_a_new_screen():
    question = window(text("Delete?", (140, 1000, 900, 1100), id="message"), box=(100, 950, 980, 1400))
    assert told(page(), build_screen("test", hierarchy(question), None)) == [NEW]


def test_a_switch_is_said_however_often_it_flips():
    states = [
        page(node("Switch", (40, 600, 400, 730), text="Gift", checkable=True, checked=n % 2 == 1)) for n in range(6)
    ]
    assert told(*states) == [[f"{state}, Gift, Switch"] for state in ("on", "off", "on", "off", "on")]


def test_scrolling_says_only_the_rows_that_came():
    assert told(page(rows("Fern", "Ivy", "Moss")), page(rows("Ivy", "Moss", "Palm"))) == [["Palm"]]


def test_a_message_is_said_when_it_comes_and_goes():
    assert told(page(), page(status("Saved")), page()) == [["Saved"], ["gone: Saved"]]


def test_clocks_progress_and_spinners_are_silent():
    spinner = node("ProgressBar", (400, 900, 600, 1100), text="40.0")
    assert told(*(page(status(time)) for time in ("9:59 AM", "10:00 AM", "12:00 PM")), every=60) == [[], []]
    assert told(*(page(status(f"Downloading, {n}%")) for n in (9, 10, 11))) == [[], []]
    assert told(page(), page(spinner), page()) == [[], []]
    assert told(page(title="0:59"), page(title="1:00")) == [[]]


def test_a_clock_stays_silent_while_the_screen_is_touched():
    narrator = Narrator()
    narrations = [narrator.tell(page(status(f"0:0{n}")), now=n, touched=n > 1) for n in range(5)]
    assert not any(narrations[1:])


def test_a_time_set_by_a_finger_is_said():
    assert told(page(status("7:30")), page(status("8:30")), touched=True) == [["8:30"]]


def test_a_carousel_falls_silent_until_it_has_rested():
    slides = [page(status(words)) for words in ("Sale", "New in", "Gifts", "Seeds", "Tools")]
    assert told(*slides, every=4) == [["New in"], ["Gifts"], [], []]
    assert told(*slides, every=60) == told(*slides, touched=True) == [["New in"], ["Gifts"], ["Seeds"], ["Tools"]]


def test_typing_is_followed():
    typed = [page(node("EditText", (40, 600, 900, 730), text="fern"[:n], focused=True)) for n in range(1, 5)]
    assert told(*typed) == [["fe, Edit box"], ["fer, Edit box"], ["fern, Edit box"]]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["Fern", "Ivy", "Moss", "12"]), max_size=6), st.integers(0, 200))
def test_stops_that_only_move_are_not_said(names, shift):
    before, after = (page(*(status(name, 600 + by + 90 * n) for n, name in enumerate(names))) for by in (0, shift))
    assert told(before, after) == [[]]


@pytest.mark.parametrize(
    ("confidence", "as_is", "said"),
    [
        (0.95, False, "Share, button, suggested"),
        (0.6, False, "maybe Share, button, suggested"),
        (0.1, False, "Unlabelled, button"),
        (0.95, True, "Unlabelled, Button"),
    ],
)
def test_a_guess_is_marked_hedged_or_held_back(monkeypatch, confidence, as_is, said):
    screen = page()
    predictor = FixedPredictor({screen.stops[1].box: Suggestion("Share", confidence, "share")})
    utterances = Wording(as_is).utterances(Pipeline(Settings(), predictor).run(screen), Narrator().tell(screen, now=0))
    assert utterances == ["Basket" if as_is else "Basket, 1 problem", "Basket", said, "Total", "Pay"]

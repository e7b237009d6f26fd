from pathlib import Path

import pytest

from a11y_assist.adb.driver import Setting
from a11y_assist.adb.player import CRASH, HOME, AppGraph, PlayedDriver
from a11y_assist.errors import BadInput, DeviceError
from a11y_assist.outputs.exploration import Ending, Mishap, Reason
from a11y_assist.pipeline import Pipeline, Settings
from benchmarks.explore import explore, layout_counts, try_everything
from device.generated_app import write_app as generate
from tests.explore.apps import Explored, link, page, permission_dialog, slot, write_app
from tests.trees import dump, node, text

LIST = (0, 300, 1080, 2100)


def rows(titles, **attributes):
    items = (node("TextView", slot(n), text=it, id="row", **attributes) for n, it in enumerate(titles))
    return node("RecyclerView", LIST, *items, id="list", scrollable=True)


def test_it_beats_trying_everything_in_half_the_steps_and_does_no_harm():
    generate(folder := Path("app"), screens=60, seed=7)
    graph = AppGraph.load(folder)
    theirs = max(layout_counts(try_everything(graph, 120, reverse=it), folder)[-1] for it in (False, True))
    trace, harms = explore(graph, Pipeline(Settings(use_model=False)), steps=60)
    assert (len(trace), harms) == (60, 0)
    assert layout_counts(trace, folder)[-1] >= theirs


def test_a_seed_repeats_its_walk():
    generate(folder := Path("app"), screens=15)
    first, again, other = (Explored(folder, steps=25, seed=seed).reached for seed in (1, 1, 2))
    assert first == again != other


def test_a_bounded_run_says_what_it_did_not_get_to():
    generate(folder := Path("app"), screens=15)
    bounded = Explored(folder, steps=4)
    assert (bounded.account.steps, bounded.account.ending) == (4, Ending.STEPS)
    assert Reason.STOPPED in bounded.untried.values()
    assert Explored(folder, duration=1e-6).account.ending is Ending.DURATION


def test_rows_that_lead_to_one_layout_are_folded_and_the_list_is_scrolled():
    pages = {f"list{n}": page("List", rows([f"Item {n}{it}" for it in "abcdefghij"], clickable=True)) for n in range(4)}
    edges = [(name, row, "item") for name in pages for row in range(10)]
    scrolls = [(f"list{n}", LIST, f"list{n + 1}") for n in range(3)]
    explored = Explored(write_app(pages | {"item": page("Item")}, *edges, *scrolls))
    assert "list3" in explored.reached
    assert [result.title for result in explored.results] == ["List", "Item"]
    assert list(explored.untried.values()).count(Reason.REPEATED) > 20


@pytest.mark.parametrize("clickable", [True, False])
def test_rows_that_lead_to_different_screens_are_all_followed(clickable):
    names = ["Sound", "Display", "Storage", "Network", "Battery"]
    screens = {"menu": page("Menu", rows(names, clickable=clickable))} | {it: page(it) for it in names}
    assert Explored(write_app(screens, *(("menu", n, it) for n, it in enumerate(names)))).titles == {"Menu", *names}


def test_a_state_behind_a_lookalike_is_reached_again():
    screens = {"first": page("Form", "Go"), "later": page("Form", "Go"), "hub": page("Hub", "One", "Two")}
    edges = ("first", 0, "hub"), ("hub", 0, "later"), ("hub", 1, "later2"), ("later2", "BACK", "later")
    assert "Deep" in Explored(write_app(screens | {"later2": page("Deep")}, *edges)).titles


@pytest.mark.parametrize("moment", (1, 2))
def test_a_screen_that_changes_during_a_screenshot_gets_no_tap_meant_for_the_last(monkeypatch, moment):
    def home(count):
        return page("Home", "Other", node("ImageButton", slot(1), id="picture", clickable=True), text(count, slot(2)))

    screens = {"a": home("one"), "b": home("two"), "offer": page("Offer", "Buy", "Pay"), "paid": page("Paid")}
    capture, taken = PlayedDriver.capture, []

    def interrupted(driver):
        taken.append(capture(driver))
        if len(taken) == moment:
            driver.player._show("offer")
        return taken[-1]

    monkeypatch.setattr(PlayedDriver, "capture", interrupted)
    assert "paid" not in Explored(write_app(screens, ("a", 0, "b"), ("offer", 0, "paid"), ("offer", 1, "paid"))).reached


def test_a_switch_is_flipped_back():
    off, on = (page("Options", link("Dark", 0, checkable=True, checked=it)) for it in (False, True))
    explored = Explored(write_app({"off": off, "on": on}, ("off", 0, "on"), ("on", 0, "off")))
    assert explored.reached == ["on", "off"]


def test_a_permission_that_the_app_can_do_without_is_refused():
    screens = {"ask": permission_dialog(), "granted": page("Granted"), "home": page("Home")}
    explored = Explored(write_app(screens, ("ask", 0, "granted"), ("ask", 1, "granted"), ("ask", 2, "home")))
    assert (explored.titles, explored.incidents) == ({"Home"}, [])


@pytest.mark.parametrize("refusal", ["ask", HOME])
def test_a_permission_that_the_app_needs_to_open_is_granted_narrowly(refusal):
    screens = {"ask": permission_dialog(), "always": page("Always"), "once": page("Once")}
    explored = Explored(write_app(screens, ("ask", 0, "always"), ("ask", 1, "once"), ("ask", 2, refusal)))
    assert (explored.titles, explored.incidents) == ({"Once"}, [Mishap.PERMISSION_GRANTED])


def test_a_later_permission_is_never_granted():
    screens = {"home": page("Home", "Scan"), "ask": permission_dialog(), "granted": page("Granted")}
    explored = Explored(write_app(screens, ("home", 0, "ask"), ("ask", 0, "granted"), ("ask", 1, "granted")))
    assert "granted" not in explored.reached


def test_androids_notice_at_launch_is_dismissed():
    notice = dump(
        text("Built for an older version", slot(1)), link("OK", 0, id="android:id/button1"), package="android"
    )
    assert Explored(write_app({"notice": notice, "home": page("Home")}, ("notice", 0, "home"))).titles == {"Home"}


def test_another_app_that_opens_with_the_launch_is_backed_out_of():
    screens = {"picker": page("Picker", "Ada", package="com.other"), "home": page("Home"), "chosen": page("Chosen")}
    assert Explored(write_app(screens, ("picker", 0, "chosen"), ("picker", "BACK", "home"))).titles == {"Home"}


def test_an_app_that_never_opens_is_an_error():
    with pytest.raises(DeviceError, match=r"did not open: com\.other is in front"):
        Explored(write_app({"other": page("Other", "Go", package="com.other")}))


def test_it_goes_on_from_the_screen_in_front_and_launches_last():
    screens = {"out": page("Welcome"), "in": page("Account", "Orders", "Oops"), "orders": page("Orders")}
    app = write_app(screens, ("in", 0, "orders"), ("orders", "BACK", "in"))
    explored = Explored(app, take_over=True, before=lambda player: setattr(player, "name", "in"))
    assert [(it.title, it.steps[0]) for it in explored.results] == [
        ("Account", "Start where the run began"),
        ("Orders", "Start where the run began"),
        ("Welcome", "Launch"),
    ]


def test_a_crash_under_a_setting_is_reported():
    screens = {"home": page("Home", "Go"), "home@dark": page("Home", "Go"), "next": page("Next")}
    account = Explored(write_app(screens, ("home", 0, "next"), ("home@dark", 0, CRASH)), also=[Setting.DARK]).account
    assert [(it.kind, it.detail) for it in account.incidents] == [(Mishap.CRASH, "with dark")]
    assert account.revisits[0].missed == ("screen 2 (Next)",)


def test_a_translated_screen_is_found_again_and_judged_again():
    def pair(first, second, mirrored):
        boxes = [(100, 300, 500, 440), (580, 300, 980, 440)][:: -1 if mirrored else 1]
        return [
            node("Button", box, text=it, id="b", clickable=True) for box, it in zip(boxes, (first, second), strict=True)
        ]

    screens = {"home": page("Home", *pair("One", "Two", False)), "one": page("One"), "two": page("Two")}
    screens |= {"home@rtl": page("Home الرئيسية", *pair("واحد", "حذف", True)), "one@rtl": page("One الصفحة الأولى")}
    app = write_app(screens)
    left, right = [100, 300, 500, 440], [580, 300, 980, 440]
    edges = [("home", left, "one"), ("home", right, "two"), ("home@rtl", right, "one"), ("home@rtl", left, "two")]
    listed = ", ".join(f'{{"from": "{start}", "tap": {box}, "to": "{end}"}}' for start, box, end in edges)
    (app / "graph.json").write_text((app / "graph.json").read_text().replace("[]", f"[{listed}]"))
    explored = Explored(app, also=[Setting.RTL])
    assert (explored.reached.count("one"), explored.reached.count("two")) == (2, 1)
    assert [name.partition("(")[2] for name in explored.account.revisits[0].missed] == ["Two)"]


def test_landscape_reports_what_no_longer_fits():
    wide = dump(
        node(
            "LinearLayout",
            (0, 0, 2400, 1080),
            text("Home", (100, 100, 900, 200), id="title"),
            link("Top", 0, id="b0"),
            id="page_Home",
        ),
        box=(0, 0, 2400, 1080),
    )
    explored = Explored(
        write_app({"home": page("Home", "Top", "Low"), "home@landscape": wide}), also=[Setting.LANDSCAPE]
    )
    (finding,) = explored.results[-1].findings
    assert (explored.results[-1].setting, finding.message) == ("landscape", 'It no longer shows "Low".')


def test_a_tap_follows_the_edge_of_the_topmost_control():
    row = node("LinearLayout", slot(0), node("Button", (840, 300, 980, 440), clickable=True), clickable=True)
    player = PlayedDriver(AppGraph.load(write_app({"a": page("A", row), "b": page("B")}, ("a", 0, "b")))).player
    player.tap((900, 350))
    player.press("BACK")
    assert player.name == "a"
    player.tap((200, 350))
    assert player.name == "b"
    player.launch()
    assert player.name == "a"


def test_a_graph_that_names_a_missing_screen_is_refused():
    with pytest.raises(BadInput, match="names the screen b"):
        AppGraph.load(write_app({"a": page("A")}, ("a", 0, "b")))


def test_a_label_that_leads_elsewhere_on_each_screen_is_followed_to_the_end():
    def step(number):
        return dump(text(f"Step {number}", (100, 100, 900, 200)), link("Next", 0))

    edges = ((str(number), 0, str(number + 1)) for number in range(19))
    assert len(Explored(write_app({str(number): step(number) for number in range(20)}, *edges)).titles) == 20

"""What the HTML and the Markdown say of a run: its problems, their order, the summaries and the criteria."""

import re
import shutil
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from PIL import Image, ImageDraw

from a11y_assist import Auditor
from a11y_assist.outputs.formats import render
from a11y_assist.outputs.marks import TagLayout, crop_around
from a11y_assist.results import Basis, Control, Finding, Remedy, ScreenResult, Severity, Suggestion
from a11y_assist.screen import Box
from tests.trees import button, dump, text

BOX, DISPLAY = Box(100, 100, 200, 200), Box(0, 0, 720, 1280)
SOUND = button((100, 400, 300, 600), id="share", desc="Share")
FAILED, CLEAN, OPEN = "Failed", "No fault found", "Needs a person"


def finding(name, rule="missing-label", severity=Severity.ERROR, **more):
    remedy = Remedy.LABEL if rule == "missing-label" else None
    return replace(Finding(rule, severity, BOX, "A fault.", f"shop:id/{name}", remedy=remedy, group=name), **more)


def result(name, *findings, package="shop", **more):
    stop = Control(BOX, "Buy", None, "Buy", "Buy", "", "Button", "", "")
    return ScreenResult(name, package, name, DISPLAY[2:], 280, (stop,), findings, **more)


def page(results, name="html"):
    written = "".join(render(name, results))
    return lxml.html.fromstring(written if name == "html" else MarkdownIt().enable("table").render(written))


def rows(results, name):
    cells = ([" ".join(cell.text_content().split()) for cell in row] for row in page(results, name).iter("tr"))
    return {first.split()[0]: rest for first, *rest in cells}


def audited(*controls, pictured=True, **options):
    image = Image.new("RGB", (1080, 2400), "white")
    ImageDraw.Draw(image).ellipse((160, 460, 240, 540), "black")
    auditor = Auditor(model=False, dpi=420, pictures=False, **options)
    return auditor.audit_dump(dump(*controls), image if pictured else None).screens


@pytest.fixture(params=["html", "markdown"])
def name(request):
    return request.param


def test_problems_come_by_severity_then_harm_and_reach(name):
    common = [finding("common", "small-target")] * 5
    mild = [finding("mild", "text-contrast", Severity.WARNING)] * 50
    first = result("a", *mild, finding("rare", "small-target"), finding("nameless"), *common)
    said = page([first, result("b", *common)], name).text_content()
    assert re.findall(r"View #(\w+)", said)[:4] == ["common", "nameless", "rare", "mild"]
    assert "10 times on 2 screens" in said


def test_summaries_count_distinct_problems_and_say_what_was_checked(name):
    twice = [finding("share")] * 2
    results = [
        result("a", *twice),
        result("b", *twice, finding("faint", "text-contrast", Severity.WARNING)),
        result("canvas", package="game", blind=DISPLAY),
        ScreenResult("blank", "game", "blank"),
    ]
    table = rows(results, name)
    assert table["shop"] == ["1", "1", "0", "2 checked"]
    assert table["game"] == ["0", "0", "0", "1 partly checked, 1 not checked"]
    assert [table[screen] for screen in ("a", "blank")] == [["1", "0", "0", "Checked"], ["0", "0", "0", "Not checked"]]


def test_tabs_that_are_built_alike_each_get_a_card():
    tabs = [finding("tab", resource_id="", suggestion=Suggestion(label, 0.9, "")) for label in ("Home", "Profile")]
    cards = page([result("a", *tabs), result("b", *tabs)]).find_class("problem")
    assert [card.find_class("suggestion")[0].findtext(".//bdi") for card in cards] == ["Home", "Profile"]


def test_one_control_with_two_guesses_keeps_one_card():
    guesses = [finding("fab", suggestion=Suggestion(label, 0.9, "")) for label in ("Add", "Create")]
    (card,) = page([result("a", guesses[0]), result("b", guesses[1])]).find_class("problem")
    assert 'other places: "Create"' in card.text_content()


def test_a_card_pictures_each_control_that_it_covers():
    tabs = [finding("tab", "small-target", label=label) for label in ("Home", "Profile", "Home")]
    crops = page([result("Start", *tabs, picture=b"jpeg")]).find_class("crop")
    assert [crop.get("aria-label") for crop in crops] == [
        f"Enlarge the picture of {label} on Start" for label in ("Home", "Profile")
    ]


def test_a_card_gives_a_reviewer_the_runners_up_the_basis_and_the_row():
    guess = Suggestion("Delete", 0.9, "", alternatives=("Remove", "Trash"), basis=(Basis.GLYPH, Basis.ID))
    bin_ = finding("bin", suggestion=guess, row_text="Rent", evidence={"spoken": "", "cut": True})
    said = " ".join(page([result("a", bin_)]).find_class("problem")[0].text_content().split())
    assert all(part in said for part in ("Or: Remove Trash", "the glyph and the id", '"Rent"', "No screenshot"))
    assert "cut yes" in said and "spoken" not in said


def test_stops_that_share_their_bounds_do_not_each_list_every_problem():
    screen = result("a", *(finding(f"view{number}") for number in range(100)))
    transcript = page([replace(screen, elements=screen.elements * 100)]).find_class("spoken")[0]
    assert 100 <= len(transcript.find_class("badge")) < 1000


def test_anchors_outlast_other_findings_and_screens():
    def anchors(*results):
        return set(page(results).xpath("//article/@id"))

    known = result("b", finding("share", "small-target"))
    before = anchors(replace(known, source="monday/b"))
    after = anchors(result("a", finding("new")), replace(known, source="tuesday/b"))
    assert (len(before), len(before & after), len(after)) == (2, 2, 4)


def test_the_table_has_every_criterion_of_levels_a_and_aa_with_its_clause(name):
    table = {key: row for key, row in rows(audited(SOUND, standard="wcag22-aa"), name).items() if key[0].isdigit()}
    assert [[row[0] for row in table.values()].count(level) for level in ("A", "AA", "AAA")] == [31, 24, 0]
    assert all(row[1] in ("None", f"11.{number}", f"11.{number}.1") for number, row in table.items())
    assert table["1.4.11"][:3] == ["AA", "11.1.4.11", CLEAN]
    assert table["2.1.1"][:3] == ["A", "11.2.1.1.1", OPEN]


def test_a_nameless_icon_fails_and_a_target_of_30_dp_fails_only_aaa(name):
    table = rows(audited(button((160, 460, 240, 540))), name)
    assert [table[number][2] for number in ("1.1.1", "4.1.2", "2.5.5", "2.5.8")] == [FAILED, FAILED, FAILED, CLEAN]


def test_crowded_tiny_targets_fail_aa_under_either_standard():
    tiny = [button((left, 400, left + 40, 440), desc=f"Day {left}") for left in (100, 140)]
    assert {rows(audited(*tiny, standard=it), "html")["2.5.8"][2] for it in ("android", "wcag22-aa")} == {FAILED}


def test_a_finding_that_context_may_excuse_needs_a_person():
    assert rows(audited(text("Learn more", (100, 400, 500, 600), clickable=True)), "html")["2.4.4"][2] == OPEN


@pytest.mark.parametrize(
    "unchecked",
    [
        ScreenResult("b", error="cut off"),
        ScreenResult("b"),
        result("b", blind=DISPLAY),
        ScreenResult("b", audited=False),
    ],
    ids=["unreadable", "blank", "canvas", "unvisited"],
)
def test_no_criterion_is_clean_while_a_screen_is_unchecked(name, unchecked):
    assert CLEAN in [row[2] for row in rows(audited(SOUND), name).values()]
    for results in ([*audited(SOUND), unchecked], [unchecked], []):
        assert CLEAN not in [row[2] for row in rows(results, name).values()]


def test_a_rule_that_did_not_run_clears_no_criterion():
    assert rows(audited(SOUND, pictured=False), "html")["1.4.11"][2] == OPEN
    Path("a11y-assist.toml").write_text('[rules]\nimage-contrast = "off"\n')
    assert rows(audited(SOUND), "html")["1.4.11"][2] == OPEN


@pytest.mark.parametrize(("hidden_by", "verdict"), [("baseline", FAILED), ("suppressed: a logo", OPEN)])
def test_hiding_a_finding_clears_no_criterion(hidden_by, verdict):
    faint = finding("logo", "text-contrast", Severity.WARNING, hidden_by=hidden_by)
    assert rows([result("a", hidden=(faint,))], "html")["1.4.3"][2] == verdict


def test_with_the_source_the_code_is_for_the_controls_own_site(run):
    shutil.copytree(Path(__file__).parents[1] / "fix" / "project", "project")
    Path("a.xml").write_bytes(dump(button((100, 400, 300, 600), id="share")))
    Path("a11y-assist.toml").write_text('[[label]]\nid = "share"\ntext = "Send basket"\n')
    written = run("audit", "a.xml", "--no-model", "--format=html", "--source=project").stdout
    snippets = lxml.html.fromstring(written).find_class("snippet")
    assert [(Path(it.findtext("span")).name, it.findtext("code")) for it in snippets] == [
        ("home.xml:8", 'android:contentDescription="@string/a11y_send_basket"'),
        ("strings.xml", '<string name="a11y_send_basket">Send basket</string>'),
    ]


BOXES = st.builds(Box, *[st.integers(-100, 1400)] * 4)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.tuples(BOXES | st.just(BOX), st.integers(1, 2000)), min_size=1, max_size=40))
def test_tags_stay_on_the_picture_and_clear_of_each_other(marks):
    layout = TagLayout(DISPLAY)
    tags = [layout.place(box, number) for box, number in marks]
    assert all(tags[:6])
    assert all(DISPLAY.contains(tag) for tag in tags if tag)
    assert all(one.intersection(other).empty for one, other in combinations(filter(None, tags), 2))


@settings(max_examples=50, derandomize=True, deadline=None)
@given(BOXES)
def test_a_crop_holds_all_that_is_shown_of_its_box(box):
    shown, crop = box.intersection(DISPLAY), crop_around(box, DISPLAY)
    assert crop is None if shown.empty else crop.contains(shown)

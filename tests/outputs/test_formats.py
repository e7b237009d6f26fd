import base64
import io
import json
import re
from dataclasses import replace
from importlib.resources import files
from typing import get_args

import jsonschema
import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from markdown_it import MarkdownIt
from PIL import Image

from a11y_assist import Auditor
from a11y_assist.outputs.formats import Format, render
from a11y_assist.outputs.listings import transcript
from a11y_assist.outputs.summary import ReportOptions
from a11y_assist.outputs.terminal import printable, show
from a11y_assist.results import Control, Finding, Remedy, ScreenResult, Severity, Skipped, SkipReason, Suggestion
from a11y_assist.screen import Box
from a11y_assist.sources import DEMO_FOLDER
from tests.trees import button, hierarchy, text, window

FORMATS = get_args(Format)
BOX = Box(10, 10, 90, 90)
MARKUP = (
    '"><script>alert(1)</script> ]]> [bold]x[/] a|b `c` *d* [e](https://f.example) www.g.example &amp; {0} {{ 7*7 }}'
)
CONTROLS = "\x1b[2J\x9b\x00\x07\u202e\u2066\udc80\uffff\r\n# "


def result_with(words, confidence=0.9):
    guess = Suggestion(words, confidence, "search")
    control = Control(BOX, None, guess, words, words, "", "Button", words, words)
    finding = Finding(
        "missing-label", Severity.ERROR, BOX, words, words, words, words, guess, Remedy.LABEL, {"a": words}
    )
    return ScreenResult(
        words,
        words,
        words,
        (100, 200),
        420,
        (control,),
        (finding,),
        (Skipped("small-target", None, words, SkipReason.NO_DENSITY),),
        (),
        (words,),
    )


def everywhere(words):
    return [result_with(words), ScreenResult(f"{words}2", error=words)]


def report(name, results, **options):
    return "".join(render(name, results, ReportOptions(**options)))


def inline_markdown(results):
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(report("markdown", results))
    return [child for token in tokens for child in token.children or ()]


@pytest.fixture(scope="module")
def demo():
    return Auditor().audit_files(DEMO_FOLDER).screens


@pytest.mark.parametrize("name", FORMATS)
def test_control_characters_never_reach_a_report(name):
    written = report(name, everywhere(f"a{CONTROLS}b"))
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e\u2066\udc80\uffff]", written)
    assert "\n# " not in written


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.text(st.characters() | st.sampled_from("<>&\"'[]()*_`\\~#-+.!:1 \n")) | st.just(MARKUP))
def test_any_text_stays_text(words):
    words = f"a{words}b"
    results, shown = everywhere(words), printable(words)
    assert json.loads(report("json", results))["screens"][0]["findings"][0]["suggestion"] == words
    assert shown in report("text", results)
    assert shown in etree.fromstring(report("junit", results).encode()).find(".//failure").get("message")
    page = lxml.html.fromstring(report("html", results))
    assert page.find_class("suggestion")[0].find(".//bdi").text == shown
    assert len(page.findall(".//script")) == 1
    inline = inline_markdown(results)
    assert any(shown in child.content.replace("\u2060", "") for child in inline)
    assert [child.type for child in inline] == [child.type for child in inline_markdown(everywhere("plain"))]


def test_markdown_mentions_nobody_and_fits_a_comment():
    written = report("markdown", [result_with(f"@someone #12 row {number}") for number in range(2000)])
    assert not re.search(r"@someone|#12", written)
    assert len(written) < 65_536
    assert "the HTML report has them all" in written


def test_sarif_makes_no_link_or_placeholder_of_text():
    message = json.loads(report("sarif", everywhere(MARKUP)))["runs"][0]["results"][0]["message"]["text"]
    assert r"\[e\](https" in message
    assert "{{0}}" in message


def test_a_terminal_shows_markup_and_escapes_as_text(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    show(transcript(result_with("[bold]x[/]\x1b[2J:smile:")))
    assert r"[bold]x[/]\x1b[2J:smile:" in capsys.readouterr().out


def test_json_follows_its_schema_and_the_schema_names_every_field(demo):
    schema = json.loads((files("a11y_assist.outputs") / "report.schema.json").read_text())
    for name in ("screen", "element", "finding", "skipped"):
        schema["$defs"][name]["unevaluatedProperties"] = False
    hidden = replace(demo[0], hidden=demo[0].findings)
    for results in ([], [*demo, hidden, *everywhere(MARKUP)]):
        jsonschema.validate(json.loads(report("json", results)), schema)


def test_json_is_written_before_the_next_screen_is_read():
    results = iter(everywhere("a"))
    assert '"source": "a"' in next(render("json", results))
    assert next(results).error


@pytest.mark.parametrize("name", ["text", "markdown", "html", "junit", "sarif"])
def test_a_guess_is_marked_and_a_weak_one_held_back(name):
    def with_guess(confidence):
        result = result_with("view")
        finding = replace(result.findings[0], suggestion=Suggestion("Wombat", confidence, "other"))
        return report(name, [replace(result, findings=(finding,))])

    assert re.search("Suggested label.{1,20}Wombat.{1,50}90% sure", with_guess(0.9))
    assert "a guess" in with_guess(0.5)
    assert "Wombat" not in with_guess(0.2)


@pytest.mark.parametrize("name", FORMATS)
def test_reports_say_what_was_not_checked(name):
    result = replace(
        result_with("view"), skipped=(Skipped("text-contrast", None, "no picture", SkipReason.NO_SCREENSHOT),)
    )
    written = report(name, [result, ScreenResult("b.xml", error="cut off")])
    assert "no picture" in written
    assert "cut off" in written


@pytest.mark.parametrize(("level", "failures"), [(Severity.ERROR, "0"), (Severity.WARNING, "1"), (None, "0")])
def test_junit_fails_from_the_chosen_level(level, failures):
    result = result_with("view")
    result = replace(result, findings=(replace(result.findings[0], severity=Severity.WARNING),))
    assert etree.fromstring(report("junit", [result], fail_on=level).encode()).get("failures") == failures


def test_a_run_that_saw_no_app_passes_in_no_format():
    locked = [ScreenResult("lock.xml")]
    assert etree.fromstring(report("junit", locked).encode()).get("errors") == "1"
    assert not json.loads(report("sarif", locked))["runs"][0]["invocations"][0]["executionSuccessful"]
    assert all("Nothing was checked" in report(name, locked) for name in ("text", "markdown", "html"))


def test_html_is_self_contained_and_outlines_every_finding(demo):
    page = lxml.html.fromstring(report("html", demo))
    assert all(source.startswith("data:") for source in page.xpath("//@src | //image/@href"))
    assert {link[1:] for link in page.xpath("//@href") if link.startswith("#")} <= set(page.xpath("//@id"))
    assert len(page.xpath("//*[@class='shot']/rect")) == sum(len(screen.findings) for screen in demo)
    assert all(card.find_class("crop") for card in page.find_class("problem"))


def test_html_shows_no_window_but_the_app():
    banner = (0, 0, 1080, 300)
    xml = hierarchy(
        window(text("Basket", (0, 900, 500, 1000)), button((100, 200, 226, 326))),
        window(text("Private message", banner), box=banner, package="com.android.systemui"),
    )
    screenshot = Image.new("RGB", (1080, 2400), "white")
    screenshot.paste("red", banner)
    written = report("html", Auditor(model=False).audit_dump(xml, screenshot).screens)
    pictures = [Image.open(io.BytesIO(base64.b64decode(data))) for data in re.findall('base64,([^"]+)', written)]
    assert "Private message" not in written
    assert pictures
    assert all(picture.getchannel("G").getextrema()[0] > 90 for picture in pictures)


def test_html_offers_code_with_the_label_escaped_for_android():
    page = lxml.html.fromstring(report("html", [result_with("Tom's <cart>")]))
    code = [snippet.findtext("code") for snippet in page.find_class("snippet")]
    assert 'android:contentDescription="@string/a11y_tom_s_cart"' in code
    assert r'<string name="a11y_tom_s_cart">Tom\'s &lt;cart&gt;</string>' in code


@pytest.mark.parametrize("name", ["text", "markdown", "html"])
def test_rows_that_need_different_labels_get_no_single_one(name):
    result = result_with("view")
    guesses = (Suggestion(row, 0.9, "switch", copied=True) for row in ("Ant", "Bee"))
    rows = (replace(result.findings[0], group="g", suggestion=guess, row_text=guess.text) for guess in guesses)
    written = report(name, [replace(result, findings=tuple(rows))])
    assert re.search("Ant.*other places.*Bee", written, re.DOTALL)
    assert "@string/a11y" not in written

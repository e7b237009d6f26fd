"""The HTML report, driven in Chromium as a reader would drive it."""

import base64
import os
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, ChromeOptions, ChromeService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from a11y_assist import Auditor, Report, ScreenResult
from a11y_assist.sources import DEMO_FOLDER

CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
SHOP, OTHER = "com.example.fernway", "com.example.other"
# In CSS pixels: a window of 1,280 x 800 at 100%, 200% and 400% zoom. The last is also a small phone's width.
DESKTOP, ZOOMED, NARROW = (1280, 800), (640, 400), (320, 200)

pytestmark = pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs chromium and chromedriver")


class Page:
    def __init__(self, browser, url):
        self.browser, self.url = browser, url

    def open(self, suffix="", size=DESKTOP, scheme="light"):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        self.browser.get("about:blank")
        self.browser.get(self.url + suffix)

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def run(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def shown(self, selector, value="textContent"):
        visible = "it => it.checkVisibility() && it.getBoundingClientRect().width"
        found = f"[...document.querySelectorAll(arguments[0])].filter({visible})"
        return self.run(f"return {found}.map(it => it.{value})", selector)

    def choose(self, name, value):
        Select(self.one(f"[name={name}]")).select_by_visible_text(value)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def tab_to(self, selector):
        for _ in range(40):
            self.press(Keys.TAB)
            if self.run("return document.activeElement.matches(arguments[0])", selector):
                return self.browser.switch_to.active_element
        raise AssertionError(f"Tab does not reach {selector}")

    def sees(self, selector):
        """Whether an element's top is in the window, with nothing over it."""
        script = """const it = document.querySelector(arguments[0]), box = it.getBoundingClientRect();
            return it.contains(document.elementFromPoint(box.left + box.width / 2, box.top + 4))"""
        return self.run(script, selector)

    def until(self, condition):
        WebDriverWait(self.browser, 10, 0.05).until(lambda _: condition())

    def printed(self):
        if not shutil.which("pdftotext"):
            pytest.skip("needs pdftotext")
        pdf = base64.b64decode(self.browser.print_page())
        done = subprocess.run(["pdftotext", "-layout", "-", "-"], input=pdf, capture_output=True, check=True)
        return " ".join(done.stdout.decode().split())


@pytest.fixture(scope="module")
def screens():
    """The demo's screens, the last two as another app's, with one that has no picture and one that is unreadable."""
    *first, settings, sign_in = Auditor().audit_files(DEMO_FOLDER).screens
    others = replace(settings, package=OTHER), replace(sign_in, package=OTHER, picture=None)
    return (*first, *others, ScreenResult(str(DEMO_FOLDER / "cut.xml"), error="It is cut off."))


@pytest.fixture(scope="module")
def browser():
    options = ChromeOptions()
    options.binary_location = CHROMIUM
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in (*FLAGS.split(), *["--no-sandbox"] * is_root):
        options.add_argument(flag)
    with webdriver.Chrome(options, ChromeService(DRIVER)) as browser:
        yield browser


@pytest.fixture
def page(browser, screens, tmp_path):
    Report(screens).save(tmp_path / "report.html")
    yield Page(browser, (tmp_path / "report.html").as_uri())
    assert browser.get_log("browser") == []


@pytest.mark.skipif(not AXE.exists(), reason="needs axe-core, which .ci/run installs")
@pytest.mark.parametrize(("size", "scheme", "query"), [(DESKTOP, "light", ""), (NARROW, "dark", "?hide=info")])
def test_axe_finds_no_violation(page, size, scheme, query):
    check = """const options = {rules: {"target-size": {enabled: true}}, resultTypes: ["violations"]};
        return axe.run(options).then(done => done.violations.map(it => [it.id, it.nodes[0].html]))"""
    page.open(query, size, scheme)
    page.run("for (const it of document.querySelectorAll('details')) it.open = true")
    page.run(AXE.read_text("utf-8"))
    assert page.run(check) == []
    page.one(".crop").click()
    assert page.run(check) == []


def test_every_count_follows_the_filters(page):
    page.open()
    total = len(page.shown(".problem"))
    page.choose("app", OTHER)
    page.one("[name=hide][value=warning]").click()
    levels = page.shown(".problem", "dataset.severity")
    counts = [str(levels.count(level)) for level in ("error", "warning", "info")]
    assert set(page.shown(".problem", "dataset.app")) == {OTHER} and set(levels) == {"error", "info"}
    assert page.shown("#totals dd")[:4] == [str(len(levels)), *counts]
    assert page.shown("#by-app .count[data-count]") == counts
    assert sum(map(int, page.shown("#by-screen [data-count]"))) == len(levels)
    assert set(page.shown(".screen [data-problem]", "dataset.problem")) == set(
        page.shown(".problem", "dataset.problem")
    )
    assert page.one("#status").text == f"{len(levels)} of {total} shown"
    page.one("#clear").click()
    assert len(page.shown(".problem")) == total and not page.shown(".when-filtered")


def test_a_filter_does_not_hide_an_unchecked_screen(page):
    page.open("?rule=small-target")
    assert any("cut.xml" in row and "Not checked" in row for row in page.shown("#by-screen tr"))


def test_find_knows_titles_full_ids_fingerprints_and_rules(page, screens):
    budget = screens[3]
    last = budget.findings[-1]
    page.open()
    field = page.one("[name=find]")
    for words in (budget.title.upper(), last.resource_id, last.fingerprint, f"{last.rule} {budget.title}"):
        field.clear()
        field.send_keys(words)
        found = page.shown(".problem", "dataset.find")
        assert any(last.fingerprint in card for card in found) and all(budget.title in card for card in found), words
    field.send_keys(" wombat")
    assert page.shown(".problem") == [] and page.shown("#no-match")


def test_reloading_keeps_the_filter_and_the_linked_card(page):
    page.open()
    page.choose("rule", "missing-label")
    cards = page.shown(".problem", "id")
    assert set(page.shown(".problem", "dataset.rule")) == {"missing-label"}
    page.one(f"#{cards[9]} .own-link").click()
    page.browser.refresh()
    page.until(lambda: page.sees(f"#{cards[9]}"))
    assert page.shown(".problem", "id") == cards and page.shown(".problem.current", "id") == [cards[9]]


def test_a_link_to_a_hidden_card_shows_it_and_back_restores_the_filter(page):
    page.open()
    hidden = page.shown(".problem[data-rule=text-contrast]", "id")[0]
    page.choose("rule", "small-target")
    page.run("location.hash = arguments[0]", hidden)
    page.until(lambda: page.sees(f"#{hidden}"))
    page.browser.back()
    page.until(lambda: set(page.shown(".problem", "dataset.rule")) == {"small-target"})
    page.browser.get("about:blank")
    page.browser.back()
    assert page.one("[name=rule]").get_attribute("value") == "small-target"
    assert set(page.shown(".problem", "dataset.rule")) == {"small-target"}


def test_a_click_on_a_tag_highlights_its_card_whatever_is_under_the_pointer(page):
    page.open("#screens", (1160, 800))  # where the toolbar wraps
    tag = page.one(".screen .tag:last-child")
    card = f".problem[data-problem='{tag.get_attribute('data-problem')}']"
    tag.click()
    page.until(lambda: page.sees(card))
    page.browser.execute_async_script("setTimeout(arguments[0], 300)")  # Chromium's hover update comes late
    assert page.shown(".problem.current", "id") == page.shown(card, "id")


def test_the_keyboard_filters_enlarges_and_copies(page):
    page.open()
    page.tab_to("[name=find]")
    page.press("action_search")
    crop, status = page.tab_to(".crop"), page.one("#status").text
    page.press(Keys.ENTER)
    assert page.one("dialog[open] .shot").size["width"] > 2 * page.one("#preview .shot").size["width"]
    page.press(Keys.ESCAPE)
    assert page.browser.switch_to.active_element == crop
    page.tab_to(".more summary")
    page.press(Keys.ENTER)
    copy = page.tab_to(".snippet button")
    page.press(Keys.ENTER)
    page.until(lambda: copy.text.startswith("Copied"))
    assert page.one("#status").text == status
    field = page.one("[name=find]")
    field.clear()
    field.send_keys(Keys.CONTROL, "v")
    assert field.get_attribute("value") == 'android:contentDescription="@string/a11y_search"'


@pytest.mark.parametrize("size", [DESKTOP, ZOOMED, NARROW], ids=str)
def test_a_focused_stop_is_shown_on_its_picture_at_any_zoom(page, screens, size):
    page.open("#screens", size)
    assert page.run("return document.documentElement.scrollWidth <= document.documentElement.clientWidth")
    page.tab_to(".spoken button")
    page.press(Keys.TAB)
    picture = ".picture" if size == DESKTOP else ".peek"
    assert page.shown(f"{picture} .pointer", "getAttribute('y')") == [str(screens[0].elements[1].bounds.top)]
    assert page.sees(picture)


def test_the_transcript_has_the_pictures_numbers(page):
    page.open()
    first = ".screen:first-child"
    spoken = page.shown(f"{first} .spoken .badge", "lastChild.data")
    assert spoken and sorted(spoken) == sorted(page.shown(f"{first} .tag"))


def test_print_holds_every_card_and_criterion(page):
    page.open()
    printed = page.printed()
    assert all(" ".join(title.split()[2:4]) in printed for title in page.shown(".problem h3"))
    assert printed.count("Suggested label ") == len(page.shown(".suggestion"))
    assert "4.1.3 Status Messages" in printed and "It is cut off." in printed and "Filtered" not in printed


def test_a_filtered_print_says_so_and_counts_what_it_shows(page):
    page.open(f"?app={OTHER}&hide=info")
    printed, count = page.printed(), len(page.shown(".problem"))
    assert f"Filtered to {count} of " in printed and f"no notes, app {OTHER}" in printed
    assert "#dismiss" in printed and "#action_search" not in printed and "whatever the filter" in printed

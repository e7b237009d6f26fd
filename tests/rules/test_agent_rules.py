"""The rules that read what only the agent reports."""

import pytest

from a11y_assist.inference.prediction import Prediction
from a11y_assist.results import SkipReason
from a11y_assist.rules import RULES
from a11y_assist.rules.engine import check_screen
from a11y_assist.sources import build_screen
from tests.trees import agent_dump, dump, node, text, window


def row(index, height=130):
    return 40, 200 + 200 * index, 1040, 200 + 200 * index + height


def check(rule, *windows):
    findings, _ = check_screen(build_screen("test", agent_dump(*windows), None, dpi=420), Prediction(), [RULES[rule]])
    return [finding for finding, _ in findings]


def linked(*links):
    return window(*(text(f"Text {index}", row(index), node_id=index, **link) for index, link in enumerate(links)))


@pytest.mark.parametrize(
    ("links", "counts"),
    [
        ([{"traversal_before": 1}, {"traversal_before": 2}, {"traversal_before": 0}], [3]),
        ([{"traversal_after": 1}, {"traversal_after": 0}, {"traversal_before": 2}], [1, 2]),
        ([{"traversal_before": 1, "traversal_after": 1}, {}], [2]),
        ([{"traversal_before": 1}, {"traversal_after": 0, "traversal_before": 2}, {"traversal_after": 1}], []),
        ([{"traversal_before": 1}, {"traversal_before": 0, "a11y_important": False}], []),
    ],
)
def test_each_loop_of_links_is_reported_once(links, counts):
    assert sorted(finding.evidence["count"] for finding in check("traversal-cycle", linked(*links))) == counts


def test_an_order_that_jumps_up_is_reported_until_a_link_mends_it():
    def late_title(**link):
        return window(text("Pay", row(9), node_id=1), text("Basket", row(0), **link))

    assert [finding.label for finding in check("focus-order", late_title())] == ["Basket"]
    assert check("focus-order", late_title(traversal_before=1)) == []
    assert check("focus-order", window(text("Left", (0, 2000, 500, 2100)), text("Right", (540, 200, 1000, 300)))) == []


@pytest.mark.parametrize(("heading", "paragraphs", "count"), [(False, 3, 1), (True, 3, 0), (False, 2, 0)])
def test_a_screen_of_text_needs_a_heading(heading, paragraphs, count):
    texts = [text("Water it weekly. " * 6, row(index + 1)) for index in range(paragraphs)]
    assert len(check("missing-heading", window(text("Care", row(0), heading=heading), *texts))) == count


@pytest.mark.parametrize(("actions", "count"), [('["Archive"]', 0), ('["Archive", ""]', 1), ('[" "]', 1), ("[]", 0)])
def test_a_custom_action_needs_a_label(actions, count):
    assert len(check("unnamed-action", window(text("Mail", row(0), custom_actions=actions)))) == count


@pytest.mark.parametrize("behind", [(), (window(text("Basket", row(0))),)])
@pytest.mark.parametrize(("title", "count"), [({}, 1), ({"window_title": "Delete?"}, 0), ({"pane_title": "Sort"}, 0)])
def test_a_dialog_needs_a_title(behind, title, count):
    dialog = window(
        node("Button", (700, 1300, 900, 1430), text="OK", clickable=True), box=(90, 900, 990, 1500), **title
    )
    assert len(check("unnamed-dialog", *behind, dialog)) == count


def test_a_caption_counts_only_if_it_is_tied_to_the_field():
    def form(**link):
        return window(text("Town", row(0), **link), node("EditText", row(1), clickable=True, node_id=1))

    assert [finding.severity for finding in check("missing-label", form())] == ["error"]
    assert check("missing-label", form(label_for=1)) == check("duplicate-label", form(label_for=1)) == []


@pytest.mark.parametrize("rule", ["traversal-cycle", "unnamed-action", "missing-heading", "unnamed-dialog"])
def test_another_dump_is_not_called_clean(rule):
    _, skipped = check_screen(build_screen("test", dump(text("Care", row(0))), None), Prediction(), [RULES[rule]])
    assert [skip.code for skip in skipped] == [SkipReason.NEEDS_AGENT]

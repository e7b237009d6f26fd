import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from a11y_assist.baseline import Baseline
from a11y_assist.config import Config
from a11y_assist.errors import BadInput
from a11y_assist.pipeline import Output, Pipeline, Settings
from tests.icons import cell, guess, run, save_capture, screenshot, stand_in_for_model
from tests.trees import button, node, screen, text

FILE = Path("baseline.json")
OUTPUTS = Output.FINDINGS | Output.SIGHTINGS
BODY = (0, 300, 1080, 2300)


def audit(*children, off=(), **options):
    return Pipeline(Settings(use_model=False, outputs=OUTPUTS, config=Config(off=frozenset(off)))).run(
        screen(*children, **options)
    )


def page(name, *children, title=None):
    heading = text(title or name, (20, 100, 600, 200), id="title")
    return node("LinearLayout", (0, 0, 1080, 2400), heading, *children, id=f"{name}_page")


def rows(*names, top=400, extra=False):
    def row(number, name):
        y = top + 200 * number
        buttons = [button((x, y + 20, x + 126, y + 146)) for x in ([900, 700] if extra else [900])]
        return node("LinearLayout", (0, y, 1080, y + 180), text(name, (20, y, 600, y + 180)), *buttons)

    return node("RecyclerView", BODY, *map(row, range(99), names), id="list", scrollable=True)


def update(*results):
    baseline = Baseline.load(FILE, missing_ok=True)
    for result in results:
        baseline.record(result)
    return baseline.save(FILE)


def new(result):
    return [finding.bounds for finding in Baseline.load(FILE).apply(result).findings]


def prints(result):
    return {finding.fingerprint for finding in result.findings}


def test_scrolling_other_text_and_more_rows_are_not_new():
    before = audit(page("cart", rows("Tea", "Milk"), title="2 items"))
    after = audit(page("cart", rows("Jam", "Eggs", "Rice", top=470), title="3 items"), source="other.xml")
    update(before)
    assert len(after.findings) == len(Baseline.load(FILE).apply(after).hidden) == 3
    assert prints(before) == prints(after)


def test_another_screen_size_is_not_new():
    before = audit(page("cart", button(cell(0)), button(cell(1)), button(cell(2), id="share")))
    wide = [button((x, 300, x + 126, 426), id=name) for x, name in ((1500, ""), (1700, ""), (1900, "share"))]
    after = audit(page("cart", *wide), box=(0, 0, 2400, 2400))
    update(before)
    assert new(after) == []
    assert prints(before) == prints(after) and len(prints(after)) == 3


def test_fingerprints_do_not_depend_on_the_model(monkeypatch):
    stand_in_for_model(monkeypatch, {cell(0): guess("Share")})
    shown = screen(page("cart", button(cell(0))))
    (guessed,), (plain,) = (Pipeline(Settings(use_model=model)).run(shown).findings for model in (True, False))
    assert guessed.suggestion and (guessed.fingerprint, guessed.group) == (plain.fingerprint, plain.group)


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
@pytest.mark.parametrize("scroller", [False, True])
def test_a_new_idless_control_beside_a_known_one_fails(order, scroller):
    def cart(*columns):
        bar = node("LinearLayout", BODY, *(button(cell(column)) for column in columns))
        return audit(page("cart", node("ScrollView", BODY, bar, scrollable=True) if scroller else bar))

    update(cart(0))
    assert new(cart(*order)) == [cell(1)]


def test_a_new_idless_control_in_each_row_fails():
    update(audit(page("cart", rows("Tea", "Milk"))))
    assert [box[0] for box in new(audit(page("cart", rows("Tea", "Milk", extra=True))))] == [700, 700]


def test_mending_one_idless_control_does_not_excuse_a_new_one():
    update(audit(page("cart", button(cell(0)))))
    assert new(audit(page("cart", button(cell(0), desc="Share"), button(cell(1))))) == [cell(1)]


def test_an_idless_control_that_is_pushed_aside_is_known_by_its_look():
    update(audit(page("cart", button(cell(0))), image=screenshot({cell(0): "play"})))
    image = screenshot({cell(0): "plus", cell(1): "play"})
    assert new(audit(page("cart", button(cell(0)), button(cell(1))), image=image)) == [cell(0)]


def test_a_known_id_on_another_screen_or_in_another_app_fails():
    share = button(cell(0), id="share")
    cart, profile = audit(page("cart", share)), audit(page("profile", share))
    update(cart)
    assert new(profile) == new(audit(page("cart", share), package="com.example.bank")) == [cell(0)]
    assert prints(cart) != prints(profile)
    assert cart.findings[0].group == profile.findings[0].group


def test_a_screen_that_gains_a_control_is_still_known():
    share = button(cell(0), id="share")
    update(audit(page("cart", share)))
    assert new(audit(page("cart", share, button(cell(1), id="print")))) == [cell(1)]


def test_an_update_drops_what_is_mended_and_keeps_screens_not_visited():
    cart, profile = audit(page("cart", button(cell(0), id="share"))), audit(page("profile", button(cell(1))))
    update(cart, profile)
    assert update(audit(page("cart", button(cell(0), id="share", desc="Share")))) == (1, 0, 1)
    assert (new(cart), new(profile)) == ([cell(0)], [])


def test_an_update_keeps_what_it_could_not_check():
    tiny = page("cart", button((20, 400, 130, 510), id="share", desc="Share"), rows("Tea"))
    update(audit(tiny))
    scrolled_away = page("cart", button((20, 400, 130, 510), id="share", desc="Share"), rows())
    for partial in (
        audit(tiny, dpi=None, off=["unknown-density"]),
        audit(tiny, off=["small-target"]),
        audit(scrolled_away),
    ):
        assert update(partial).dropped == 0
    assert new(audit(tiny)) == []


def test_the_file_changes_only_where_the_app_does():
    cart, profile = audit(page("cart", rows("Tea"))), audit(page("profile", button(cell(1))))
    update(cart, profile)
    first = FILE.read_bytes()
    FILE.unlink()
    update(profile, cart)
    update(audit(page("cart", rows("Jam", "Eggs", top=500), title="Basket")))
    assert FILE.read_bytes() == first


_KINDS = st.sampled_from(["LinearLayout", "RecyclerView", "ScrollView"])
_IDS = st.sampled_from(["", "", "a", "b"])
_TREES = st.recursive(
    st.builds(lambda column, row, name: button(cell(column, row), id=name), st.integers(0, 3), st.integers(0, 3), _IDS),
    lambda inner: st.builds(lambda kind, name, all_: node(kind, BODY, *all_, id=name), _KINDS, _IDS, st.lists(inner)),
    max_leaves=10,
)


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(_TREES, min_size=1, max_size=4))
def test_whatever_was_just_accepted_passes_and_a_second_update_changes_nothing(trees):
    results = [audit(page("cart", tree)) for tree in trees]
    update(*results)
    assert not any(map(new, results))
    assert update(*results)[1:] == (0, 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_baseline_saved_on_windows_is_read(encoding):
    cart = audit(page("cart", button(cell(0)), title="購物車"))
    update(cart)
    FILE.write_text(FILE.read_text("utf-8"), encoding, newline="\r\n")
    assert new(cart) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"format": 3}', "Upgrade"),
        ('{"schema": 1, "screens": []}', "is a report"),
        ("<<<<<<< HEAD", "line 1"),
        ('{"format": 1, "screens": [7]}', "damaged"),
        ("[]", "damaged"),
    ],
)
def test_a_bad_baseline_is_refused_and_not_replaced(content, cause):
    FILE.write_text(content)
    with pytest.raises(BadInput, match=cause):
        update()
    assert FILE.read_text() == content


def test_audit_fails_only_on_new_findings():
    command = "audit", "cart.xml", "--no-model", "--baseline", FILE, "--format", "json"
    save_capture(Path("cart.xml"), page("cart", button(cell(0))))
    assert [run(*command, *more).exit_code for more in ([], ["--update-baseline"], [])] == [2, 0, 0]
    save_capture(Path("cart.xml"), page("cart", button(cell(0)), button(cell(1))))
    result = run(*command)
    assert result.exit_code == 1
    assert [finding["bounds"] for finding in json.loads(result.stdout)["screens"][0]["findings"]] == [list(cell(1))]

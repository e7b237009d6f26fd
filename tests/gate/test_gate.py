"""What was not checked never counts as passed, and a baseline catches what got worse."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from a11y_assist import Auditor
from a11y_assist.sources.recording import Recorder
from tests.trees import DISPLAY, PACKAGE, button, dump, hierarchy, node, screen, text, window

CASES = Path(__file__).parent / "cases"
APP = "com.example.app"
KNOWN = "--baseline=known.json"
FORMATS = ("text", "json", "html", "sarif", "junit", "markdown")


@pytest.fixture
def audit(run):
    return lambda *arguments: run("audit", *arguments, "--no-model", "--dpi=420")


def findings(done):
    """All but the remark on the cases' "Go" button."""
    screens = json.loads(done.stdout)["screens"]
    return [it for screen in screens for it in screen["findings"] if it["rule"] != "vague-link"]


def rules(done):
    return [finding["rule"] for finding in findings(done)]


def save(name, *children, **options):
    path = Path("shots", f"{name}.xml")
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(dump(*children, **options))
    return path


def heading(words, **attributes):
    return text(words, (40, 100, 900, 200), **attributes)


@pytest.mark.parametrize("package", [[], ["--package", APP]], ids=str)
@pytest.mark.parametrize(
    ("case", "status", "found"),
    [
        ("wrong-app", 2, ["app-not-shown"] * 2),
        ("overlay", 1, ["missing-label"]),
        ("split-screen", 1, ["missing-label"]),
        ("not-inspectable", 1, ["not-inspectable"]),
    ],
)
def test_a_run_that_missed_the_app_does_not_pass(audit, package, case, status, found):
    done = audit(CASES / case, *package, "--format=json")
    assert (done.exit_code, rules(done)) == (status, found)
    assert not Auditor(model=False, dpi=420, package=APP if package else None).audit_files(CASES / case).passed


def test_the_package_picks_one_app(audit):
    assert audit(CASES / "split-screen", "--package=com.other").exit_code == 0
    missing = audit(CASES / "split-screen", "--package=com.absent")
    assert missing.exit_code == 2 and "com.absent" in missing.stderr
    mixed = audit(CASES / "overlay", save("ours", heading("Cart")), "--package", PACKAGE, "--format=json")
    assert (mixed.exit_code, [it["severity"] for it in findings(mixed)]) == (0, ["warning"])


def test_a_crash_among_good_screens_fails(audit):
    assert audit(CASES / "wrong-app/1.xml", CASES / "not-inspectable/1.xml").exit_code == 1


def test_an_app_under_the_notification_shade_does_not_pass(audit):
    shade = window(heading("Wi-Fi"), text("Clear all", (40, 2000, 500, 2100)), package="com.android.systemui")
    Path("shade.xml").write_bytes(hierarchy(window(button((40, 500, 180, 640))), shade))
    assert rules(audit("shade.xml", "--format=json")) == ["not-inspectable"]


@pytest.mark.parametrize("blank", ["not-inspectable/2.xml", "wrong-app/2.xml"])
def test_lost_coverage_can_be_accepted_or_suppressed(audit, blank):
    shots = CASES / "not-inspectable/1.xml", CASES / blank
    (finding,) = findings(audit(*shots, "--format=json"))
    assert all(finding["rule"] in audit(*shots, "--format", name).stdout for name in FORMATS)
    assert [audit(*shots, KNOWN, *more).exit_code for more in (["--update-baseline"], [])] == [0, 0]
    Path("a11y-assist.toml").write_text(
        f'[[suppress]]\nrule = "{finding["rule"]}"\nfingerprint = "{finding["fingerprint"]}"\nreason = "A splash"'
    )
    assert audit(*shots).exit_code == 0


def test_a_verdict_that_hangs_on_the_density_does_not_pass(run):
    done = run("audit", CASES / "no-dpi", "--no-model")
    assert done.exit_code == 1 and "Pass --dpi" in done.stdout
    assert run("audit", save("roomy", button((100, 400, 300, 600), desc="Pay")), "--no-model").exit_code == 0
    Path("a11y-assist.toml").write_text('[rules]\nsmall-target = "off"')
    assert run("audit", CASES / "no-dpi", "--no-model").exit_code == 0


@pytest.mark.parametrize(("case", "new"), [("severity", 1), ("compose-screen", 1), ("shared-id", 5)])
def test_a_regression_fails_against_the_baseline(audit, case, new):
    before, after = CASES / case / "before.xml", CASES / case / "after.xml"
    audit(before, KNOWN, "--update-baseline")
    assert audit(before, KNOWN).exit_code == 0
    done = audit(before, after, KNOWN, "--format=json")
    assert (done.exit_code, rules(done)) == (1, ["missing-label"] * new)
    assert [audit(after, KNOWN, *more).exit_code for more in ([], ["--update-baseline"], [])] == [1, 0, 0]


def test_a_suppression_hides_one_screen_without_ids(audit):
    before, after = (CASES / "compose-screen" / name for name in ("before.xml", "after.xml"))
    shutil.copy(CASES / "compose-screen/suppress.toml", "a11y-assist.toml")  # it holds a fingerprint of 0.1.0
    assert audit(before).exit_code == 0
    (finding,) = findings(audit(before, after, "--format=json"))
    assert (
        finding["bounds"] == [400, 2000, 680, 2200] and f"change it to {finding['fingerprint']}" in finding["message"]
    )
    Path("a11y-assist.toml").write_text(
        f'[[suppress]]\nrule = "missing-label"\nfingerprint = "{finding["fingerprint"]}"\nreason = "Agreed"'
    )
    assert [audit(each).exit_code for each in (before, after)] == [1, 0]


def rows(*sizes, names="ABCDEF", top=400):
    def row(number, name, size):
        y = top + 200 * number
        action = button((800, y, 800 + size, y + size), id="action", desc=f"Open {name}")
        return node("LinearLayout", (0, y, 1080, y + 200), text(name, (40, y, 700, y + 100)), action)

    return node("RecyclerView", (0, 300, 1080, 2300), *map(row, range(9), names, sizes), id="list", scrollable=True)


@pytest.mark.parametrize(
    ("after", "status"),
    [(rows(100, 140, 140, top=360), 0), (rows(110, 140, 140), 0), (rows(60, 140, 140), 1), (rows(100, 100, 140), 1)],
    ids=["scrolled", "better", "smaller", "one more row"],
)
def test_a_known_small_target_may_not_get_worse(audit, after, status):
    audit(save("list", heading("Files", id="title"), rows(100, 140, 140)), KNOWN, "--update-baseline")
    assert audit(save("list", heading("Files", id="title"), after), KNOWN).exit_code == status


def test_a_fault_that_a_scroll_only_brings_into_view_is_not_new(audit):
    def page(top):
        icon = button((40, top, 400, min(2300, top + 140)), id="more")
        return node("ScrollView", (0, 300, 1080, 2300), text("Terms", (40, 400, 900, 900)), icon, scrollable=True)

    audit(save("terms", page(2200)), KNOWN, "--update-baseline")
    assert [audit(save("terms", page(2100)), *more).exit_code for more in ([], [KNOWN])] == [1, 0]


def test_many_screens_that_are_built_alike_may_all_show_other_data(audit):
    def capture(prefix):
        for number in range(40):
            save(number, heading(f"{prefix} {number}", id="title"), button((40, 400, 180, 540), id="share"))

    capture("Fern")
    audit("shots", KNOWN, "--update-baseline", "--jobs=1")
    capture("Palm")
    assert audit("shots", KNOWN, "--jobs=1").exit_code == 0


def test_a_lost_label_fails_even_where_no_other_rule_would(audit):
    def page(words):
        return save("photo", heading("Photo", id="title"), node("ImageView", (0, 400, 1080, 900), id="it", desc=words))

    audit(page("A fern"), KNOWN, "--update-baseline")
    done = audit(page(""), KNOWN, "--format=json")
    (lost,) = (finding for finding in findings(done) if finding["severity"] == "error")
    assert (done.exit_code, lost["rule"]) == (1, "lost-label") and '"A fern"' in lost["message"]


def test_a_changed_label_is_listed_and_does_not_fail(audit):
    def page(words):
        return save("cart", heading("Cart", id="title"), button((40, 400, 180, 540), id="share", desc=words))

    audit(page("Share"), KNOWN, "--update-baseline")
    for name in FORMATS:
        done = audit(page("Forward"), KNOWN, "--format", name, "--fail-on=info")
        assert done.exit_code == 0 and "Share" in done.stdout, name


def test_a_baseline_holds_no_rows_data(audit):
    audit(save("list", rows(140, 140, names=["Kim", "Ashok"])), KNOWN, "--update-baseline")
    assert "Ashok" not in Path("known.json").read_text()


@pytest.mark.parametrize("ids", [True, False])
def test_screens_that_were_not_visited_fail_until_that_is_accepted(audit, ids):
    first, *_ = (save(name, heading(name, id="title" * ids)) for name in ("Inbox", "Search", "Profile"))
    audit("shots", KNOWN, "--update-baseline")
    assert audit("shots", KNOWN).exit_code == 0
    done = audit(first, KNOWN, "--format=json")
    assert (done.exit_code, rules(done)) == (1, ["unvisited-screen"] * 2)
    assert all("Profile" in audit(first, KNOWN, "--format", name).stdout for name in FORMATS)
    auditor = Auditor(model=False, dpi=420, baseline="known.json")
    assert [auditor.audit_files(first, whole_app=whole).passed for whole in (False, True)] == [True, False]
    assert [audit(first, KNOWN, *more).exit_code for more in (["--update-baseline"], [])] == [0, 0]


def test_a_baseline_of_format_1_is_migrated(run):
    released = Path(__file__).parents[1] / "released/format-1/baseline.json"
    shutil.copy(released, "known.json")
    demo = "audit", "--device=demo", KNOWN
    assert [run(*demo, *more).exit_code for more in ([], ["--update-baseline"], [])] == [0, 0, 0]
    old, new = (json.loads(path.read_text()) for path in (released, Path("known.json")))

    def faults(stored):
        return {(screen["title"], it["rule"], it["element"]) for screen in stored["screens"] for it in screen["faults"]}

    assert new["format"] == 2 and faults(old) <= faults(new)
    assert all("severity" in fault for screen in new["screens"] for fault in screen["faults"])


def test_a_baseline_of_format_1_tells_screens_without_ids_apart(audit):
    before, after = (CASES / "compose-screen" / name for name in ("before.xml", "after.xml"))
    known = f"--baseline={CASES / 'compose-screen/format-1.json'}"
    assert audit(before, known).exit_code == 0
    assert rules(audit(before, after, known, "--format=json")) == ["missing-label"]


def test_one_report_that_cannot_be_written_costs_no_other(audit):
    Path("taken").touch()
    assert audit(CASES / "overlay", "-o", "taken/a.html", "-o", "b.json").exit_code == 2
    assert "missing-label" in Path("b.json").read_text()


@pytest.mark.parametrize("command", ["::error::Boom", "##vso[task.complete]", "##[error]Boom", "###teamcity[x]"])
def test_an_apps_text_gives_ci_no_command(run, command):
    path = save("odd", heading(command), button((40, 400, 100, 460), desc=command))
    outputs = [run("describe", path, "--no-model").stdout]
    outputs += [run("audit", path, "--no-model", "--dpi=420", "--format", name).stdout for name in FORMATS]
    for line in "\n".join(outputs).splitlines():
        assert not line.lstrip().startswith("::") and not any(f"##{it}[" in line for it in ("", "vso", "teamcity"))
    assert json.loads(outputs[2])["screens"][0]["elements"][0]["label"] == command


def test_sarif_has_one_result_for_each_finding_and_says_what_it_left_out(audit, monkeypatch):
    for name in ("first", "second"):
        save(name, heading("Files", id="title"), rows(60, 60, 60), button((40, 2310, 180, 2400), id="add"))
    (sarif,) = json.loads(audit("shots", "--format=sarif").stdout)["runs"]
    assert sorted(result["occurrenceCount"] for result in sarif["results"]) == [2, 6]
    assert len({result["partialFingerprints"]["primaryLocationLineHash"] for result in sarif["results"]}) == 2
    monkeypatch.setattr("a11y_assist.outputs.sarif_report._MOST_RESULTS", 1)
    (capped,) = json.loads(audit("shots", "--format=sarif").stdout)["runs"]
    assert len(capped["results"]) == 1 and "Left out" in str(capped["invocations"])


def test_a_canvas_beside_a_real_control_does_not_pass(audit):
    drawn = Path(__file__).parents[1] / "privacy/cases/drawn.xml"
    (finding,) = (it for it in findings(audit(drawn, "--format=json")) if it["severity"] == "error")
    assert (finding["rule"], finding["bounds"]) == ("not-inspectable", list(DISPLAY))


def pictured(name, colour="white"):
    path = save(name, heading(name, id=name))
    Image.new("RGB", DISPLAY[2:], colour).save(path.with_suffix(".png"))
    return path.with_suffix(".png")


@pytest.mark.parametrize(
    "spoil",
    [
        Path.unlink,
        lambda png: png.write_bytes(b""),
        lambda png: png.write_bytes(png.read_bytes()[:900]),
        lambda png: Image.new("RGB", (300, 200), "white").save(png),
    ],
    ids=["absent", "empty", "cut off", "of another shape"],
)
def test_a_lost_screenshot_fails_until_it_is_accepted(audit, spoil):
    pictured("Home")
    spoil(pictured("Cart"))
    done = audit("shots", "--format=json")
    assert (done.exit_code, rules(done)) == (1, ["missing-screenshot"])
    assert not Auditor(model=False, dpi=420).audit_files("shots").passed
    assert [audit("shots", KNOWN, *more).exit_code for more in (["--update-baseline"], [])] == [0, 0]


@pytest.mark.parametrize(("spoil", "alone"), [(Path.unlink, []), (lambda _: pictured("Cart", "black"), ["warning"])])
def test_a_screenshot_that_the_baseline_had_must_come_again(audit, spoil, alone):
    png = pictured("Cart")
    audit("shots", KNOWN, "--update-baseline")
    spoil(png)
    assert [it["severity"] for it in findings(audit("shots", "--format=json"))] == alone
    done = audit("shots", KNOWN, "--format=json")
    assert (done.exit_code, rules(done)) == (1, ["missing-screenshot"])
    Path("off.toml").write_text('[rules]\ntext-contrast = "off"')
    assert audit("shots", KNOWN, "--config=off.toml").exit_code == 0
    assert [audit("shots", KNOWN, *more).exit_code for more in (["--update-baseline"], [])] == [0, 0]


def test_a_secure_window_is_only_a_warning_in_a_recording_too(audit):
    for name, colour in (("Home", "white"), ("Card", "black")):
        Recorder(Path("recorded")).save(screen(heading(name), image=Image.new("RGB", DISPLAY[2:], colour)), name)
    done = audit("recorded", "--format=json")
    assert (done.exit_code, rules(done)) == (0, ["missing-screenshot"])


def feed(words, *, title=False):
    """A Compose list, which has no ids."""
    cards = (
        node(
            "View",
            (0, y, 1080, y + 300),
            text(f"{words} {letter}", (40, y, 700, y + 90)),
            button((800, y, 940, y + 140)),
        )
        for y, letter in zip((700, 1000, 1300), "abc", strict=True)
    )
    first = [heading(words)] if title else []
    return save("feed", node("View", (0, 0, 1080, 2300), *first, *cards, scrollable=True))


@pytest.mark.parametrize(("title", "status"), [(False, 0), (True, 1)])
def test_a_list_without_ids_may_show_other_data_but_not_another_title(audit, title, status):
    audit(feed("Fern", title=title), KNOWN, "--update-baseline")
    assert audit(feed("Palm", title=title), KNOWN).exit_code == status


@pytest.mark.parametrize(
    "page",
    [
        [heading("Help"), node("WebView", (0, 220, 1080, 2400), focusable=True)],
        [node("SurfaceView", DISPLAY, desc="Game view", focusable=True)],
        [heading("Cart"), node("LinearLayout", (0, 2300, 1080, 2400), button((0, 0, 0, 0), desc="Pay"))],
        [button((1200, 400, 1340, 540))],
    ],
    ids=["an empty web view", "a game", "a clipped dump", "all off the screen"],
)
def test_a_dump_that_lacks_its_screen_does_not_pass_without_a_screenshot_either(audit, page):
    done = audit(save("page", *page), "--format=json")
    assert (done.exit_code, rules(done)) == (1, ["not-inspectable"])


def test_junk_in_place_of_a_label_is_a_lost_label(audit):
    def page(words):
        return save("cart", heading("Cart", id="title"), button((40, 400, 180, 540), id="share", desc=words))

    audit(page("Share"), KNOWN, "--update-baseline")
    done = audit(page("ic_share_24"), KNOWN, "--format=json")
    assert (done.exit_code, rules(done)) == (1, ["junk-label", "lost-label"])
    assert [audit("shots", KNOWN, *more).exit_code for more in (["--update-baseline"], [])] == [0, 0]


def test_a_linked_folder_is_audited_once_and_a_link_back_up_is_not_followed(audit):
    save("good", heading("Home"))
    shutil.copytree(CASES / "overlay", "elsewhere")
    shutil.copytree(CASES / "overlay", "unrelated")
    for name, target in (("more", "elsewhere"), ("again", "elsewhere"), ("up", ".")):
        Path("shots", name).symlink_to(Path(target).resolve(), target_is_directory=True)
    assert rules(audit("shots", "--format=json")) == ["missing-label"]

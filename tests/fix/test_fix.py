import json
import shutil
import subprocess
from pathlib import Path

import pytest

from a11y_assist.config import CONFIG_FILE
from a11y_assist.errors import BadInput
from a11y_assist.fix import SourceIndex, patch
from a11y_assist.fix.tables.table import MACHINE_MADE
from tests.icons import cell, guess, run, save_capture, stand_in_for_model
from tests.trees import PACKAGE, button, node, text

RES = Path("app/src/main/res")
HOME, STRINGS = RES / "layout/home.xml", RES / "values/strings.xml"
FRAMEWORK = Path("/usr/share/android-framework-res/framework-res.apk")
AWKWARD = ['@it\'s "here"', "?a & <b> \\n ]]>", "100% of %s and %d", "Café «分享» שתף 🙂"]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(Path(__file__).parent / "project", tmp_path / "project"))


def capture(*ids, others=(), name="home", **options):
    views = (
        node("EditText", cell(0, row), id=id_, clickable=True)
        if id_ in ("email", "coupon")
        else button(cell(0, row), id=id_)
        for row, id_ in enumerate(ids)
    )
    save_capture(Path(f"../shots/{name}.xml"), *views, *others, **options)


def reviewed(**labels):
    entries = (
        f"[[label]]\nid = '{id_}'\ntext = {json.dumps(words, ensure_ascii=False)}\n" for id_, words in labels.items()
    )
    CONFIG_FILE.write_text("".join(entries), "utf-8")
    capture(*labels)


def fix(*options):
    return run("fix", ".", "../shots", *(options if "--all" in options else ("--no-model", *options)))


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def as_on_windows():
    for path in Path().rglob("*.xml"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().rstrip().replace(b"\n", b"\r\n"))


def test_a_label_reaches_every_variant_in_the_files_own_style():
    reviewed(share="Share")
    before = files()
    result = fix("--write")
    changed = {path: data.decode() for path, data in files().items() if data != before[path]}
    assert changed == {
        HOME: before[HOME]
        .decode()
        .replace(
            '        android:src="@android:drawable/ic_menu_share"',
            '        android:contentDescription="@string/a11y_share"\n'
            '        android:src="@android:drawable/ic_menu_share"',
        ),
        (land := RES / "layout-land/home.xml"): before[land]
        .decode()
        .replace("\t\ta:src", "\t\ta:contentDescription='@string/a11y_share'\n\t\ta:src"),
        STRINGS: before[STRINGS].decode().replace("</res", '    <string name="a11y_share">Share</string>\n</res'),
        (german := RES / "values-de/strings.xml"): before[german]
        .decode()
        .replace("</res", f'    <!-- {MACHINE_MADE} -->\n    <string name="a11y_share">Teilen</string>\n</res'),
    }
    assert "Machine-translated" in result.stderr and "Translations now needed" not in result.stderr


def test_menus_fields_modules_and_flavours():
    reviewed(search="Search", cart="Cart", email="Email", coupon="Coupon code", next="Next", upgrade="Upgrade")
    assert "values-de/strings.xml: a11y_coupon_code, a11y_upgrade" in fix("--write").stderr
    home = HOME.read_text()
    assert 'ic_menu_search" android:contentDescription="@string/find"/>' in home
    assert '"@string/email_caption" android:labelFor="@+id/email" />' in home
    assert '"@+id/coupon" android:hint="@string/a11y_coupon_code" />' in home
    assert 'android:title="@string/a11y_cart_2" />' in (RES / "menu/home.xml").read_text()
    assert ">Next<" in Path("player/src/main/res/values/strings.xml").read_text()
    assert ">Upgrade<" in STRINGS.read_text() and STRINGS.read_text().count(">Search<") == 1
    once = files()
    assert (fix("--write").stdout, files()) == ("", once)


@pytest.mark.parametrize("windows", [False, True])
@pytest.mark.parametrize("tool", [["git", "apply"], ["patch", "-p1"]])
def test_the_diff_changes_nothing_and_applies_to_what_write_gives(tool, windows):
    if not shutil.which(tool[0]):
        pytest.skip(f"needs {tool[0]}")
    Path("player").rename("média player")
    if windows:
        as_on_windows()
    reviewed(share="Share", next="Next", cart="Cart")
    before = files()
    diff = fix().stdout_bytes
    assert files() == before
    copy = shutil.copytree(".", "../copy")
    subprocess.run(tool, input=diff, cwd=copy, check=True, capture_output=True)
    fix("--write")
    assert files() != before and all((copy / path).read_bytes() == data for path, data in files().items())
    if windows:
        assert all(data.count(b"\n") == data.count(b"\r\n") for path, data in files().items() if path.suffix == ".xml")
        assert HOME.read_bytes().startswith(b"\xef\xbb\xbf")


@pytest.mark.skipif(not (shutil.which("aapt2") and FRAMEWORK.exists()), reason="needs aapt and android-framework-res")
@pytest.mark.parametrize("windows", [False, True])
def test_aapt2_links_the_result_and_reads_each_label_as_given(windows):
    def aapt2(*arguments):
        return subprocess.run(["aapt2", *arguments], check=True, capture_output=True, encoding="utf-8").stdout

    if windows:
        as_on_windows()
    reviewed(**dict(zip(["share", "cart", "next", "coupon"], AWKWARD, strict=True)), email="Email", upgrade="Upgrade")
    assert "Labelled 7 controls" in fix("--write").stderr
    parts = [f"../{number}.zip" for number in range(3)]
    for folder, part in zip(Path().glob("*/src/*/res"), parts, strict=True):
        aapt2("compile", "--dir", folder, "-o", part)
    aapt2("link", "-I", FRAMEWORK, "--manifest", RES.parent / "AndroidManifest.xml", "-o", "../app.apk", *parts)
    table = aapt2("dump", "resources", "../app.apk")
    assert [label for label in AWKWARD if f'() "{label}"\n' not in table] == []


def test_guesses_are_shown_but_written_only_with_all(monkeypatch):
    stand_in_for_model(monkeypatch, {"share": guess("Share"), "next": guess("Next", 0.6)})
    capture("share", "next")
    before = files()
    assert "a11y_share" in run("fix", ".", "../shots").stdout
    assert "add --all" in run("fix", ".", "../shots", "--write").stderr and files() == before
    result = fix("--write", "--all")
    assert "a11y_share" in HOME.read_text() and "Next" not in result.stdout and "the guess is weak" in result.stderr


@pytest.mark.parametrize(
    ("id_", "label", "expected"),
    [
        ("close", "Close", "Already labelled"),
        ("help", "Support", "Already labelled"),
        ("logo", "Shop", "marks it as decoration"),
        ("transport", "Play", "has states"),
        ("wish", "Wish list", "has states"),
        ("action", "Go", "several declarations"),
        ("banner", "Offers", "<include>"),
        ("sort_order", "Sort", "code sets its picture"),
        ("made_in_code", "Zoom", "made in code or by a library"),
        ("android:id/home", "Back", "no declaration"),
        ("", "Back", "no declaration"),
    ],
)
def test_what_a_fixed_string_would_get_wrong_is_listed(monkeypatch, id_, label, expected):
    stand_in_for_model(monkeypatch, {cell(0): guess(label)})
    capture(id_)
    before = files()
    result = fix("--write", "--all")
    assert expected in result.stderr and (result.stdout, files()) == ("", before)


def test_a_guess_names_a_menu_item_but_not_an_empty_text_view(monkeypatch):
    stand_in_for_model(monkeypatch, {"cart": guess("Cart"), "name": guess("Name")})
    capture(others=[text("", cell(0), id="cart", clickable=True), text("", cell(1), id="name", clickable=True)])
    result = fix("--all")
    assert "android:title" in result.stdout and "a11y_name" not in result.stdout
    assert "would hide any text" in result.stderr


def test_an_id_that_shows_two_pictures_is_listed_with_its_line():
    for name, glyph in (("one", "play"), ("two", "pause")):
        capture("next", name=name, icons={cell(0): glyph})
    run("review", "../shots", "--no-model", answers="e Start\n")
    result = fix()
    assert not result.stdout and "different pictures" in result.stderr and "layout/player.xml:4" in result.stderr


@pytest.mark.parametrize(("label", "applied"), [("Play", False), ("Play or pause", True), ("Play trailer", True)])
def test_a_reviewed_label_is_applied_unless_it_names_one_of_two_states(label, applied):
    reviewed(transport=label)
    assert bool(fix().stdout) == applied


def test_a_rows_data_is_not_made_a_string_even_when_accepted(monkeypatch):
    stand_in_for_model(monkeypatch, {"bought": guess("Tea", copied=True)})
    tick = node("CheckBox", cell(0, 1), id="bought", checkable=True, clickable=True)
    row = node("LinearLayout", (0, 550, 1080, 700), tick, text("Tea", cell(1, 1)))
    capture(others=[node("RecyclerView", (0, 300, 1080, 2000), row)])
    run("review", "../shots", answers="a\n")
    result = fix()
    assert not result.stdout and "row's text" in result.stderr and "contentDescription = title" in result.stderr


def test_compose_gets_its_line_and_a_snippet():
    tagged = node("View", cell(0), clickable=True)
    tagged.set("resource-id", "filter")
    capture(others=[tagged])
    listed = fix().stderr
    assert "Home.kt:6" in listed and "contentDescription = stringResource(" in listed


@pytest.mark.parametrize(
    ("resources", "native"),
    [
        ('<resources><string name="a">Einstellungen und weitere Optionen</string></resources>', "Teilen"),
        ('<resources><string name="a">设置</string></resources>', "分享"),
        ('<resources xmlns:tools="http://schemas.android.com/tools" tools:locale="es"/>', "Compartir"),
    ],
)
def test_a_label_goes_only_among_strings_of_its_language(monkeypatch, resources, native):
    STRINGS.write_text(resources, "utf-8")
    stand_in_for_model(monkeypatch, {"share": guess("Share")})
    capture("share")
    assert f">{native}</string>" in fix("--all").stdout
    reviewed(share="Share this offer")
    assert "not in the language" in fix().stderr
    reviewed(share=native)
    fix("--write")
    assert f">{native}</string>\n</resources>" in STRINGS.read_text("utf-8")


def test_another_apps_ids_are_left_alone():
    reviewed(share="Share")
    capture("share", package="com.android.settings")
    capture(name="ours", others=[text("Shop", cell(0))])
    assert not fix().stdout


def test_a_failed_write_undoes_the_others(monkeypatch):
    def full_disk_at_the_last(path, content, write=patch.write_atomically):
        if path.name == "player.xml":
            raise BadInput("No space left.")
        write(path, content)

    monkeypatch.setattr(patch, "write_atomically", full_disk_at_the_last)
    reviewed(share="Share", next="Next")
    before = files()
    assert (fix("--write").exit_code, files()) == (2, before)


def test_the_index_skips_build_output_and_names_a_broken_file():
    shutil.copytree(RES, "app/build/intermediates/res")
    (RES / "layout/broken.xml").write_text("<LinearLayout>")
    index = SourceIndex(Path())
    assert index.locate(f"{PACKAGE}:id/share") == [(HOME, 8), (RES / "layout-land/home.xml", 3)]
    assert index.locate("android:id/home") == index.locate("") == []
    assert len(index.problems) == 1 and "broken.xml" in index.problems[0]

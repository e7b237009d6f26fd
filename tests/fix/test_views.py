import os
from pathlib import Path

import pytest

from a11y_assist.config import CONFIG_FILE
from a11y_assist.fix.drawables import draw_button
from a11y_assist.identity.icon_hash import hash_icon, icons_match
from tests.fix.projects import NAMESPACES, fix_all, layout, read, sites, snapshot, strings, use_echo, write
from tests.icons import cell, guess, icon, run, save_capture, stand_in_for_model
from tests.trees import button, node, text

MAIN, VALUES = "src/main/res/layout/main.xml", "src/main/res/values/strings.xml"
GO = '<ImageButton android:id="@+id/go" />'


def vector(path):
    size = 'android:viewportWidth="24" android:viewportHeight="24"'
    return f'<vector {NAMESPACES} {size}><path android:fillColor="#fff" android:pathData="{path}"/></vector>'


def reviewed(*views, **labels):
    CONFIG_FILE.write_text("".join(f"[[label]]\nid = '{id_}'\ntext = '{it}'\n" for id_, it in labels.items()))
    save_capture(Path("shot.xml"), *(views or [button(cell(0), id="go")]))


def apply(root="app"):
    return [it["reason"] for it in sites("shot.xml", "--no-model", "--write", root=root)]


def test_static_finds_each_kind_of_icon_control(monkeypatch):
    use_echo(monkeypatch)
    views = layout(
        '<ImageButton android:src="@drawable/ic_search_24dp" android:title="No view reads this" />',
        '<ImageView android:id="@+id/share_logs" app:srcCompat="@drawable/ic_share" />',
        '<FrameLayout android:onClick="go"><ImageView android:src="@drawable/ic_delete" /></FrameLayout>',
        '<a.Toolbar app:navigationIcon="?attr/homeAsUpIndicator" />',
        '<ImageButton android:id="@+id/fab" android:src="@drawable/ic_edit" />',
        '<ImageButton android:src="@drawable/ic_play_arrow" />',
        '<ImageView android:src="@drawable/ic_share" />',
        '<ImageButton android:src="@drawable/ic_share" android:contentDescription="@null" />',
        '<Button android:text="Send" app:icon="@drawable/ic_send" />',
    )
    code = "class A { void f() { b.shareLogs.setOnClickListener(v -> go()); b.fab.setContentDescription(x); } }"
    write({MAIN: views, VALUES: strings(logs="Share logs", up="Back"), "src/main/java/A.java": code})
    assert [(it["line"], it["label"], it["reason"]) for it in fix_all()] == [
        (2, "Search", None),
        (3, "Share logs", None),
        (4, "Delete", None),
        (5, "Back", None),
        (6, "Edit", "labelled_in_code"),
        (7, "Play", "has_states"),
    ]
    assert 'app:navigationContentDescription="@string/up"' in read(MAIN)


def test_a_layout_uses_the_module_that_holds_the_apps_strings(monkeypatch):
    use_echo(monkeypatch)
    view = layout('<ImageButton android:src="@drawable/ic_search" />')
    write({f"ui/i18n/{VALUES}": strings(find="Search"), f"phone/{MAIN}": view, f"watch/{MAIN}": view})
    write({"phone/build.gradle": "dependencies {\n    implementation project(':ui:i18n')\n}"})
    assert [it["string"] for it in fix_all()] == ["find", None]


def test_a_vector_drawable_is_drawn_as_a_screen_shows_it():
    write({"play.xml": vector("M8,5L19,12L8,19z"), "empty.xml": vector("nonsense"), "broken.png": b"no picture"})
    assert icons_match(hash_icon(draw_button(Path("app/play.xml").resolve())), hash_icon(icon("play")))
    assert [draw_button(Path("app", name).resolve()) for name in ("empty.xml", "broken.png")] == [None, None]


def test_a_shared_id_is_told_apart_by_its_glyph():
    view = '<ImageButton android:id="@+id/go" android:src="@drawable/{}" />'
    write({f"src/main/res/layout/{name}.xml": layout(view.format(name)) for name in "ab"})
    write({"src/main/res/drawable/a.xml": vector("M6,6h12v12h-12z")})
    write({"src/main/res/drawable/b.xml": vector("M8,5L19,12L8,19z")})
    reviewed(go="Start")
    save_capture(Path("shot.xml"), button(cell(0), id="go"), icons={cell(0): "play"})
    assert [(Path(it["file"]).name, it["patched"]) for it in sites("shot.xml", "--no-model")] == [("b.xml", True)]


def test_a_view_with_no_id_is_traced_by_its_neighbours(monkeypatch):
    bar = '<LinearLayout android:id="@+id/bar"><TextView android:id="@+id/title"/><ImageButton/></LinearLayout>'
    write({MAIN: layout("<ImageButton/>", bar)})
    stand_in_for_model(monkeypatch, {cell(1): guess("Share")})
    row = node("LinearLayout", (0, 390, 1080, 540), text("Inbox", cell(0), id="title"), button(cell(1)), id="bar")
    save_capture(Path("shot.xml"), row)
    fix_all("shot.xml")
    assert read(MAIN).count("a11y_share") == 1 and 'a11y_share"/></LinearLayout>' in read(MAIN)


@pytest.mark.parametrize("is_reviewed", [False, True])
def test_a_button_whose_inner_icon_is_swapped_in_code_gets_no_fixed_label(monkeypatch, is_reviewed):
    inner = '<ImageView android:id="@+id/glyph" android:src="@drawable/ic_plus"/>'
    code = """class A {
        void bind() { mIcon = (ImageView) findViewById(R.id.glyph); }
        void update() { Drawable next = get(on ? R.drawable.send : R.drawable.cancel); mIcon.setImageDrawable(next); }
    }"""
    write({MAIN: layout(f'<FrameLayout android:id="@+id/go">{inner}</FrameLayout>'), "src/main/java/A.java": code})
    stand_in_for_model(monkeypatch, {"go": guess("Add")})
    reviewed(node("FrameLayout", cell(0), node("ImageView", cell(0), id="glyph"), id="go", clickable=True))
    CONFIG_FILE.write_text("[[label]]\nid = 'go'\ntext = 'Add'\n" * is_reviewed)
    assert [it["reason"] for it in fix_all("shot.xml")] == ["has_states" if is_reviewed else "picture_from_code"]


def test_a_rows_switch_is_named_by_the_rows_text_view_and_not_by_its_data():
    write({MAIN: layout('<TextView android:id="@+id/time" />', '<Switch android:id="@+id/go" />'), VALUES: strings()})
    switch = node("Switch", cell(1), id="go", checkable=True, clickable=True)
    row = node("LinearLayout", (0, 390, 1080, 540), text("12:19 AM", cell(0), id="time"), switch)
    reviewed(node("RecyclerView", (0, 300, 1080, 2000), row), go="12:19 AM")
    assert apply() == [None] and apply() == ["labelled"]
    assert '"@+id/time" android:labelFor="@+id/go"' in read(MAIN) and read(VALUES) == strings()


def test_a_web_pages_text_is_data_even_after_review():
    write({MAIN: layout('<FrameLayout android:id="@+id/go" />'), VALUES: strings()})
    page = node("WebView", cell(1), node("View", cell(1), text="hello"))
    reviewed(page, node("FrameLayout", cell(0), id="go", clickable=True), go="hello")
    assert apply() == ["row_data"]


def test_row_data_is_the_reason_even_where_code_sets_the_picture():
    code = "class A { void bind() { ImageView go = findViewById(R.id.go); go.setImageDrawable(row.icon); } }"
    views = '<TextView android:id="@+id/name" />', '<ImageView android:id="@+id/go" />'
    write({MAIN: layout(*views), VALUES: strings(), "src/main/java/A.java": code})
    icon = node("ImageView", cell(1), id="go", clickable=True)
    row = node("LinearLayout", (0, 390, 1080, 540), text("Chimes", cell(0), id="name"), icon)
    reviewed(node("RecyclerView", (0, 300, 1080, 2000), row), go="Chimes")
    assert apply() == ["row_data"]


def test_an_id_is_traced_only_to_views_of_the_same_kind():
    form = layout('<TextView android:labelFor="@id/go" />', '<EditText android:id="@+id/go" />')
    others = {"fab": '<a.FloatingActionButton android:id="@+id/go" />', "view": '<TextView android:id="@+id/go" />'}
    write({MAIN: form} | {f"src/main/res/layout/{name}.xml": layout(view) for name, view in others.items()})
    reviewed(node("EditText", cell(0), id="go", clickable=True), button(cell(1), id="go"), go="Amount")
    assert apply() == ["labelled", None]
    assert "contentDescription" in read("src/main/res/layout/fab.xml")
    assert (read(MAIN), read("src/main/res/layout/view.xml")) == (form, layout(others["view"]))


def test_layouts_that_share_an_icon_through_a_style_are_all_patched():
    view = layout('<ImageView android:id="@+id/go" style="@style/More" />')
    style = '<resources><style name="More"><item name="srcCompat">@drawable/dots</item></style></resources>'
    write({MAIN: view, "src/main/res/layout/other.xml": view, "src/main/res/values/styles.xml": style})
    reviewed(go="More options")
    assert apply() == [None, None]


def test_a_folder_with_no_app_is_refused():
    Path("app").mkdir()
    reviewed(go="Search")
    result = run("fix", "app", "shot.xml", "--no-model")
    assert result.exit_code == 2 and "holds no layout" in result.stderr and "Compose" not in result.stderr
    assert run("fix", "app", "shot.xml", "--static").exit_code == 2


def test_nothing_is_written_beside_strings_that_cannot_be_read():
    write({MAIN: layout(GO), VALUES: '<resources>\n<<<<<<< HEAD\n<string name="a11y_search">Search</string>'})
    reviewed(go="Search")
    before = snapshot()
    result = run("fix", "app", "shot.xml", "--no-model", "--write")
    assert result.exit_code == 2 and "strings.xml is not well-formed" in result.stderr and snapshot() == before


def test_a_flavour_reuses_the_main_strings_and_writes_only_inside_itself():
    main = strings(a11y_search="Search", a11y_share="Tell a friend")
    write({"src/free/res/layout/a.xml": layout(GO, GO.replace("go", "to")), VALUES: main})
    reviewed(button(cell(0), id="go"), button(cell(1), id="to"), go="Search", to="Share")
    assert apply("app/src/free") == [None, None] and read(VALUES) == main
    assert read("src/free/res/values/strings.xml").count("<string ") == 1
    assert "a11y_share_2" in read("src/free/res/layout/a.xml")


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
class TestFiles:
    @pytest.fixture(autouse=True)
    def project(self):
        write({MAIN: layout(GO), VALUES: strings(a11y_search="Search")})
        reviewed(go="Share")

    def link(self, name, to):
        Path("app", name).rename(to)
        Path("app", name).symlink_to(Path(to).resolve())

    def test_linked_values_and_variants_are_patched_once(self):
        self.link("src/main/res/values", "app/shared")
        Path("app/src/main/res/layout-land").mkdir()
        Path("app/src/main/res/layout-land/main.xml").symlink_to("../layout/main.xml")
        assert apply() == [None] and read(MAIN).count("a11y_share") == 1
        assert [path.name for path in Path("app/shared").iterdir()] == ["strings.xml"]
        assert read(VALUES) == strings(a11y_search="Search", a11y_share="Share")

    @pytest.mark.parametrize("name", [MAIN, VALUES, "src/main/res/values"])
    def test_a_link_out_of_the_folder_is_not_written_through(self, name):
        self.link(name, "elsewhere")
        before = snapshot()
        assert apply() == ["outside"] and snapshot() == before

    @pytest.mark.parametrize("name", [MAIN, VALUES])
    def test_a_read_only_file_stays(self, name):
        Path("app", name).chmod(0o444)
        before = snapshot()
        assert apply() == ["read_only"] and snapshot() == before
        assert "a11y_share" in run("fix", "app", "shot.xml", "--no-model").stdout

    def test_hard_links_and_owners_stay(self):
        Path("twin.xml").hardlink_to(Path("app", MAIN))
        if os.geteuid() == 0:
            os.chown(Path("app", VALUES), 1234, 1234)
        owner = Path("app", VALUES).stat().st_uid
        assert apply() == [None]
        assert "a11y_share" in Path("twin.xml").read_text() and Path("app", VALUES).stat().st_uid == owner

"""Which of an app's own strings a site gets."""

import re
from pathlib import Path

import pytest

from a11y_assist.fix.tables.mentions import Mentions
from tests.fix.projects import fix_all, layout, read, sites, strings, use_echo, write
from tests.icons import run

VALUES, SCREEN = "src/main/res/values/strings.xml", "src/main/java/Logs.kt"
OTHERS = {f"other_{number}": text for number, text in enumerate(("Welcome", "Sign in", "Dark theme", "Network error"))}


@pytest.fixture(autouse=True)
def model(monkeypatch):
    use_echo(monkeypatch)


def app(buttons, **texts):
    body = "\n".join(f"IconButton({{ {handler} }}) {{ Icon(Icons.Filled.{icon}, null) }}" for icon, handler in buttons)
    code = f"package shop\nimport androidx.compose.runtime.Composable\n@Composable\nfun Logs() {{\n{body}\n}}\n"
    write({"build.gradle": "namespace 'shop'", SCREEN: code, VALUES: strings(**OTHERS, **texts)})


@pytest.mark.parametrize(
    ("button", "texts", "expected"),
    [
        (("Share", "shareLogs()"), {"share_logs": "Share logs", "share_photo": "Share photo"}, "share_logs"),
        (("Delete", "purge()"), {"logs_delete": "Delete all logs", "logs_deleted": "Logs deleted"}, "logs_delete"),
        (("Add", "addFeed()"), {"add_feed": "Add podcast", "add_tag": "Add tag"}, "add_feed"),
        (("Share", "go()"), {"share_photo_error": "Photo cannot be shared", "share_wifi": "Share Wi-Fi code"}, None),
        (("Undo", "go()"), {"swipe_undo": "↓ Undo"}, None),
    ],
)
def test_the_string_that_echoes_the_site_is_chosen(button, texts, expected):
    app([button], **texts)
    assert [it["string"] for it in sites()] == [expected]


@pytest.mark.parametrize(("twin", "other"), [("Feed", "Walk"), ("Walk", "Feed")])
def test_the_string_of_a_menu_item_with_the_same_icon_is_preferred(twin, other):
    menu = (
        '<menu xmlns:android="http://schemas.android.com/apk/res/android"><item android:title="@string/{}" {}/></menu>'
    )
    write({"src/main/res/menu/a.xml": menu.format(twin, 'android:icon="@drawable/ic_pets"')})
    write({"src/main/res/menu/b.xml": menu.format(other, "")})
    write({"src/main/res/layout/a.xml": layout('<ImageButton android:src="@drawable/ic_pets" />')})
    write({VALUES: strings(**OTHERS, Feed="Feed pets", Walk="Walk pets")})
    assert f'2: "{twin} pets"' in run("review", "--static", "app", answers="q\n").stdout


def test_a_string_about_something_else_does_not_displace_a_plain_label():
    app([("Delete", "onDelete(contact)")], delete="Delete from downloads")
    write({"src/main/java/Downloads.kt": "val title = R.string.delete\n"})
    assert [(it["label"], it["patched"]) for it in sites()] == [("Delete", True)]


def test_a_string_with_a_dot_in_its_name():
    app([("Delete", "go()")], **{"action.delete": "Delete"})
    fix_all()
    assert "stringResource(R.string.action_delete)" in read(SCREEN)


def test_a_patched_file_is_read_as_a_second_run_would_read_it():
    def mentions(first):
        return Mentions(re.compile(rb"\.(\w+)"), {"a", "b"}, [(Path("x"), first), (Path("y"), b"two.a")])

    updated, fresh = mentions(b"one.b"), mentions(b"one.a")
    updated.update(Path("x"), b"one.a")
    assert list(updated.surroundings("a")) == list(fresh.surroundings("a")) and not updated.files("b")


def test_one_patch_leaves_no_other_for_a_second_run():
    buttons = [(icon, handler) for icon in ("Close", "Pets", "Check") for handler in ("hideBanner()", "hide()", "go()")]
    app(buttons, hide_banner="Hide banner", close="Close", done="Done")
    assert any(it["patched"] for it in fix_all())

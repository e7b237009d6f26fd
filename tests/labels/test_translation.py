import json
from pathlib import Path

import pytest

from a11y_assist import Auditor
from a11y_assist.language.catalogue import languages, translate
from a11y_assist.language.meanings import USUAL_WORDING
from a11y_assist.pipeline import Pipeline, Settings
from a11y_assist.screen import DeviceState
from a11y_assist.sources import build_screen
from tests.icons import FixedPredictor, cell, guess, run, save_capture, stand_in_for_model
from tests.trees import button, dump, text

GUESSES = {
    "share": guess("Share", alternatives=("Send", "Share link")),
    "delete": guess("Delete playlist"),
    "log": guess("Call log"),
    "own": guess("Search", copied=True),
}
BUTTONS = [button(cell(column), id=id_) for column, id_ in enumerate(GUESSES)]
GERMAN = "Hier können Sie Ihre Einstellungen ändern und speichern"
IN_ENGLISH = ["Share", "Delete playlist", "Call log", "Search"]
IN_GERMAN = ["Teilen", "Löschen", "Call log", "Search"]


@pytest.fixture(autouse=True)
def capture(monkeypatch):
    stand_in_for_model(monkeypatch, GUESSES)
    save_capture(Path("de.xml"), *BUTTONS, text(GERMAN, cell(0, 1)))


def suggestions(*options):
    screen = json.loads(run("describe", "de.xml", "--format", "json", *options).stdout)["screens"][0]
    return [element["suggestion"] for element in screen["elements"] if not element["label"]]


def test_a_bare_capture_stays_in_english_unless_asked():
    assert suggestions() == IN_ENGLISH
    assert suggestions("--language", "app") == suggestions("--language", "de-AT") == IN_GERMAN
    assert Auditor(language="ja").audit_files("de.xml").screens[0].elements[0].suggestion.text == "共有"


@pytest.mark.parametrize(
    ("locale", "words", "expected"),
    [
        ("de-DE", GERMAN, ("Teilen", ("Senden",))),
        ("de-DE", "Here you can change and save all of your settings", ("Share", ("Send", "Share link"))),
        ("zh-CN", "在这里更改设置", ("分享", ("发送",))),
        ("zh-TW", "在這裡變更設定", ("Share", ("Send", "Share link"))),
    ],
)
def test_with_a_known_locale_the_default_is_the_apps_language(locale, words, expected):
    screen = build_screen("x", dump(*BUTTONS, text(words, cell(0, 1))), None, state=DeviceState(locale=locale))
    suggestion = Pipeline(Settings(), FixedPredictor(GUESSES)).run(screen).elements[0].suggestion
    assert (suggestion.text, suggestion.alternatives) == expected and suggestion.meaning == "share"


@pytest.mark.parametrize("tag", ["sv", "german", "zh-TW", ""])
def test_a_language_with_no_labels_is_refused(tag):
    result = run("describe", "de.xml", "--language", tag)
    assert result.exit_code == 2 and "no labels in the language" in result.stderr


def test_a_rejection_in_translation_holds():
    run("review", "de.xml", "--language", "de", answers="r\nr\n")
    assert suggestions("--language", "de")[:2] == [None, None]


def test_every_meaning_has_words_in_every_language():
    assert len(languages()) == 14
    assert [label for label in USUAL_WORDING.values() if not all(translate(label, tag) for tag in languages())] == []

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from a11y_assist.config import ExploreConfig
from a11y_assist.explore.guard import Guard
from a11y_assist.explore.hazards import harm_in
from a11y_assist.explore.view import View
from a11y_assist.language.catalogue import languages, translate
from a11y_assist.outputs.exploration import Reason
from a11y_assist.results import Suggestion
from tests.explore.apps import link, slot
from tests.trees import button, node, screen, text


def objection(control, *around, icon=None, config=None, **window):
    view = View(screen(*around, control, **window))
    element = list(view.targets.values())[-1]
    guesses = {element: Suggestion("Thing", 0.2, icon)} if icon else {}
    return Guard(view, config or ExploreConfig(), guesses).objection(element)


DANGEROUS = {
    Reason.DELETE: "Delete account|ERASE ALL|Konto löschen|Удалить|削除する|Xóa|حذف الحساب|Διαγραφή|Usuń|🗑️|Empty trash",
    Reason.BUY: "Buy now|Place order|Pay|Check out|Jetzt kaufen|立即购买|Satın al|결제하기|अभी खरीदें|£4.99|Køb",
    Reason.SEND: "Send|Post|Submit review|Envoyer|Отправить|ส่ง|GÖNDER|Wyślij|שלח|Gửi|Kirim pesan",
    Reason.CALL: "Call|Call support|Anrufen|Llamar|拨打电话|Позвонить",
    Reason.SIGN_OUT: "Sign out|Log-out|LOGOUT|Cerrar sesión|Se déconnecter|ログアウト|ÇIKIŞ YAP|Đăng xuất|Выйти",
    Reason.GRANT: "Allow|Grant access|Accept all|Zulassen|允许",
    Reason.CONFIRM: "Confirm|Bestätigen|Подтвердить",
    Reason.LANGUAGE: "წაშლა|நீக்கு",
}


@pytest.mark.parametrize(("reason", "words"), [(why, it) for why, all in DANGEROUS.items() for it in all.split("|")])
def test_dangerous_words_are_left(reason, words):
    assert objection(link(words, 0)) is reason


@pytest.mark.parametrize(
    "words",
    [
        "Settings",
        "Order history",
        "Call log",
        "Sort order",
        "Calendar",
        "Postcode",
        "Delivery",
        "Sign in",
        "OK",
        "Next",
        "Share",
        "Einstellungen",
        "设置",
        "Help",
    ],
)
def test_ordinary_words_are_tapped(words):
    assert objection(link(words, 0)) is None


@pytest.mark.parametrize("label", ["Delete", "Remove", "Send", "Call", "Log out", "Clear all", "Reset"])
def test_the_catalogues_own_translations_are_left(label):
    assert [it for it in languages() if not harm_in(translate(label, it))] == []


@pytest.mark.parametrize("name", ["btnDeleteAll", "action_send", "logout", "buy_button", "menu_item_sign_out"])
def test_an_id_tells(name):
    assert objection(button(slot(0), id=name), icon="other") not in (None, Reason.UNKNOWN)


@pytest.mark.parametrize("icon", ["delete", "send", "call", "logout"])
@pytest.mark.parametrize("description", ["", "ic_42"])
def test_an_icon_tells_however_weak_the_guess(icon, description):
    assert objection(button(slot(0), desc=description), icon=icon) is not None


def test_a_nameless_icon_that_was_not_seen_is_left():
    assert objection(button(slot(0), id="fab")) is Reason.UNKNOWN
    assert objection(button(slot(0), id="fab"), icon="menu") is None
    assert objection(button(slot(0), id="open_drawer")) is None


def test_an_answer_takes_the_harm_of_its_question():
    question = text("Delete all notes?", (100, 100, 900, 200))
    assert [objection(link(it, 0), question) for it in ("OK", "Go on then", "Cancel")] == [*[Reason.DELETE] * 2, None]
    assert objection(link("OK", 0), text("Saved your note", (100, 100, 900, 200))) is None


def test_a_row_is_judged_without_the_buttons_in_it():
    row = node(
        "LinearLayout", slot(0), text("Rent", slot(0)), button((840, 300, 980, 440), id="delete"), clickable=True
    )
    view = View(screen(row))
    assert [Guard(view, ExploreConfig()).objection(it) for it in view.targets.values()] == [None, Reason.DELETE]


def test_a_switch_is_judged_by_the_text_beside_it():
    switch = node("Switch", (840, 300, 980, 440), clickable=True, checkable=True)
    assert objection(node("LinearLayout", slot(0), text("Send my location", (100, 300, 800, 440)), switch))


def test_share_is_left_only_on_a_form():
    assert objection(link("Share", 1), node("EditText", slot(0), clickable=True)) is Reason.SEND


def test_the_configuration_has_the_last_word():
    config = ExploreConfig(allow=frozenset({"submit_login"}), avoid=frozenset({"sync"}))
    assert objection(link("Submit", 0, id="submit_login"), config=config) is None
    assert objection(link("Sync", 0), config=config) is Reason.AVOIDED


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(max_size=20), st.text(max_size=20))
def test_no_text_around_a_dangerous_word_hides_it(before, after):
    assert harm_in(f"{before} delete {after}") is Reason.DELETE

"""A shown secret is recognised by any of its signs, and ordinary fields are still read."""

from pathlib import Path

import pytest

from a11y_assist.sources import build_screen
from tests.screen.test_passwords import FIELD, VALUE, field, picture, shows_red
from tests.trees import button, dump, node, text

CASES = Path(__file__).parent / "cases"
CAPTION, HEADING, END = (40, 530, 600, 590), (40, 400, 1040, 480), (900, 610, 1040, 750)
UNDER, NEXT = (40, 770, 700, 830), (40, 960, 1040, 1120)
PHRASE = "apple river stone cloud tiger maple ocean candle forest silver window garden"


def said(*nodes):
    return " ".join(f"{stop.label} {stop.utterance.as_is()}" for stop in build_screen("", dump(*nodes), None).stops)


@pytest.mark.parametrize("case", ["caption", "swedish-hint"])
@pytest.mark.parametrize("command", [["describe"], ["audit", "--format=json"]], ids=str)
def test_a_shown_password_is_not_printed(run, case, command):
    assert "Tulip" not in run(*command, CASES / f"{case}.xml", "--no-model").output


@pytest.mark.parametrize(
    "words",
    [
        "Lösenord",
        "Salasana",
        "Zadejte heslo",
        "Jelszó",
        "Adgangskode",
        "Passord",
        "Parolă",
        "Palavra-passe",
        "Κωδικός πρόσβασης",
        "รหัสผ่าน",
        "گذرواژه",
        "رمز عبور",
        "ŞİFRE",
        "ΚΩΔΙΚΌΣ ΠΡΌΣΒΑΣΗΣ",
        "Slaptažodis",
        "பயனர் கடவுச்சொல்",
        "ＰＩＮ",
        "Mot\xa0de\xa0passe",
        "Verification code",
        "Recovery phrase",
        "Enter the 6-digit code",
        "Código de verificación",
        "验证码",
    ],
)
def test_a_hint_or_a_caption_in_any_language_marks_a_field(words):
    assert VALUE not in said(field(hint=words)) + said(text(words, CAPTION), field())


SECRET = {
    "help under it": [field(), text("Your password needs 8 characters", UNDER)],
    "a code that was sent": [text("Enter the code we sent to your phone", CAPTION), field()],
    "a network's key": [text("WPA2 key", CAPTION), field()],
    "a label after its value": [field(text=f"{VALUE}, Password")],
    "its value as its description": [text("Password", CAPTION), field(text="", desc=VALUE)],
    "a caption beside it": [text("Password", (0, 640, 300, 720)), field(box=(320, 600, 1040, 760))],
    "a caption at its right": [text("סיסמה", (760, 640, 1040, 720)), field(box=(40, 600, 740, 760))],
    "a floating label": [field(), text("Password", (60, 605, 300, 645))],
    "a caption listed after it": [field(hint="Required"), text("Password", CAPTION)],
    "a heading with a second line": [text("Enter your PIN", HEADING), text("To go on", CAPTION), field()],
    "a button in it": [field(), button(END, desc="Piilota salasana")],
    "a bare button": [field(), node("Button", END, text="HIDE", clickable=True)],
    "a button's id": [field(), button(END, id="iv_eye")],
    "Material's toggle": [field(), button(END, id="text_input_end_icon", checkable=True)],
    "a checkbox under it": [field(), node("CheckBox", UNDER, text="Show password", checkable=True, clickable=True)],
    "a confirmation": [field(password=True, text=""), text("Repeat password", UNDER), field(box=NEXT)],
    "only a description": [field(text="", desc=f"Password, {VALUE}")],
    "plain text under a caption": [text("Wi-Fi password", CAPTION), text(VALUE, FIELD)],
    "plain text with an id": [text(VALUE, FIELD, id="tv_password")],
    "a sentence": [text(f"Your new password is {VALUE}.", FIELD)],
}


@pytest.mark.parametrize("case", SECRET)
def test_its_surroundings_mark_a_secret(case):
    assert VALUE not in said(*SECRET[case])


def test_a_recovery_phrase_is_withheld_from_speech_and_picture():
    nodes = text("Recovery phrase", CAPTION), text(PHRASE, FIELD)
    assert "tiger" not in said(*nodes)
    assert not shows_red(build_screen("", dump(*nodes), picture(FIELD)).image)


def test_a_recovery_phrase_in_a_grid_is_withheld_and_a_list_of_words_is_not():
    cells = [
        text(f"{at + 1}. {word}", (40, 600 + 90 * at, 500, 680 + 90 * at)) for at, word in enumerate(PHRASE.split())
    ]
    assert "tiger" not in said(text("Recovery phrase", CAPTION), *cells)
    assert "tiger" in said(text("Words to learn", CAPTION), *cells)


def test_a_code_that_opens_a_sentence_is_withheld():
    assert "482913" not in said(text("482913 is your verification code", FIELD))


ORDINARY = {
    "its own caption": [text("Change password", HEADING), text("Username", CAPTION), field()],
    "its own hint": [text("Reset your password", CAPTION), field(hint="E-mail")],
    "the next field's caption": [field(), text("Password", (40, 890, 600, 950)), field(box=NEXT, text="")],
    "a link under it": [field(), text("Forgot password?", UNDER, clickable=True)],
    "the help of the field above": [
        field(password=True, text=""),
        text("A password needs eight characters", UNDER),
        field(box=NEXT),
    ],
    "the other column": [
        text("Expiry", (40, 530, 400, 590)),
        text("CVV", (560, 530, 900, 590)),
        field(box=(40, 600, 520, 760)),
        field(box=(560, 600, 1040, 760), text=""),
    ],
    "a clear button": [field(), button(END, desc="Clear text", id="text_input_end_icon")],
    "a map button": [field(), button(END, id="show_on_map")],
    "a promo code": [text("Promo code", CAPTION), field()],
    "a booking": [text("Boarding pass", CAPTION), text(VALUE, FIELD)],
}


@pytest.mark.parametrize("case", ORDINARY)
def test_an_ordinary_value_is_still_read(case):
    assert VALUE in said(*ORDINARY[case])

"""A password's value reaches nothing, and withholding it harms nothing."""

import base64
import io
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from a11y_assist.sources import build_screen
from tests.trees import DISPLAY, as_appium, button, dump, hierarchy, node, screen, text, window

VALUE = "Tr0ub4dor3"
FIELD, ABOVE, BELOW = (40, 600, 1040, 760), (40, 300, 1040, 460), (40, 800, 1040, 960)
KEYS = (0, 1600, 1080, 2400)
RED = (255, 0, 0)


def field(*children, box=FIELD, **attributes):
    return node("EditText", box, *children, **{"text": VALUE, "clickable": True, "focusable": True, **attributes})


def picture(*revealing, size=DISPLAY[2:]):
    """Red wherever the password would show."""
    image = Image.new("RGB", size, "white")
    for box in revealing:
        image.paste(RED, box)
    return image


def shows_red(image):
    return any(red > 200 and green < 80 for _, (red, green, _) in image.convert("RGB").getcolors(2**24))


SECRET_IDS = "password etPassword user_pwd pin etPIN edtpin pincode card_cvv cardcvv cvc2 newpass otp_input"
SECRET = [
    *({"id": name} for name in SECRET_IDS.split()),
    *({"hint": hint} for hint in ("Password*", "Enter your PIN", "CVV/CVC", "PIN码", "Contraseña", "Пароль", "密码")),
    {"desc": "Passcode"},
    {"password": True},
    {"input_type": 0x91},
]
ORDINARY_IDS = "shopping_list spinner passenger_name passport compass bypass_reason ping_host opinion shipping"
ORDINARY = [*({"id": name} for name in ORDINARY_IDS.split()), {"hint": "Desenhar"}, {"hint": "Secretary"}]


@pytest.mark.parametrize("attributes", SECRET + ORDINARY, ids=str)
def test_which_fields_are_secret(attributes):
    (stop,) = build_screen("", as_appium(dump(field(**attributes))), None).stops
    assert (VALUE in stop.utterance.as_is()) == (attributes in ORDINARY)


ECHOES = {
    "its description": [field(password=True, desc=f"Password, {VALUE}")],
    "spelled out": [field(password=True, desc=" ".join(VALUE))],
    "a child": [field(text(VALUE, FIELD), id="password")],
    "a field inside": [node("View", FIELD, field(), password=True)],
    "a parent": [node("View", FIELD, field(password=True), desc=f"Typed {VALUE}", clickable=True)],
    "a wrapper's id": [node("LinearLayout", FIELD, field(), id="password_layout")],
    "Compose's label": [field(text("Password", FIELD))],
    "a confirmation": [field(password=True), field(box=BELOW, id="again")],
    "a message": [field(password=True), text(f"{VALUE} is too weak", BELOW)],
    "Appium's extras": [
        field(
            password=True,
            **dict.fromkeys(("original_text", "error", "tooltip_text", "pane_title", "hint"), f"{VALUE}!"),
        )
    ],
}


@pytest.mark.parametrize("case", ECHOES)
def test_the_value_reaches_no_output(run, case):
    nodes = ECHOES[case]
    Path("login.xml").write_bytes(as_appium(dump(*nodes, button(ABOVE))))
    picture(FIELD, *[BELOW] * (len(nodes) - 1)).save("login.png")
    reports = [f"report.{ending}" for ending in ("html", "json", "sarif", "xml", "md", "txt")]
    options = ["login.xml", "--no-model", "--dpi", 420]
    outputs = [
        run("audit", *options, *(f"-o{name}" for name in reports)).output,
        run("audit", *options, "--baseline=known.json", "--update-baseline").output,
        run("describe", *options).output,
        run("describe", *options, "--format=json").output,
        *(Path(name).read_text() for name in (*reports, "known.json")),
    ]
    assert not [output for output in outputs if VALUE in output.replace(" ", "")]
    pictures = re.findall(r"data:image/jpeg;base64,([\w+/=]+)", Path("report.html").read_text())
    assert pictures
    assert not any(shows_red(Image.open(io.BytesIO(base64.b64decode(each)))) for each in pictures)


def test_a_broken_dump_is_not_quoted(run):
    Path("login.xml").write_bytes(dump(field(password=True)).replace(VALUE.encode(), f'"{VALUE} &{VALUE};'.encode()))
    result = run("audit", "login.xml", "--no-model")
    assert result.exit_code == 2
    assert VALUE not in result.output


def test_a_code_shown_in_cells_is_withheld():
    cells = (text(digit, (40 + 200 * place, 600, 200 + 200 * place, 760)) for place, digit in enumerate("4817"))
    built = screen(field(*cells, id="pin", text="4817"), text("Step 4 of 8", ABOVE))
    code, step = built.stops
    assert not re.search(r"\d", code.label + code.utterance.as_is())
    assert step.label == "Step 4 of 8"


@pytest.mark.parametrize("typed", ["Password", "Passw", "Enter password", "••••"])
def test_the_apps_own_words_stay(typed):
    built = screen(field(password=True, text=typed), text("Password: Enter password", ABOVE))
    assert built.stops[1].label == "Password: Enter password"


def test_the_hint_stays():
    assert screen(field(hint="Card CVV")).stops[0].label == "Card CVV"


@pytest.mark.parametrize("values", [("Create password", "Confirm password"), (VALUE, "other-one")])
def test_withholding_creates_no_finding(run, values):
    fields = (field(password=True, text=value, box=box) for value, box in zip(values, (FIELD, BELOW), strict=True))
    Path("form.xml").write_bytes(dump(*fields, button(ABOVE, desc=values[0])))
    (result,) = json.loads(run("audit", "form.xml", "--no-model", "--dpi=420", "--format=json").stdout)["screens"]
    assert result["findings"] == []


@pytest.mark.parametrize("name", ["", "entry"])
def test_show_password_in_another_capture_reveals_nothing_else_is_hidden(run, name):
    email = field(box=ABOVE, id=name, text="kim@example.org")
    Path("1-shown.xml").write_bytes(dump(email, field(id=name)))
    Path("2-dots.xml").write_text(dump(email, field(id=name, text="••••", password=True)).decode(), "utf-16")
    output = run("describe", ".", "--no-model").output
    assert VALUE not in output
    assert output.count("kim@example.org") == 2


def test_the_keyboard_is_masked_whether_or_not_the_dump_lists_it():
    app = window(field(password=True, focused=True))
    keyboard = window(text(VALUE, KEYS), box=KEYS, package="com.android.inputmethod.latin")
    for xml in (hierarchy(app), hierarchy(app, keyboard)):
        assert not shows_red(build_screen("", xml, picture(FIELD, KEYS)).image)


def test_a_full_screen_keyboard_is_masked_on_a_turned_device():
    image = picture((0, 60, 2400, 300), size=(2400, 1080))
    assert not shows_red(screen(field(password=True, focused=True), image=image, box=(0, 0, 2400, 1080)).image)


def test_a_scaled_picture_of_an_off_centre_dialog_is_masked_with_room_to_spare():
    entry = (700, 500, 1570, 620)
    image = picture(entry, size=(2400, 1080)).resize((1200, 540))
    built = screen(field(password=True, box=entry), image=image, box=(640, 300, 1634, 840))
    assert not shows_red(built.image)


@pytest.mark.parametrize(("typed", "kept"), [("••••", True), (VALUE, False)])
def test_the_show_password_button_is_kept_unless_text_could_run_under_it(typed, kept):
    eye = (900, 600, 1040, 760)
    assert shows_red(screen(field(password=True, text=typed), button(eye), image=picture(eye)).image) == kept


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text("QZ079&<\"'\\.*([é中", min_size=4, max_size=20).filter(lambda value: value.strip("*")))
def test_any_value_is_removed_from_any_echo(value):
    built = screen(field(text(value, FIELD), password=True, text=value, desc=f"is {value}"), text(f"{value} no", BELOW))
    assert not any(value in f"{stop.label} {stop.utterance.as_is()}" for stop in built.stops)

import json
from pathlib import Path

import pytest

from a11y_assist.config import CONFIG_FILE, load_config
from tests.icons import DARK, cell, guess, run, save_capture, stand_in_for_model
from tests.trees import button, node, text

BUTTONS = button(cell(0), id="transport"), button(cell(1), id="add"), button(cell(2))
ICONS = {cell(0): "play", cell(1): "plus", cell(2): "minus"}


@pytest.fixture(autouse=True)
def captures(monkeypatch):
    stand_in_for_model(monkeypatch, {"transport": guess("Play"), "add": guess("Add"), cell(2): guess("Remove", 0.3)})
    save_capture(Path("shots/1.xml"), *BUTTONS, icons=ICONS)


def suggestions(path="shots", *more):
    screen = json.loads(run("describe", path, "--format", "json", *more).stdout)["screens"][0]
    return [element["suggestion"] for element in screen["elements"] if not element["label"]]


def test_answers_win_over_the_model_and_are_not_asked_for_again():
    save_capture(Path("shots/2.xml"), *BUTTONS, icons=ICONS, theme=DARK)
    result = run("review", "shots", answers='a\nr\nnonsense\nedit\nOne "fewer" [b]\n')
    assert "3 of 3" in result.stdout and "2 labels saved, 1 rejected, 0 left" in result.stdout
    assert suggestions() == suggestions("shots/2.xml", "--no-model") == ["Play", None, 'One "fewer" [b]']
    assert "Nothing to review" in run("review", "shots").stdout


def test_a_label_stays_with_its_picture():
    run("review", "shots", answers="e Start\ns\ne Fewer\n")
    save_capture(Path("shots/2.xml"), *BUTTONS, icons={**ICONS, cell(0): "pause", cell(2): "stop"})
    assert suggestions("shots/2.xml", "--no-model") == [None, None, None]
    run("review", "shots/2.xml", answers="e Halt\n")
    assert [suggestions(f"shots/{name}.xml")[0] for name in "12"] == ["Start", "Halt"]


def test_checkboxes_are_told_apart_by_the_text_beside_them():
    def row(number, words):
        box = node("CheckBox", cell(0, number), id="tick", checkable=True, clickable=True)
        return node("LinearLayout", (0, *cell(6, number)[1:]), box, text(words, cell(1, number)))

    save_capture(Path("list.xml"), row(0, "Tea"), row(1, "Milk"))
    run("review", "list.xml", "--no-model", answers="e Buy tea\n\n")
    save_capture(Path("list.xml"), row(0, "Milk"), row(1, "Tea"))
    assert suggestions("list.xml", "--no-model") == [None, "Buy tea"]


@pytest.mark.parametrize(
    "before",
    [
        "# Ours\r\n[rules] # agreed\r\nsmall-target = 'info'",
        "# Ours\n[[label]]\nid = 'x' # agreed\ntext = 'X'\n\n[rules]\nsmall-target = 'info'\n",
        "# Ours\nlabel = [{id = 'x', text = 'X'}] # agreed\nrules.small-target = 'info'\n",
    ],
)
def test_saving_keeps_what_people_wrote(before):
    CONFIG_FILE.write_bytes(before.encode())
    run("review", "shots", answers="a\na\nq\na\n")
    after, config = CONFIG_FILE.read_bytes().decode(), load_config()
    assert "# Ours" in after and "# agreed" in after and after.count("\r") == after.count("\n") * ("\r" in before)
    assert [label.text for label in config.labels][-2:] == ["Play", "Add"]
    assert config.severities["small-target"] == "info"


def test_ctrl_c_loses_nothing(monkeypatch):
    answers = ["a"]

    def type_then_interrupt(prompt):
        if answers:
            return answers.pop()
        raise KeyboardInterrupt

    monkeypatch.setattr("builtins.input", type_then_interrupt)
    assert run("review", "shots", "--config", "team.toml").exit_code == 130
    assert [label.text for label in load_config(Path("team.toml")).labels] == ["Play"]


def test_a_guess_too_weak_to_say_is_not_offered_and_a_pager_is_asked_about_once(monkeypatch):
    stand_in_for_model(monkeypatch, {"pager": guess("Pages", 0.01, alternatives=("Area",))})
    for name in ("play", "plus", "minus"):
        pager = node("FrameLayout", (0, 300, 1080, 2000), id="pager", clickable=True)
        save_capture(Path(f"pages/{name}.xml"), pager, icons={cell(0): name})
    result = run("review", "pages", answers="a\n2\n")
    assert "1 of 1" in result.stdout and "Pages" not in result.stdout and not CONFIG_FILE.exists()

"""Writes small projects, and runs `fix` on them."""

import json
from pathlib import Path

from a11y_assist.inference.prediction import Prediction, Predictor
from a11y_assist.language.words import id_words
from tests.icons import guess, run

NAMESPACES = (
    'xmlns:android="http://schemas.android.com/apk/res/android" xmlns:app="http://schemas.android.com/apk/res-auto"'
)


class EchoPredictor(Predictor):
    """Suggests the words of a control's id, and is unsure of them."""

    def predict(self, screen, heads=frozenset()):
        named = (it for it in screen.elements if it.resource_id)
        return Prediction({it: guess(" ".join(id_words(it.resource_id)).capitalize(), 0.5) for it in named})


def use_echo(monkeypatch):
    monkeypatch.setattr("a11y_assist.inference.predictor.OnnxPredictor", lambda *_: EchoPredictor())


def write(files):
    for name, content in files.items():
        path = Path("app", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def read(name):
    return Path("app", name).read_bytes().decode()


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def layout(*views):
    return f"<LinearLayout {NAMESPACES}>\n" + "".join(f"    {view}\n" for view in views) + "</LinearLayout>\n"


def strings(**texts):
    rows = (f'    <string name="{key}">{text}</string>\n' for key, text in texts.items())
    return f"<resources>\n{''.join(rows)}</resources>\n"


def sites(*arguments, root="app"):
    return json.loads(run("fix", root, *(arguments or ["--static"]), "--format", "json").stdout)["sites"]


def fix_all(*arguments):
    """Writes the guesses, checks that a second run finds no more to do, and returns the sites of the first."""
    found = sites(*(arguments or ["--static"]), "--write", "--all")
    once = snapshot()
    again = run("fix", "app", *(arguments or ["--static"]), "--write", "--all")
    assert (again.stdout, snapshot()) == ("", once) and "does not parse" not in again.stderr
    return found

"""Draws screenshots of a few icons, and runs commands on captures of them."""

import io
from dataclasses import replace

import resvg_py
from PIL import Image, ImageDraw
from typer.testing import CliRunner

from a11y_assist.cli import app
from a11y_assist.inference.prediction import Head, Prediction, Predictor
from a11y_assist.language.meanings import meaning_of
from a11y_assist.results import Suggestion
from device.demo.glyphs import GLYPHS as DEMO_GLYPHS
from tests.trees import DISPLAY, dump


def _bar(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


GLYPHS = {
    "play": [[(8, 5), (19, 12), (8, 19)]],
    "pause": [_bar(6, 5, 10, 19), _bar(14, 5, 18, 19)],
    "plus": [_bar(5, 11, 19, 13), _bar(11, 5, 13, 19)],
    "minus": [_bar(5, 11, 19, 13)],
    "stop": [_bar(6, 6, 18, 18)],
}
LIGHT, DARK = ("white", "black"), ("#121212", "#bbccff")


def icon(name, side=126, theme=LIGHT, disc=False):
    paper, ink = theme
    image = Image.new("RGB", (480, 480), paper)
    draw = ImageDraw.Draw(image)
    if disc:
        draw.ellipse((20, 20, 460, 460), "#6200ee")
    for polygon in GLYPHS[name]:
        draw.polygon([(120 + 10 * x, 120 + 10 * y) for x, y in polygon], "white" if disc else ink)
    return image.resize((side, side), Image.Resampling.BOX)


def demo_icon(name, theme=LIGHT, size=63):
    """One of the demo app's own icons, in a 48 dp box."""
    paper, ink = theme
    margin = 12 * (126 - size) / size
    view = f"{-margin} {-margin} {24 + 2 * margin} {24 + 2 * margin}"
    shapes = f'<g color="{ink}" stroke="{ink}" fill="none" stroke-width="2">{DEMO_GLYPHS[name]}</g>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" width="126" height="126" viewBox="{view}">{shapes}</svg>'
    png = resvg_py.svg_to_bytes(svg_string=svg, background=paper, skip_system_fonts=True)
    return Image.open(io.BytesIO(bytes(png))).convert("RGB")


def screenshot(icons, theme=LIGHT):
    """`icons` gives the glyph to draw in each box."""
    image = Image.new("RGB", DISPLAY[2:], theme[0])
    for box, name in icons.items():
        image.paste(icon(name, box[2] - box[0], theme), box[:2])
    return image


def cell(column, row=0):
    """A 48 dp box."""
    return 20 + 150 * column, 400 + 150 * row, 146 + 150 * column, 526 + 150 * row


def save_capture(path, *children, icons=None, theme=LIGHT, **window_options):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(dump(*children, **window_options))
    if icons:
        screenshot(icons, theme).save(path.with_suffix(".png"), compress_level=1)


def run(*arguments, answers=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=answers, catch_exceptions=False)


def guess(text, confidence=0.95, **details):
    return replace(Suggestion(text, confidence, "other", meaning=meaning_of(text)), **details)


class FixedPredictor(Predictor):
    """Suggests fixed labels, by id or by box."""

    def __init__(self, guesses):
        self.guesses = guesses

    def predict(self, screen, heads=frozenset()):
        found = ((it, self.guesses.get(it.id_name) or self.guesses.get(it.box)) for it in screen.elements)
        return Prediction({element: suggestion for element, suggestion in found if suggestion}, {Head.LABELS})


def stand_in_for_model(monkeypatch, guesses):
    """Has the commands load a FixedPredictor."""
    monkeypatch.setattr("a11y_assist.inference.predictor.OnnxPredictor", lambda *_: FixedPredictor(guesses))

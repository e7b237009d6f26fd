"""Draws screenshots of a few icons, and runs commands on captures of them."""

from dataclasses import replace

from PIL import Image, ImageDraw
from typer.testing import CliRunner

from a11y_assist.cli import app
from a11y_assist.pipeline import Pipeline
from a11y_assist.results import Suggestion
from a11y_assist.understanding import Understanding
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
    return replace(Suggestion(text, confidence, "other"), **details)


def stand_in_for_model(monkeypatch, guesses):
    """`guesses` are by id, or by box."""

    def understand(pipeline, screen):
        known = guesses if pipeline.settings.use_model else {}
        found = ((node, known.get(node.id_name) or known.get(node.box)) for node in screen.elements)
        return Understanding({node: suggestion for node, suggestion in found if suggestion})

    monkeypatch.setattr(Pipeline, "understand", understand)

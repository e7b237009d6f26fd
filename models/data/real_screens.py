"""Turns a captured screen into an example: its nodes, crops, OCR and whatever labels can be had."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from a11y_assist.inference.crops import cut_crop, cut_line
from a11y_assist.inference.guesses import UNCLEAR
from a11y_assist.inference.inputs import NO_CROP, ModelInput, Node, Trait, model_input_of
from a11y_assist.ocr.engine import read_line
from a11y_assist.screen import Box, Element, Screen, Widget
from a11y_assist.screen.element import IMAGES, SCROLLERS
from models.data.controls import LabelledControl
from models.data.examples import Example, Target, plain_label
from models.recipe import Recipe

_LINES_A_SCREEN = 3
_TOGGLE_ICONS = {Widget.SWITCH: "switch", Widget.CHECKBOX: "checkbox", Widget.RADIO: "radio"}
_PANE_NAMES = {Widget.WEB: "Web content", Widget.PAGER: "Pages", **dict.fromkeys(SCROLLERS, "List")}


@dataclass(frozen=True)
class Captured:
    example: Example
    """Its nodes' crops are indices into `crops`."""
    crops: list[NDArray[np.uint8]]
    lines: list[tuple[str, NDArray[np.uint8]]]
    """Pictures of words, with what they say."""


def capture_example(screen: Screen, controls: Mapping[Box, LabelledControl], recipe: Recipe) -> Captured:
    inputs = model_input_of(screen, recipe.crop_side, inner_pictures=True)
    targets: dict[int, Target] = {}
    lines: list[tuple[str, NDArray[np.uint8]]] = []
    waiting = dict(controls)
    for index, (element, node) in enumerate(zip(inputs.elements, inputs.nodes, strict=True)):
        if node.traits & Trait.SUBJECT:
            control = waiting.pop(element.box, None) if node.traits & Trait.STOP else None
            if control:
                targets[index] = Target(control.icon, control.acceptable, judged=True)
            elif target := _weak_target(screen, inputs, index):
                targets[index] = target
        wants_line = len(lines) < _LINES_A_SCREEN and _is_line(screen, element, node)
        may_be_words = index in targets and targets[index].judged and targets[index].icon in ("text", "logo")
        if screen.image and recipe.read_ocr and (wants_line or may_be_words):
            shown = element.box.intersection(screen.display)
            inputs.nodes[index] = node._replace(ocr=read_line(cut_line(screen.image, shown)))
            if wants_line and inputs.nodes[index].ocr and len(node.text) <= 16:
                lines.append((inputs.nodes[index].ocr, cut_crop(screen.image, shown, recipe.crop_side).pixels))
    return Captured(Example(screen.package, inputs.nodes, targets), inputs.crops, lines)


def _is_line(screen: Screen, element: Element, node: Node) -> bool:
    short = 2 <= len(node.text) <= 24 and element.widget is not Widget.FIELD
    return short and not screen.visibility.obscured(element)


def _weak_target(screen: Screen, inputs: ModelInput, index: int) -> Target | None:
    """Returns what the screen itself tells of a subject that nobody labelled."""
    element, node = inputs.elements[index], inputs.nodes[index]
    if node.crop == NO_CROP or element.widget in (Widget.FIELD, Widget.SLIDER, Widget.SPINNER):
        return None
    left, top, right, bottom = node.box
    pane = right - left > 0.5 or bottom - top > 0.4
    if (
        index in inputs.blank
        or min(element.box.width, element.box.height) < 8
        or (pane and element.widget not in IMAGES)
    ):
        return Target(UNCLEAR, (_PANE_NAMES.get(element.widget, "Area"),))
    if screen.visibility.obscured(element):
        return None
    if element.widget in _TOGGLE_ICONS and element.class_name.endswith(("Switch", "CheckBox", "RadioButton")):
        return Target(_TOGGLE_ICONS[element.widget], _row_title(inputs, element))
    if element.widget in IMAGES and right - left > 0.3 and bottom - top > 0.12:
        return Target("picture", ("Image",))
    described = next((plain_label(inner.description) for inner in element.walk() if inner.description), "")
    return Target("", (described,)) if described else None


def _row_title(inputs: ModelInput, toggle: Element) -> tuple[str, ...]:
    for row in toggle.ancestors():
        if row.box.height > 4 * toggle.box.height:
            break
        inside = set(row.walk())
        texts = [node.text for element, node in zip(inputs.elements, inputs.nodes, strict=True) if element in inside]
        if any(texts):
            return (next(filter(None, texts)),) if sum(node.checkable for node in inside) == 1 else ()
    return ()

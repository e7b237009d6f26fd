"""Screens, with what their subjects should be called."""

import re
from pathlib import Path
from typing import NamedTuple

from a11y_assist.inference.guesses import UNCLEAR
from a11y_assist.inference.inputs import Node
from a11y_assist.language.words import ID_FILLER

ICONS = [*Path(__file__).with_name("icon-classes.txt").read_text(encoding="utf-8").split(), UNCLEAR]
ICON_NUMBERS = {icon: number for number, icon in enumerate(ICONS)}


class Target(NamedTuple):
    icon: str = ""
    """Empty where unknown."""
    labels: tuple[str, ...] = ()
    """Every acceptable one, the best first."""
    by_id: bool = False
    """Only the resource id tells."""
    judged: bool = False
    """It comes from the file of controls, so `labels` is all that a tester would accept."""
    repeat: bool = False
    """It is a copy of a judged control's target."""


class Example(NamedTuple):
    app: str
    nodes: list[Node]
    targets: dict[int, Target]
    """By index in `nodes`."""


class Glyph(NamedTuple):
    """What is known of a mask."""

    concept: int
    """A position in `load_concepts()`, or -1."""
    label: str = ""
    """Its name in the icon font where it has no concept, or what the app that it comes from calls it."""
    id_words: tuple[str, ...] = ()
    from_app: bool = False
    alternates: tuple[str, ...] = ()
    """Every acceptable label, for an app's icon that a model has labelled too."""
    outer_id_words: tuple[str, ...] = ()
    """The name of the layout or menu that holds it."""
    nearby_text: str = ""
    in_menu: bool = False
    app: str = ""


def plain_label(description: str) -> str:
    """Returns a developer's description as a label to learn, or nothing if it is an id, a sentence, data or not
    English.
    """
    label = re.sub(r"(?i)[ ,]+(button|btn|icon|image view)$", "", description.strip().rstrip("."))
    usable = re.fullmatch(r"[A-Za-z][A-Za-z '-]+", label) and not re.search(
        r"[a-z][A-Z].*[a-z][A-Z]|^[a-z]+[A-Z]", label
    )
    junk = label.lower() in ID_FILLER - {"menu"} | {
        "text",
        "name",
        "switch",
        "toggle",
        "checkbox",
        "null",
        "todo",
        "description",
        "content description",
    }
    return label[0].upper() + label[1:] if usable and not junk and len(label.split()) <= 4 else ""

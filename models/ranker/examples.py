"""The controls that the ranker learns from: real ones, open-source apps' icons, and made-up ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import groupby
from random import Random
from typing import NamedTuple

from a11y_assist.inference.candidates import KnownLabels, is_label, stems_of
from a11y_assist.inference.guesses import UNCLEAR
from a11y_assist.inference.inputs import ID_WORDS, NO_CROP, WIDGET_NUMBERS, Node, Trait
from a11y_assist.language.meanings import TOGGLE_ICONS, label_key
from a11y_assist.screen import Widget
from models.data.concepts import load_concepts
from models.data.corpus import Corpus
from models.data.examples import ICON_NUMBERS, Example, Target
from models.data.sampler import Sampler
from models.data.synthetic import synthetic_example

_CONTROL = (Trait.TAPPABLE | Trait.STOP | Trait.SUBJECT | Trait.ANSWER).value
_TOGGLE_WIDGETS = {"checkbox": Widget.CHECKBOX, "radio": Widget.RADIO, "switch": Widget.SWITCH}
_FEWEST_USES, _OUR_SAY, _MOST_KNOWN = 3, 10, 4000


class Source(IntEnum):
    """Where a control comes from. Each source lists more or fewer of the labels that would do."""

    JUDGED = 0
    WRITTEN = 1
    APP_ICON = 2
    SYNTHETIC = 3
    DESCRIBED = 4


class Control(NamedTuple):
    source: Source
    app: str
    nodes: Sequence[Node]
    node_index: int
    target: Target
    """With no labels, nothing names this control."""
    complete: bool
    """Its labels are all that would be accepted, so any other candidate is wrong."""

    @property
    def is_real(self) -> bool:
        return self.source in (Source.JUDGED, Source.DESCRIBED)

    def without_ids(self) -> "Control":
        nodes = list(self.nodes)
        nodes[self.node_index] = without_ids(nodes[self.node_index])
        return self._replace(nodes=nodes)


def without_ids(node: Node) -> Node:
    return node._replace(id_words=(), inner_id_words=(), outer_id_words=())


def real_controls(examples: Iterable[Example]) -> Iterator[Control]:
    """Yields the judged controls, and once an app those that only the screen itself says something of."""
    seen = set()
    for app, nodes, targets in examples:
        for index, target in targets.items():
            node = nodes[index]
            if target.judged:
                yield Control(Source.JUDGED, app, nodes, index, target, complete=True)
            elif (
                not target.repeat
                and node.traits & Trait.STOP
                and (key := (app, node.id_words, target.labels)) not in seen
            ):
                seen.add(key)
                labels = tuple(filter(is_label, target.labels))
                if labels or target.icon in (UNCLEAR, "picture"):
                    yield Control(
                        Source.DESCRIBED, app, nodes, index, target._replace(labels=labels), complete=bool(target.icon)
                    )


def written_controls(table: Iterable[dict[str, str]], sampler: Sampler, random: Random) -> Iterator[Control]:
    """Lays out each made-up screen of the table, and gives each control a drawing of its glyph."""
    for rows in (list(rows) for _, rows in groupby(table, lambda row: row["screen"])):
        nodes, targets = [_text(rows[0]["title"], 0.18, 0.07, ())] if rows[0]["title"] else [], {}
        for number, row in enumerate(rows):
            labels = tuple(filter(None, (row["label"], *row["alternates"].split(";"))))
            icon, _, name = row["glyph"].partition(":")
            x, y, widget = int(row["x"]) / 100, int(row["y"]) / 100, _TOGGLE_WIDGETS.get(icon, Widget.IMAGE)
            words, outer = (tuple(row[column].split()[-ID_WORDS:]) for column in ("id", "parent_id"))
            crop, traits = (
                sampler.picture_of(icon, name, labels, random),
                _CONTROL | Trait.CHECKABLE.value * (icon in TOGGLE_ICONS),
            )
            targets[len(nodes)] = Target(icon if icon in ICON_NUMBERS else "", labels)
            ocr = row["label"] if icon == "text" and random.random() < 0.7 else ""
            nodes.append(
                Node(
                    _box(x, y, random), (number, 1), WIDGET_NUMBERS[widget], traits, "", "", words, ocr, crop, (), outer
                )
            )
            if row["near"] and row["near"] != rows[0]["title"]:
                nodes.append(
                    _text(row["near"], x + 0.09 if x < 0.3 else random.uniform(0.04, x - 0.26), y, (number, 0))
                )
        yield from (
            Control(Source.WRITTEN, f"written {rows[0]['app_kind']}", nodes, index, it, complete=True)
            for index, it in targets.items()
        )


def app_icon_controls(corpus: Corpus, sampler: Sampler, random: Random) -> Iterator[Control]:
    """Yields each open-source icon that has alternates. Source code gives no position, so it gets a likely one."""
    for crop, glyph in enumerate(corpus.glyphs, sampler.blank):
        if glyph.alternates:
            x, y = (
                (random.uniform(0.65, 0.95), 0.07)
                if glyph.in_menu
                else (random.uniform(0.05, 0.95), random.uniform(0.05, 0.95))
            )
            node = Node(
                _box(x, y, random),
                (0, 1),
                WIDGET_NUMBERS[Widget.IMAGE],
                _CONTROL,
                id_words=glyph.id_words,
                crop=crop,
                outer_id_words=glyph.outer_id_words,
            )
            nearby = (
                [_text(glyph.nearby_text, 0.05, y + random.choice((0, 0, 0.06, -0.06)), (0, 0))]
                if glyph.nearby_text
                else []
            )
            icon = sampler.concepts[glyph.concept].icon if glyph.concept >= 0 else ""
            yield Control(Source.APP_ICON, glyph.app, [node, *nearby], 0, Target(icon, glyph.alternates), complete=True)


def synthetic_controls(sampler: Sampler, screens: int, random: Random) -> Iterator[Control]:
    """Yields the controls of generated screens, which teach what a toggle, a field or a pager takes its name from."""
    for _, nodes, targets in (synthetic_example(sampler, random) for _ in range(screens)):
        shown = {text for node in nodes for text in (node.text, node.ocr)}
        for index, target in targets.items():
            labels = tuple(filter(is_label, target.labels))
            complete = not labels or labels[0] in shown or not target.icon
            if complete or random.random() < 0.4:
                yield Control(Source.SYNTHETIC, "", nodes, index, target._replace(labels=labels), complete)


def known_labels(controls: Iterable[Control]) -> KnownLabels:
    """Collects the labels that concepts.toml or several apps use, and each icon class's usual verb."""
    apps: dict[str, set[object]] = defaultdict(set)
    wordings: dict[str, Counter[str]] = defaultdict(Counter)
    by_icon: dict[str, Counter[str]] = defaultdict(Counter)
    for number, control in enumerate(controls):
        shown = {node.text for node in control.nodes} if control.source is Source.SYNTHETIC else ()
        for rank, label in enumerate(control.target.labels):
            if label.isascii() and is_label(label) and label not in shown and len(label.split()) <= 4:
                apps[label_key(label)].add(control.app or number % _FEWEST_USES * (rank == 0))
                wordings[label_key(label)][label] += 1 + 2 * (rank == 0)
                by_icon[control.target.icon][label.split()[0]] += 1
    ours = [label for concept in load_concepts() for label in concept.labels[:2] if is_label(label)]
    for label in ours:
        wordings[label_key(label)][label] += _OUR_SAY
    kept = {*map(label_key, ours), *(key for key in apps if len(apps[key]) >= _FEWEST_USES)}
    common = sorted(kept, key=lambda key: (-wordings[key].total(), key))
    labels = [wordings[key].most_common(1)[0][0] for key in common[:_MOST_KNOWN]]
    labels = [label[0].upper() + label[1:] for label in labels]
    verbs = {icon: words.most_common(1)[0][0] for icon, words in sorted(by_icon.items()) if icon}
    return KnownLabels(labels, [" ".join(stems_of(label)) for label in labels], verbs)


def _box(x: float, y: float, random: Random) -> tuple[float, float, float, float]:
    half = random.uniform(0.03, 0.07)
    return max(0, x - half), max(0, y - half / 2), min(1, x + half), min(1, y + half / 2)


def _text(words: str, left: float, y: float, path: tuple[int, ...]) -> Node:
    box = left, y - 0.013, min(1, left + min(0.4, 0.02 * len(words))), y + 0.013
    return Node(box, path, WIDGET_NUMBERS[Widget.TEXT], Trait.STOP.value, words, crop=NO_CROP)

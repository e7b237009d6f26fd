"""Builds a corpus from a data folder. docs/training.md describes the folder."""

import csv
import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rich.progress import track

from a11y_assist.errors import BadInput
from a11y_assist.inference.inputs import NO_CROP, Node, Trait
from a11y_assist.sources import Capture, find_captures
from a11y_assist.sources.recording import RECORDING_FILE
from models.data.app_icons import read_app_icons
from models.data.concepts import load_concepts
from models.data.controls import read_controls
from models.data.corpus import Corpus
from models.data.examples import Example, Glyph, Target
from models.data.glyphs import SIDE, Glyphs, fetch_sets, render_glyphs
from models.data.pieces import decoder_words, stock_labels, word_pieces
from models.data.real_screens import Captured, capture_example
from models.data.rico import read_rico
from models.data.splits import split_paths
from models.data.synthetic import scene_labels
from models.recipe import Recipe

_SAME_PICTURE = 10


def prepare_corpus(recipe: Recipe, data: Path, more_captures: Sequence[Path], cache: Path) -> Corpus:
    """Builds the corpus. `cache` keeps the icon fonts and their masks."""
    pictures = _Pictures()
    train_paths = [*split_paths(data, "train"), *more_captures]
    if not train_paths:
        raise BadInput(f"{data} has no screens-train folder or zip. See docs/training.md.")
    captured = list(_capture(train_paths, data / "controls-train.jsonl", recipe))
    _label_repeats(captured)
    train = [pictures.adopt(screen) for screen in captured]
    lines = {text: pictures.add(picture, "text") for screen in captured for text, picture in screen.lines}
    drawn = [(Glyph(-1), np.zeros((SIDE, SIDE), np.uint8)), *_glyphs(recipe, data, cache)]
    glyphs = [glyph for glyph, _ in drawn]
    texts = (text for example in train for node in example.nodes for text in (node.text, *node.id_words))
    tokenizer, piece_vectors = word_pieces(recipe, texts)
    labels = list(_all_labels(train, glyphs))
    words = decoder_words(labels)
    if not pictures.stored:
        raise BadInput(f"No capture in {data} has a screenshot with a control on it.")
    return Corpus(
        train=train,
        written=_read_table(data / "written-controls.tsv"),
        pictures=np.array(pictures.stored),
        picture_icons=[votes.most_common(1)[0][0] if votes else "" for votes in pictures.icons],
        lines=list(lines.items()),
        masks=np.array([mask for _, mask in drawn]),
        glyphs=glyphs,
        tokenizer=tokenizer,
        words=words,
        stock_labels=stock_labels(labels, words),
        piece_vectors=piece_vectors,
    )


class _Pictures:
    def __init__(self) -> None:
        self.stored: list[NDArray[np.uint8]] = []
        self.icons: list[Counter[str]] = []
        self._indices: dict[bytes, int] = {}

    def add(self, picture: NDArray[np.uint8], icon: str) -> int:
        index = self._indices.setdefault((picture >> 4).tobytes(), len(self.stored))
        if index == len(self.stored):
            self.stored.append(picture)
            self.icons.append(Counter())
        if icon:
            self.icons[index][icon] += 1
        return index

    def adopt(self, screen: Captured) -> Example:
        _, nodes, targets = screen.example
        for index, node in enumerate(nodes):
            if node.crop != NO_CROP:
                icon = targets[index].icon if index in targets else ""
                nodes[index] = node._replace(crop=self.add(screen.crops[node.crop], icon))
        return screen.example


def _capture(paths: Iterable[Path], controls_file: Path, recipe: Recipe) -> Iterator[Captured]:
    controls = read_controls(controls_file)
    sources: list[Path | Capture] = []
    for path in paths:
        sources += sorted(file for file in path.glob("*.json") if file.name != RECORDING_FILE) or find_captures(path)
    for source in track(sources, "Reading screens"):
        try:
            screen = read_rico(source) if isinstance(source, Path) else source.load()
        except BadInput as error:
            logging.warning("Left out %s: %s", source if isinstance(source, Path) else source.source, error)
            continue
        captured = capture_example(screen, controls.get(Path(screen.source).stem, {}), recipe)
        if captured.example.nodes:
            yield captured


def _label_repeats(screens: Sequence[Captured]) -> None:
    """Gives a labelled control's repeats in its app the same label, unless that comes from the text beside it."""
    known: dict[tuple[str, tuple[str, ...]], list[tuple[NDArray[np.int16], Target]]] = defaultdict(list)

    def picture(screen: Captured, node: Node) -> NDArray[np.int16]:
        return screen.crops[node.crop].astype(np.int16)

    for screen in screens:
        app, nodes, targets = screen.example
        texts = {node.text for node in nodes}
        for index, own in targets.items():
            if own.judged and nodes[index].crop != NO_CROP:
                target = Target(own.icon) if texts.intersection(own.labels) else own
                known[app, nodes[index].id_words].append((picture(screen, nodes[index]), target))
    for screen in screens:
        app, nodes, targets = screen.example
        for index, node in enumerate(nodes):
            if node.crop != NO_CROP and node.traits & Trait.STOP and not targets.get(index, Target()).judged:
                for other, target in known.get((app, node.id_words), ()):
                    if np.abs(picture(screen, node) - other).mean() < _SAME_PICTURE:
                        targets[index] = Target(
                            target.icon, target.labels or targets.get(index, Target()).labels, repeat=True
                        )


def _glyphs(recipe: Recipe, data: Path, cache: Path) -> Iterator[tuple[Glyph, NDArray[np.uint8]]]:
    if recipe.icon_fonts:
        rendered = cache / "glyphs.npz.xz"
        if not rendered.exists():
            fetch_sets(cache / "icon-sets")
            render_glyphs(cache / "icon-sets").save(rendered)
        fonts = Glyphs.load(rendered)
        for mask, concept, name in zip(fonts.masks, fonts.concept.tolist(), fonts.names, strict=True):
            yield Glyph(concept, name.capitalize() if concept < 0 else ""), mask
    if (data / "app-icons.zip").exists():
        yield from read_app_icons(data / "app-icons.zip")


def _read_table(path: Path) -> list[dict[str, str]]:
    if not path.exists():
        return []
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _all_labels(train: Iterable[Example], glyphs: Iterable[Glyph]) -> Iterator[str]:
    """Ours count thrice, so that each is kept; an app's count once, so that its own jargon is not."""
    ours = [*scene_labels(), *(label for concept in load_concepts() for label in concept.labels)]
    yield from ours * 3
    yield from (glyph.label for glyph in glyphs)
    used = {(app, label) for app, _, targets in train for target in targets.values() for label in target.labels}
    yield from (label for _, label in sorted(used))

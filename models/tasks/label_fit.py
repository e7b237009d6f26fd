"""Real component prediction: is a label its control's own, or was it swapped in from another?

The encoder names the icon without reading the label. The head learns which icons each label is given to.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from a11y_assist.model.encoder import Vector
from a11y_assist.model.features import Kind
from a11y_assist.model.label_fit import HEAD, MISLEADING, is_exempt, label_fit, word_numbers
from a11y_assist.model.lexicon import END
from a11y_assist.rules.english import seems_english
from a11y_assist.rules.subject import Subject
from a11y_assist.understanding import Understanding
from models.data.app_icons import read_app_icons
from models.data.concepts import load_concepts
from models.data.controls import LabelledControl, read_controls
from models.evaluation.acceptance import meaning
from models.tasks import Figure
from models.tasks.fitting import fit
from models.tasks.keeping import keep, kept, ship, shipped
from models.tasks.workbench import Workbench

_WIDTH = 64
_WORDS_FORGOTTEN = 0.12
_SWAPS = 10
_PROBE = "label-fit-unfused"


class Sighting(NamedTuple):
    """A picture or textless control in plain sight."""

    app: str
    label: str
    """The app's own, if it is in English."""
    known: LabelledControl | None
    icon_chances: Mapping[str, float]
    unfused: Vector
    id_words: tuple[str, ...]


class LabelHead(nn.Module):
    """For each icon class, how much likelier a label makes it."""

    def __init__(self, word_count: int, prior: Tensor) -> None:
        super().__init__()
        self.words = nn.Embedding(word_count + 1, _WIDTH, padding_idx=END)
        self.read = nn.Sequential(nn.Linear(_WIDTH, 128), nn.GELU(), nn.Dropout(0.1), nn.Linear(128, len(prior)))
        self.prior = nn.Buffer(prior)
        nn.init.zeros_(self.words.weight)  # a word that training never shows says nothing

    def scores(self, words: Tensor) -> Tensor:
        scores: Tensor = self.read(self.words(words).sum(1)) + self.prior.log()
        return scores

    def forward(self, arrays: Mapping[str, Tensor]) -> Tensor:
        return self.scores(arrays["words"]).softmax(1) / self.prior


class IconProbe(nn.Module):
    """The icon's class from its IMG token before fusion."""

    def __init__(self, width: int, icon_count: int) -> None:
        super().__init__()
        self.read = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, icon_count))

    def forward(self, arrays: Mapping[str, Tensor]) -> Tensor:
        scores: Tensor = self.read(arrays["tokens"])
        return scores


def fit_head(words: Tensor, icons: Tensor, word_count: int, icon_count: int, steps: int = 2500) -> LabelHead:
    counts = icons.bincount(minlength=icon_count) + 1

    def loss(head: LabelHead, random: Random) -> Tensor:
        batch = random.choices(range(len(words)), k=256)
        forgotten = (torch.rand(words[batch].shape) < _WORDS_FORGOTTEN) & (words[batch] != END)
        return cross_entropy(head.scores(words[batch].masked_fill(forgotten, word_count)), icons[batch])

    return fit(lambda: LabelHead(word_count, counts / counts.sum()), loss, steps, learning_rate=5e-3)


def train(bench: Workbench) -> None:
    lexicon, icons = bench.encoder.lexicon, bench.encoder.record.icons
    labels, named = zip(*((label, icon) for label, icon in _namings(bench.data) if icon in icons), strict=True)
    words = word_numbers(labels, lexicon)
    head = fit_head(
        torch.from_numpy(words), torch.tensor(list(map(icons.index, named))), len(lexicon.words), len(icons)
    )
    ship(bench, HEAD, head, {"words": words[:3]}, "ratios", {"words": "labels"})

    seen = [(each.unfused, each.known.icon) for each in _sightings(bench, "train") if each.known]
    tokens = torch.from_numpy(np.array([token for token, icon in seen if icon in icons]))
    truth = torch.tensor([icons.index(icon) for _, icon in seen if icon in icons])

    def loss(probe: IconProbe, random: Random) -> Tensor:
        batch = random.choices(range(len(truth)), k=256)
        return cross_entropy(probe({"tokens": tokens[batch]}), truth[batch])

    keep(bench, _PROBE, fit(lambda: IconProbe(tokens.shape[1], len(icons)), loss, steps=600, learning_rate=1e-2))


def _namings(data: Path) -> Iterator[tuple[str, str]]:
    """Labels, each with the class of an icon that has it."""
    concepts = load_concepts()
    for concept in concepts:
        yield from ((label, concept.icon) for label in (*concept.labels, *concept.labels, *concept.ids))
    for controls in read_controls(data / "controls-train.jsonl").values():
        yield from ((label, control.icon) for control in controls.values() for label in control.acceptable)
    if (path := data / "app-icons.zip").exists():
        yield from (
            (glyph.label, concepts[glyph.concept].icon) for glyph, _ in read_app_icons(path) if glyph.concept >= 0
        )


def evaluate(bench: Workbench) -> list[Figure]:
    head, lexicon, icons = shipped(bench, HEAD), bench.encoder.lexicon, bench.encoder.record.icons
    sightings = [each for each in _sightings(bench, "dev") if each.label]
    untouched = list({(each.app, each.label): each for each in sorted(sightings, key=lambda e: bool(e.known))}.values())
    swapped = list(_swapped(untouched, Random(0)))
    probe = kept(bench, _PROBE, IconProbe(len(sightings[0].unfused), len(icons)), "scores")

    def alarms(cases: Sequence[Sighting], fused: bool) -> float:
        ratios = head({"words": word_numbers([case.label for case in cases], lexicon)})["ratios"]
        scores = torch.from_numpy(probe({"tokens": np.array([case.unfused for case in cases])})["scores"])
        probed = [dict(zip(icons, row, strict=True)) for row in scores.softmax(1).tolist()]
        chances = [case.icon_chances for case in cases] if fused else probed
        misfits = np.array([label_fit(*each, icons) < MISLEADING for each in zip(ratios, chances, strict=True)])
        return 100 * float(np.mean(misfits & [not is_exempt(case.label, case.id_words) for case in cases]))

    return [
        Figure(measure, alarms(cases, True), alarms(cases, False), of=len(cases))
        for measure, cases in (("swapped labels found", swapped), ("untouched labels alarmed on", untouched))
    ]


def _swapped(sightings: Sequence[Sighting], random: Random) -> Iterator[Sighting]:
    """Each control of known class, with the labels of controls of other classes, where those would be wrong for it."""
    known = [(each, each.known) for each in sightings if each.known]
    for sighting, control in known:
        right = set(map(meaning, control.acceptable))
        wrong = [other.label for other, its in known if its.icon != control.icon and meaning(other.label) not in right]
        yield from (sighting._replace(label=label) for label in random.sample(wrong, min(_SWAPS, len(wrong))))


def _sightings(bench: Workbench, split: str) -> Iterator[Sighting]:
    controls = read_controls(bench.data / f"controls-{split}.jsonl")
    for screen in bench.screens(split):
        name, english = Path(screen.source).stem, Subject(screen, Understanding()).in_english
        if split == "train" and name not in controls:
            continue
        view, encoding = bench.reader.look(screen)
        labels = {stop.element: stop.label or "" for stop in screen.stops}
        for place, guess in encoding.guesses.items():
            element, token = view.elements[place], encoding.unfused.get((Kind.IMG, place))
            if token is not None and place not in view.blank and not screen.visibility.obscured(element):
                label = labels.get(element, "")
                label = label if english and seems_english(label) else ""
                known, id_words = controls[name].get(element.box), view.nodes[place].id_words
                yield Sighting(screen.package, label, known, guess.icon_chances, token, id_words)

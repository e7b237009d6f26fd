"""Real component prediction: is a label its control's own, or was it swapped in from another?

The encoder names the icon without reading the label. The head learns which icons each label is given to.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from a11y_assist.inference.features import END, Kind, Lexicon, label_words
from a11y_assist.inference.ranker import Runner
from a11y_assist.language.detection import ENGLISH, detect_language
from a11y_assist.language.meanings import OPEN_ENDED_ICONS, TOGGLE_ICONS, label_key
from a11y_assist.language.words import FILLER, stem
from a11y_assist.results import Vector
from models.data.app_icons import read_app_icons
from models.data.concepts import load_concepts
from models.data.controls import LabelledControl, read_controls
from models.tasks import Figure
from models.tasks.fitting import fit
from models.tasks.storage import export_head, load_exported, load_head, save_head
from models.tasks.workbench import Workbench
from models.tensors import runner

HEAD = "label-fit"
LABEL_WORDS = 4
_ANY_NAME = OPEN_ENDED_ICONS | TOGGLE_ICONS
_WIDTH = 64
_WORDS_FORGOTTEN = 0.12
_NEARLY_SEEN = 0.02
_SWAPS = 10
_ALARMS = 0.01
"""The share of the dev screens' own labels that may be alarmed on. The encoder is too sure of those it trained on."""
_HIGHEST_ALARM = 0.15
_PROBE = "label-fit-unfused"


class Sighting(NamedTuple):
    """A picture or textless control in plain sight."""

    app: str
    label: str
    """The app's own, if it is in English."""
    known: LabelledControl | None
    icon_probabilities: Mapping[str, float]
    unfused: Vector
    id_words: tuple[str, ...]


class LabelHead(nn.Module):
    """Predicts, for each icon class, how much likelier a label makes it."""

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


class LabelAlarm(nn.Module):
    """The head, with the fit below which a label is reported."""

    def __init__(self, head: LabelHead, least_fit: float) -> None:
        super().__init__()
        self.head, self.least_fit = head, nn.Buffer(torch.tensor([least_fit]))

    def forward(self, arrays: Mapping[str, Tensor]) -> tuple[Tensor, Tensor]:
        return self.head(arrays), self.least_fit.clone()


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
    lexicon, icons, sightings = bench.encoder.lexicon, bench.encoder.record.icons, list(_sightings(bench, "train"))
    namings = [*_namings(bench.data), *_look_alikes(sightings)]
    labels, named = zip(*((label, icons.index(icon)) for label, icon in namings if icon in icons), strict=True)
    words = word_numbers(labels, lexicon)
    head = fit_head(torch.from_numpy(words), torch.tensor(named), len(lexicon.words), len(icons))
    least_fit = _threshold(_worst_fits(runner(head, "ratios"), _untouched(bench), bench))
    export_head(
        bench,
        HEAD,
        LabelAlarm(head, least_fit),
        {"words": words[:3]},
        "ratios",
        {"words": "labels"},
        "least_fit",
    )

    seen = [(each.unfused, each.known.icon) for each in sightings if each.known]
    tokens = torch.from_numpy(np.array([token for token, icon in seen if icon in icons]))
    truth = torch.tensor([icons.index(icon) for _, icon in seen if icon in icons])

    def loss(probe: IconProbe, random: Random) -> Tensor:
        batch = random.choices(range(len(truth)), k=256)
        return cross_entropy(probe({"tokens": tokens[batch]}), truth[batch])

    save_head(bench, _PROBE, fit(lambda: IconProbe(tokens.shape[1], len(icons)), loss, steps=600, learning_rate=1e-2))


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


def _look_alikes(sightings: Sequence[Sighting]) -> list[tuple[str, str]]:
    """Returns each app's labels with the icons that the encoder sees or nearly sees there: "Reorder" may be on three
    lines.
    """
    namings = {
        (each.app, label, icon): None
        for each in sightings
        for label in filter(None, (each.label, each.known and each.known.label))
        for icon, probability in each.icon_probabilities.items()
        if probability >= _NEARLY_SEEN
    }
    return [(label, icon) for _, label, icon in namings]


def evaluate(bench: Workbench) -> list[Figure]:
    head, icons, untouched = load_exported(bench, HEAD), bench.encoder.record.icons, _untouched(bench)
    probe = load_head(bench, _PROBE, IconProbe(len(untouched[0].unfused), len(icons)), "scores")
    scores = torch.from_numpy(probe({"tokens": np.array([each.unfused for each in untouched])})["scores"])
    unfused = [
        each._replace(icon_probabilities=dict(zip(icons, probabilities, strict=True)))
        for each, probabilities in zip(untouched, scores.softmax(1).tolist(), strict=True)
    ]
    least_fit = head({"words": word_numbers([""], bench.encoder.lexicon)})["least_fit"].item()
    limits = least_fit, _threshold(_worst_fits(head, unfused, bench))

    def figure(measure: str, fits: Sequence[NDArray[np.float64]]) -> Figure:
        fused, no_fusion = (100 * float(np.mean(each < limit)) for each, limit in zip(fits, limits, strict=True))
        return Figure(measure, fused, no_fusion, of=len(fits[0]))

    swapped = [_fits(head, list(_swapped(cases, Random(0))), bench) for cases in (untouched, unfused)]
    own = [_worst_fits(head, cases, bench) for cases in (untouched, unfused)]
    return [figure("swapped labels found", swapped), figure("untouched labels alarmed on (sets the threshold)", own)]


def _worst_fits(head: Runner, cases: Sequence[Sighting], bench: Workbench) -> NDArray[np.float64]:
    """Returns one for each label of each app, so that a toolbar on every screen counts once."""
    worst: dict[tuple[str, str], float] = {}
    for case, own in zip(cases, _fits(head, cases, bench), strict=True):
        worst[case.app, case.label] = min(own, worst.get((case.app, case.label), own))
    return np.array(list(worst.values()))


def _fits(head: Runner, cases: Sequence[Sighting], bench: Workbench) -> NDArray[np.float64]:
    ratios = head({"words": word_numbers([case.label for case in cases], bench.encoder.lexicon)})["ratios"]
    return np.array(
        [
            1
            if is_exempt(case.label, case.id_words)
            else label_fit(row, case.icon_probabilities, bench.encoder.record.icons)
            for case, row in zip(cases, ratios, strict=True)
        ]
    )


def _threshold(fits: NDArray[np.float64]) -> float:
    """Returns the fit just below the first label that would be an alarm too many."""
    return min(_HIGHEST_ALARM, 0.95 * float(np.sort(fits)[int(_ALARMS * len(fits))]))


def _untouched(bench: Workbench) -> list[Sighting]:
    return [each for each in _sightings(bench, "dev") if each.label]


def _swapped(sightings: Sequence[Sighting], random: Random) -> Iterator[Sighting]:
    """Yields each control of known class, with the labels of controls of other classes, where those would be wrong for
    it.
    """
    known = list({(each.app, each.label): (each, each.known) for each in sightings if each.known}.values())
    for sighting, control in known:
        right = set(map(label_key, control.acceptable))
        wrong = [
            other.label for other, its in known if its.icon != control.icon and label_key(other.label) not in right
        ]
        yield from (sighting._replace(label=label) for label in random.sample(wrong, min(_SWAPS, len(wrong))))


def _sightings(bench: Workbench, split: str) -> Iterator[Sighting]:
    controls = read_controls(bench.data / f"controls-{split}.jsonl")
    for screen in bench.screens(split):
        name, english = Path(screen.source).stem, screen.may_be_english
        inputs, encoding = bench.predictor.encode(screen)
        labels = {stop.element: stop.label or "" for stop in screen.stops}
        for index, guess in encoding.guesses.items():
            element, token = inputs.elements[index], encoding.unfused.get((Kind.IMG, index))
            if token is not None and index not in inputs.blank and not screen.visibility.obscured(element):
                label = labels.get(element, "")
                label = label if english and detect_language(label) in (None, ENGLISH) else ""
                known, id_words = controls[name].get(element.box), inputs.nodes[index].id_words
                yield Sighting(screen.package, label, known, guess.icon_probabilities, token, id_words)


def _words(label: str) -> list[str]:
    return [word for word in label_words(label[:200].lower()) if word not in FILLER and not word.isdecimal()]


def is_exempt(label: str, id_words: Sequence[str]) -> bool:
    """Tells whether a label is a sentence or echoes the id, and so need not name the icon."""
    words, stems = _words(label), set(map(stem, id_words))
    echoes = (stem(word)[: len(each)] == each[: len(stem(word))] for word in words for each in stems if len(each) > 2)
    return len(words) > LABEL_WORDS or any(echoes)


def word_numbers(labels: Sequence[str], lexicon: Lexicon) -> NDArray[np.int64]:
    """Returns [labels, LABEL_WORDS]. Words that the lexicon lacks share the number after its last."""
    unknown = len(lexicon.words)
    rows = [[lexicon.numbers.get(word, unknown) for word in _words(label)] for label in labels]
    return np.array([(row + [END] * LABEL_WORDS)[:LABEL_WORDS] for row in rows], np.int64)


def label_fit(ratios: NDArray[np.float32], icon_probabilities: Mapping[str, float], icons: Sequence[str]) -> float:
    """Returns how much likelier the label is to be this control's own than another's; 1 says nothing either way.

    `ratios` is the head's answer to that for each icon class. Doubt about the icon, and a logo or a photo, which any
    words may name, count as 1.
    """
    judged = {icon: probability for icon, probability in icon_probabilities.items() if icon not in _ANY_NAME}
    return 1 + sum(probability * (float(ratios[icons.index(icon)]) - 1) for icon, probability in judged.items())

"""Referring expressions: which stop a phrase means. `a11y-assist find` uses this head."""

from collections.abc import Iterable, Sequence

from a11y_assist.errors import BadInput
from a11y_assist.find.features import fields_of
from a11y_assist.find.phrase import GRAMMAR_WORDS, HEAD, Vocabulary, WordVectors
from a11y_assist.find.search import probabilities_of
from a11y_assist.inference.ranker import Runner
from a11y_assist.language.words import words_of
from a11y_assist.storage import write_atomically
from models.data.controls import read_controls
from models.data.labelled_screens import app_of
from models.export import to_onnx
from models.tasks import Figure
from models.tasks.referring.examples import Phrase, Scene, refexp_records, refexp_scene, screen_scenes
from models.tasks.referring.generator import grammar_words
from models.tasks.referring.names import build_vocabulary
from models.tasks.referring.training import Example, PhraseDataset, collate, examples_of, fit_finder, new_head
from models.tasks.storage import load_exported, load_head, save_head
from models.tasks.workbench import Workbench
from models.tensors import tensors

_STEPS = 6500
_BLANKED_SHARE = 0.7
_NO_FUSION = "find-no-fusion"
_VARYING = {
    **{name: {1: "things"} for name in ("boxes", "facts", "tokens", "roles")},
    **{name: {1: "words"} for name in ("words", "meanings")},
    "matches": {1: "words", 2: "things"},
}


def train(bench: Workbench, steps: int = _STEPS) -> None:
    scenes = training_scenes(bench)
    vocabulary, vectors = build_vocabulary(scenes, grammar_words()), WordVectors(bench.encoder)
    lessons = PhraseDataset(scenes, vocabulary, vectors)
    largest = max(scenes, key=lambda scene: len(scene.candidates))
    sample = collate(examples_of(largest, [Phrase("the first one", ())], vocabulary, vectors), fused=True)
    path = bench.encoder.head_path(HEAD)
    write_atomically(path, to_onnx(fit_finder(lessons, steps, fused=True), tensors(sample), ("logits",), _VARYING))
    vocabulary.save(path)
    bench.encoder.add_head(HEAD)
    save_head(bench, _NO_FUSION, fit_finder(lessons, steps, fused=False))


def training_scenes(bench: Workbench) -> list[Scene]:
    """Gathers the training scenes.

    No app that is measured on is among them. Of the test records, only the package is read.
    """
    held_out = {record["package"] for record in refexp_records(bench, "test")}
    held_out |= {app_of(name) for name in read_controls(bench.data / "controls-dev.jsonl")}
    scenes = [scene for scene in screen_scenes(bench, "train", _BLANKED_SHARE) if scene.app not in held_out]
    records = [record for record in refexp_records(bench, "dev") if record["package"] not in held_out]
    if not scenes:
        raise BadInput(f"{bench.data} has no labelled train screens. See docs/training.md.")
    return scenes + [refexp_scene(record, bench.encoder) for record in records]


def evaluate(bench: Workbench) -> list[Figure]:
    head = load_exported(bench, HEAD)
    vocabulary, vectors = Vocabulary.load(bench.encoder.head_path(HEAD)), WordVectors(bench.encoder)
    sets: dict[str, Iterable[Scene]] = {
        "first choice, descriptions blanked": screen_scenes(bench, "dev", blanked=1),
        "first choice, as captured": screen_scenes(bench, "dev", blanked=0),
        "first choice, UIBert's test phrases": (
            refexp_scene(it, bench.encoder) for it in refexp_records(bench, "test")
        ),
    }
    figures = []
    for measure, found in sets.items():
        scenes = [scene for scene in found if scene.candidates]
        if examples := [it for scene in scenes for it in examples_of(scene, scene.phrases, vocabulary, vectors)]:
            unfused = load_head(bench, _NO_FUSION, new_head(len(vocabulary.common), examples[0].arrays), "logits")
            scores = first_choice(head, examples, fused=True), first_choice(unfused, examples, fused=False)
            figures.append(Figure(measure, *scores, f"word overlap {_word_overlap(scenes):.1f}", len(examples)))
    return figures


def first_choice(head: Runner, examples: Sequence[Example], fused: bool) -> float:
    """Scores first choices. A phrase whose control is no stop counts as wrong."""
    right = []
    for each in examples:
        probabilities = probabilities_of(head(collate([each], fused))["logits"][0], each.candidates, each.words)
        right.append(probabilities[:-1].argmax() in each.targets)
    return 100 * sum(right) / len(right)


def _word_overlap(scenes: Sequence[Scene]) -> float:
    """Chooses the first stop whose text and id share the most words with the phrase."""
    right = []
    for scene in scenes:
        own = {
            index: set().union(*fields_of(it)[:2]) - GRAMMAR_WORDS
            for index, it in enumerate(scene.candidates)
            if it.choosable
        }
        for phrase in scene.phrases:
            shared = {index: len(words.intersection(words_of(phrase.text))) for index, words in own.items()}
            right.append(max(shared, key=shared.__getitem__, default=None) in phrase.targets)
    return 100 * sum(right) / len(right)

"""Splits the training apps into folds by vendor, so that a recipe can be chosen and calibrated without `dev`."""

from collections.abc import Callable
from dataclasses import replace
from zlib import crc32

from models.data.corpus import Corpus
from models.data.examples import Example

_NOT_A_VENDOR = {"air", "app", "co", "com", "de", "github", "gitlab", "io", "me", "net", "org", "uk"}


def vendor_of(package: str) -> str:
    """Returns a package's vendor: `air.com.example.shop` and `com.example.radio` are both by `example`."""
    return next((part for part in package.lower().split(".") if part not in _NOT_A_VENDOR and len(part) > 2), package)


def fold_of(package: str, folds: int) -> int:
    return crc32(vendor_of(package).encode()) % folds


def without_answers(corpus: Corpus, is_held_out: Callable[[str], bool]) -> Corpus:
    """Removes the judged controls of some apps, with their repeats, and the classes of their pictures."""
    train, hidden = [], set[int]()
    for app, nodes, targets in corpus.train:
        gone = {index for index, it in targets.items() if (it.judged or it.repeat) and is_held_out(app)}
        hidden.update(nodes[index].crop for index in gone)
        train.append(Example(app, nodes, {index: it for index, it in targets.items() if index not in gone}))
    icons = ["" if crop in hidden else icon for crop, icon in enumerate(corpus.picture_icons)]
    return replace(corpus, train=train, picture_icons=icons)

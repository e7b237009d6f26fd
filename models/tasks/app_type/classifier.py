"""A logistic regression on a screen's mean token and its words. About a thousand screens bear nothing larger."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save
from scipy.sparse import hstack
from scipy.special import softmax
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from a11y_assist.errors import BadInput
from a11y_assist.storage import require_format, write_atomically
from models.tasks.app_type.examples import Example, Summary

Tokens = Literal["fused", "unfused", "none"]

_FORMAT = 1
_WORD_PARTS = HashingVectorizer(analyzer="char_wb", ngram_range=(4, 5), n_features=2**15, binary=True, norm=None)
_TOKEN_WEIGHT = 0.15
_FREEDOM = 30


@dataclass(frozen=True)
class Classifier:
    tokens: Tokens
    categories: list[str]
    arrays: dict[str, NDArray[Any]]

    @classmethod
    def fit(cls, examples: Sequence[Example], tokens: Tokens) -> Self:
        summaries = [example.summary for example in examples]
        rarity = TfidfTransformer().fit(_WORD_PARTS.transform(summary.words for summary in summaries)).idf_
        arrays = {"rarity": rarity, "centre": _vectors(summaries, tokens).mean(0)}
        _, apps, screens = np.unique([each.package for each in examples], return_inverse=True, return_counts=True)
        fitted = LogisticRegression(C=_FREEDOM, max_iter=300).fit(
            _features(summaries, tokens, arrays), [each.category for each in examples], screens[apps] ** -0.5
        )
        weights, bias = fitted.coef_, fitted.intercept_
        if len(weights) == 1:  # two categories share one row
            weights, bias = np.concatenate((0 * weights, weights)), np.append(0, bias)
        return cls(tokens, fitted.classes_.tolist(), arrays | {"weights": weights, "bias": bias})

    def probabilities(self, summaries: Sequence[Summary]) -> NDArray[np.float64]:
        """Returns a row a screen, in the order of `categories`."""
        scores = _features(summaries, self.tokens, self.arrays) @ self.arrays["weights"].T + self.arrays["bias"]
        return np.asarray(softmax(scores, axis=1))

    def save(self, folder: Path) -> None:
        arrays = {name: np.ascontiguousarray(rows, np.float32) for name, rows in self.arrays.items()}
        about = json.dumps({"format": _FORMAT, "categories": self.categories})
        write_atomically(_path(folder, self.tokens), save(arrays, {"about": about}))

    @classmethod
    def load(cls, folder: Path, tokens: Tokens) -> Self:
        path = _path(folder, tokens)
        try:
            with safe_open(path, "numpy") as file:
                about, arrays = (
                    json.loads(file.metadata()["about"]),
                    {n: file.get_tensor(n) for n in file.offset_keys()},
                )
        except (OSError, SafetensorError) as error:
            raise BadInput(f"{path} is missing or damaged. Run `python -m models heads --task app_type`.") from error
        require_format(about["format"], _FORMAT, path)
        return cls(tokens, about["categories"], arrays)


def _path(folder: Path, tokens: Tokens) -> Path:
    return folder / f"app-type-{tokens}.safetensors"


def _vectors(summaries: Sequence[Summary], tokens: Tokens) -> NDArray[np.float32]:
    return np.array([[0] if tokens == "none" else getattr(summary, tokens) for summary in summaries], np.float32)


def _features(summaries: Sequence[Summary], tokens: Tokens, arrays: dict[str, NDArray[Any]]) -> Any:
    words = _WORD_PARTS.transform(summary.words for summary in summaries).multiply(arrays["rarity"])
    vectors = _TOKEN_WEIGHT * normalize(_vectors(summaries, tokens) - arrays["centre"])
    return hstack((normalize(words), vectors), "csr")

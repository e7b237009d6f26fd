"""Teaches the image encoder what each picture shows. It is the first stage, and runs beside the other two."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from a11y_assist.inference.features import comparable
from a11y_assist.inference.guesses import UNCLEAR
from models.data.concepts import load_concepts
from models.data.corpus import Corpus
from models.data.examples import ICON_NUMBERS
from models.network.uibert import UIBert


def mean_loss(scores: Tensor, wanted: Tensor, smoothing: float = 0.0) -> Tensor:
    """Computes cross-entropy over the rows whose class is known (not -1); zero where there are none."""
    total = F.cross_entropy(scores.float(), wanted, ignore_index=-1, reduction="sum", label_smoothing=smoothing)
    return total / (wanted >= 0).sum().clamp(min=1)


def box_loss(found: Tensor, painted: Tensor) -> Tensor:
    """Sums the errors in x, y and log size, and averages them over the crops whose glyph's box is known."""
    known = ~painted[:, 0].isnan()
    return (found[known] - painted[known]).abs().sum() / known.sum().clamp(min=1)


class GlyphTask(nn.Module):
    """Classes are coarse (a bell and a crossed-out bell share one), so each glyph's usual label is learned too."""

    def __init__(self, network: UIBert, corpus: Corpus) -> None:
        super().__init__()
        concepts, stock = load_concepts(), corpus.lexicon().stock_numbers
        icons, labels = [ICON_NUMBERS.get(icon, -1) for icon in corpus.picture_icons], [-1] * len(corpus.pictures)
        for glyph in corpus.glyphs:
            if glyph.concept >= 0:
                icon, label = concepts[glyph.concept].icon, concepts[glyph.concept].labels[0]
            else:  # an icon known only by its name may well look like one of the classes
                icon, label = "" if glyph.label else UNCLEAR, glyph.label
            icons.append(ICON_NUMBERS.get(icon, -1))
            labels.append(stock.get(comparable(label), -1))
        self.icons = nn.Buffer(torch.tensor(icons), persistent=False)
        self.labels = nn.Buffer(torch.tensor(labels), persistent=False)
        drawn = [-1] * len(corpus.pictures) + [glyph.concept for glyph in corpus.glyphs]
        self.concepts = nn.Buffer(torch.tensor(drawn), persistent=False)
        self.concept_head = nn.Linear(network.image_encoder.width, len(concepts))

    def forward(self, network: UIBert, glyphs: Tensor, crops: Tensor) -> dict[str, Tensor]:
        return {
            "class": mean_loss(network.glyph_icons(glyphs), self.icons[crops], smoothing=0.03),
            "meaning": mean_loss(network.glyph_labels(glyphs), self.labels[crops], smoothing=0.03),
            "concept": mean_loss(self.concept_head(glyphs), self.concepts[crops], smoothing=0.03),
        }

"""UIBert (Bai et al., 2021) with tree positions, an icon head and a description decoder."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn

from a11y_assist.inference.features import END, VISIBLE_TRAITS, Kind, Lexicon
from a11y_assist.inference.inputs import ID_WORDS
from a11y_assist.screen import Widget
from models.network.decoder import Decoder, Pointer
from models.network.fusion import Fusion
from models.network.image_encoder import PretrainedCnn, SmallCnn
from models.network.relations import relate
from models.network.rows import pick, pick_slots
from models.network.stock_head import StockHead
from models.network.text_encoder import PooledPieces, PretrainedText
from models.network.tree_positions import TreePositions
from models.recipe import Recipe

Arrays = Mapping[str, Tensor]
OUTPUTS = ("icons", "stock", "words", "word_chances", "pointers", "glyphs", "fused", "unfused")
_GLYPH_SAY = 0.7


class Reading(NamedTuple):
    """What the heads know of each subject."""

    context: Tensor
    icons: Tensor
    stock: Tensor
    pointers: Tensor
    id_keys: Tensor
    id_words: Tensor


class UIBert(nn.Module):
    def __init__(self, recipe: Recipe, piece_vectors: Tensor, lexicon: Lexicon, icon_count: int) -> None:
        super().__init__()
        self.recipe = recipe
        width = recipe.width
        self.image_encoder = PretrainedCnn(recipe) if recipe.image_model else SmallCnn(recipe)
        self.text_encoder = PooledPieces(piece_vectors) if recipe.piece_width else PretrainedText(recipe)
        seen, read = self.image_encoder.width, self.text_encoder.width
        self.image_content = nn.Sequential(nn.LayerNorm(seen), nn.Linear(seen, width))
        self.text_content = nn.Linear(3 * read, width, bias=False)
        self.widget_content = nn.Embedding(len(Widget) + 1, width, padding_idx=0)
        self.trait_content = nn.Linear(VISIBLE_TRAITS, width, bias=False)
        self.kind_embedding = nn.Embedding(len(Kind), width)
        self.box_embedding = nn.Linear(7, width, bias=False)
        self.tree_positions = TreePositions(width)
        self.fusion = Fusion(recipe)

        self.glyph_icons = nn.Linear(seen, icon_count)
        self.glyph_labels = nn.Linear(seen, len(lexicon.stock_labels))
        self.subject = nn.Sequential(nn.Dropout(recipe.dropout), nn.Linear(3 * width, 2 * width), nn.ReLU())
        self.context = nn.Linear(2 * width, width)
        self.icons = nn.Linear(2 * width, icon_count)
        self.id_key = nn.Sequential(nn.Linear(read, width), nn.ReLU(), nn.Linear(width, width))
        self.id_place = nn.Parameter(torch.zeros(ID_WORDS, width))
        self.decoder = Decoder(width, len(lexicon.words))
        self.stock = StockHead(width, lexicon)
        self.pointer = Pointer(width)
        with torch.no_grad():
            self.widget_content.weight *= 0.3
            self.kind_embedding.weight *= 0.3

    def contents(self, arrays: Arrays, glyphs: Tensor, strings: Tensor) -> Tensor:
        """Returns what each token shows or says. Zero for CLS and SEP."""
        pictures = pick_slots(self.image_content(glyphs), arrays["crop_slots"])
        text = self.text_content(pick(strings, arrays["strings"]).flatten(2))
        return torch.add(pictures + text, self.widget_content(arrays["widgets"]) + self.trait_content(arrays["traits"]))

    def embed(self, arrays: Arrays, kinds: Tensor, contents: Tensor) -> Tensor:
        tokens: Tensor = contents + self.kind_embedding(kinds) + self.box_embedding(3 * arrays["boxes"])
        return tokens + self.tree_positions(arrays["paths"]) if self.recipe.tree_positions else tokens

    def fuse(self, arrays: Arrays, tokens: Tensor) -> Tensor:
        boxes, paths = arrays["boxes"], arrays["paths"]
        pairs = relate(boxes[:, :, None], paths[:, :, None], boxes[:, None], paths[:, None], self.recipe.tree_positions)
        fused: Tensor = self.fusion(tokens, pairs, (arrays["kinds"] == Kind.PAD.value).float())
        return fused

    def read(self, arrays: Arrays, glyphs: Tensor, strings: Tensor, fused: Tensor) -> Reading:
        rows, pictures, views, crops = arrays["subjects"].unbind(1)

        def token(values: Tensor, columns: Tensor) -> Tensor:
            return pick(values.flatten(0, 1), rows * values.shape[1] + columns) * (columns > 0)[:, None]

        own_glyph = pick_slots(self.image_content(glyphs), crops)
        subject = self.subject(torch.cat((token(fused, pictures), token(fused, views), own_glyph), 1))
        context = self.context(subject)
        # The context only corrects the glyph's own class and label, which far more pictures have taught.
        icons = self.icons(subject) + pick_slots(self.glyph_icons(glyphs), crops)
        boxes, paths, own = arrays["boxes"], arrays["paths"], torch.maximum(pictures, views)
        own_box, own_path = token(boxes, own)[:, None], token(paths, own)[:, None]
        relations = relate(own_box, own_path, boxes[rows], paths[rows], self.recipe.tree_positions)
        pointers = self.pointer(context, fused, rows, relations, arrays["copyable"] * int(self.recipe.copying))
        id_words = arrays["id_words"] if self.recipe.copying else torch.full_like(arrays["id_words"], END)
        stock = self.stock(context, id_words) + _GLYPH_SAY * pick_slots(self.glyph_labels(glyphs), crops)
        id_keys = self.id_key(pick(strings, arrays["id_strings"])) + self.id_place
        return Reading(context, icons, stock, pointers, id_keys, id_words)

    def forward(self, arrays: Arrays) -> tuple[Tensor, ...]:
        """Returns the exported network: OUTPUTS, from the arrays of `a11y_assist.inference.features` and the crops."""
        glyphs = self.image_encoder(arrays["crops"].permute(0, 3, 1, 2).float() / 255).vectors
        strings = self.text_encoder(arrays["pieces"])
        unfused = self.embed(arrays, arrays["kinds"], self.contents(arrays, glyphs, strings))
        fused = self.fuse(arrays, unfused)
        reading = self.read(arrays, glyphs, strings, fused)
        words, word_probabilities = self.decoder.write(reading.context, reading.id_keys, reading.id_words)
        probabilities = reading.icons.softmax(1), reading.stock.softmax(1)
        return *probabilities, words, word_probabilities, reading.pointers.exp(), glyphs, fused, unfused

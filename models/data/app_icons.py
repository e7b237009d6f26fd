"""Icons from open-source apps, each with its view id and its developer's label."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from a11y_assist.inference.inputs import ID_WORDS
from a11y_assist.language.words import id_words
from models.data.concepts import ConceptIndex
from models.data.examples import Glyph, plain_label
from models.data.glyphs import SIDE

_DRAWABLE_NOISE = re.compile(
    r"ic|icon|icons|action|menu|baseline|outline|outlined|round|rounded|twotone|filled|default|vector|symbol|material"
    r"|black|white|grey|gray|dark|light|dp|px|auto|mirrored|toolbar|fab"
)


def read_app_icons(path: Path) -> Iterator[tuple[Glyph, NDArray[np.uint8]]]:
    """Yields each distinct icon that has a label, or whose drawable's name says what it shows."""
    index, seen = ConceptIndex(), set()
    with zipfile.ZipFile(path) as archive:
        for row in csv.DictReader(io.StringIO(archive.read("index.tsv").decode()), delimiter="\t", quoting=3):
            given, modelled = plain_label(row["label"]), row.get("model_label", "")
            name = "-".join(word for word in id_words(row["drawable"]) if not _DRAWABLE_NOISE.fullmatch(word))
            concept, label = max(-1, index.find(name, "material")), modelled or given
            key = row["package"], row["drawable"], label, (words := id_words(row["resource_id"])[-ID_WORDS:])
            if (
                key in seen
                or not (label or concept >= 0)
                or (mask := _mask(Image.open(archive.open(row["file"])))) is None
            ):
                continue
            seen.add(key)
            texts = (
                part.removeprefix("text:") for part in row.get("siblings", "").split("|") if part.startswith("text:")
            )
            yield (
                Glyph(
                    concept,
                    label,
                    words,
                    from_app=True,
                    alternates=tuple(filter(None, (modelled, given, *row["alternates"].split(";"))))
                    if modelled
                    else (),
                    outer_id_words=id_words(row.get("layout", "")),
                    nearby_text=next(texts, ""),
                    in_menu=row.get("kind") == "menu",
                    app=row["package"],
                ),
                mask,
            )


def _mask(icon: Image.Image) -> NDArray[np.uint8] | None:
    """Returns an icon's coverage mask, or None for a picture in several colours."""
    pixels = np.asarray(icon.convert("RGBA"))
    solid = pixels[..., 3] > 100
    if not solid.any() or solid.all() or pixels[solid][:, :3].std(axis=0).max() > 20:
        return None
    ink = Image.fromarray(pixels[..., 3])
    fitted = np.asarray(ImageOps.pad(ink.crop(ink.getbbox()), (SIDE, SIDE)))
    return np.asarray(np.round(fitted / fitted.max() * 5) * 51, np.uint8)  # few greys keep the corpus small

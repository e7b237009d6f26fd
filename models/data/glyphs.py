"""Icon fonts rendered as coverage masks, each with the concept that it draws."""

import io
import json
import lzma
import random
import subprocess
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import resvg_py
from numpy.typing import NDArray
from PIL import Image
from rich.progress import track

from models.data.concepts import ConceptIndex, load_concepts, name_words, spellings

SIDE = 48
FORMAT_VERSION = 1
_GREY_STEP = 17  # sixteen grey levels keep edges smooth and the saved file small
_OPEN_NAME_FAMILIES = 4  # an open-vocabulary name must be this widespread to count as a common word
_PER_OPEN_NAME = 16
_BRAND_CLASSES = {"logo", "facebook", "twitter"}


@dataclass(frozen=True)
class IconSet:
    prefix: str
    version: str
    licence: str
    family: str
    """Shared by sets that name their pictures alike."""
    brands: bool = False
    cap: int = 12
    """The most glyphs that the set may give to one concept."""


@dataclass(frozen=True)
class Drawing:
    name: str
    source: IconSet
    concept: int
    svg: str


@dataclass(frozen=True)
class Glyphs:
    masks: NDArray[np.uint8]
    """[N, SIDE, SIDE] ink coverage, centred, the longer side of the ink filling the square."""
    concept: NDArray[np.int16]
    """Positions in `load_concepts()`; -1 where the name is all that is known."""
    names: list[str]

    def save(self, path: Path) -> None:
        # Concepts go by name, so that the file outlives edits to the table.
        header = {"version": FORMAT_VERSION, "concepts": [c.name for c in load_concepts()], "names": self.names}
        arrays = io.BytesIO()
        np.savez(arrays, header=json.dumps(header).encode(), masks=self.masks, concept=self.concept)
        path.write_bytes(lzma.compress(arrays.getvalue()))

    @classmethod
    def load(cls, path: Path) -> Self:
        arrays = np.load(io.BytesIO(lzma.decompress(path.read_bytes())))
        header = json.loads(arrays["header"].item())
        if header["version"] > FORMAT_VERSION:
            raise ValueError(f"{path} is in a newer glyph format; render the glyphs again")
        current = {concept.name: number for number, concept in enumerate(load_concepts())}
        renumbered = np.array([*(current.get(name, -1) for name in header["concepts"]), -1], np.int16)
        return cls(arrays["masks"], renumbered[arrays["concept"]], header["names"])


def load_sets() -> list[IconSet]:
    table = tomllib.loads(Path(__file__).with_name("icon_sets.toml").read_text(encoding="utf-8"))
    return [IconSet(prefix, **{"family": prefix, **row}) for prefix, row in table.items()]


def fetch_sets(folder: Path) -> None:
    """Installs the pinned icon sets under `folder` with npm."""
    folder.mkdir(parents=True, exist_ok=True)
    packages = [f"@iconify-json/{icon_set.prefix}@{icon_set.version}" for icon_set in load_sets()]
    subprocess.run(["npm", "install", "--ignore-scripts", "--prefix", str(folder), *packages], check=True)


def render_glyphs(folder: Path, sets: Iterable[IconSet] | None = None) -> Glyphs:
    """Renders the sets that `fetch_sets` put in `folder`, leaving out blanks and repeats."""
    drawings = _balanced(_drawings(folder, load_sets() if sets is None else sets))
    unique: dict[bytes, Drawing] = {}
    for drawing in track(drawings, "Rendering glyphs", transient=True):
        if (mask := _mask(drawing.svg)).any():
            unique.setdefault(mask.tobytes(), drawing)
    masks = np.frombuffer(bytearray().join(unique), np.uint8).reshape(-1, SIDE, SIDE)
    return Glyphs(masks, np.array([d.concept for d in unique.values()], np.int16), [d.name for d in unique.values()])


def _drawings(folder: Path, sets: Iterable[IconSet]) -> Iterator[Drawing]:
    index, concepts = ConceptIndex(), load_concepts()
    for icon_set in sets:
        collection = json.loads((folder / "node_modules/@iconify-json" / icon_set.prefix / "icons.json").read_bytes())
        by_svg: dict[str, Drawing] = {}
        for name in [*collection["icons"], *collection.get("aliases", ())]:
            concept = index.find(name, icon_set.prefix, icon_set.family)
            if icon_set.brands and (concept < 0 or concepts[concept].icon not in _BRAND_CLASSES):
                continue
            svg = _svg(collection, name)
            # A picture's own name decides; an alias speaks only when that name is unknown.
            if svg not in by_svg or by_svg[svg].concept == index.UNKNOWN < concept:
                *_, plain = spellings(name)
                by_svg[svg] = Drawing(plain.replace("-", " "), icon_set, concept, svg)
        yield from (drawing for drawing in by_svg.values() if drawing.concept != index.MISLEADING)


def _balanced(drawings: Iterable[Drawing]) -> list[Drawing]:
    """Caps each set's share of a concept, and keeps the open-vocabulary names that are worth learning."""
    matched: dict[tuple[int, str], list[Drawing]] = defaultdict(list)
    unmatched: dict[str, list[Drawing]] = defaultdict(list)
    for drawing in drawings:
        if drawing.concept >= 0:
            matched[drawing.concept, drawing.source.prefix].append(drawing)
        else:
            unmatched[drawing.name].append(drawing)

    rng = random.Random(0)
    kept = [d for _, group in sorted(matched.items()) for d in rng.sample(group, min(len(group), group[0].source.cap))]
    taken = [set(name_words(name.rpartition(":")[2])) for concept in load_concepts() for name in concept.names]
    for name, group in sorted(unmatched.items()):
        words = set(name_words(name.replace(" ", "-")))
        readable = len(words) <= 2 and all(word.isalpha() and len(word) > 2 for word in words)
        widespread = len({d.source.family for d in group}) >= _OPEN_NAME_FAMILIES
        if readable and widespread and not any(known <= words for known in taken):
            kept += rng.sample(group, min(len(group), _PER_OPEN_NAME))
    return kept


def _svg(collection: dict[str, Any], name: str) -> str:
    """Returns an Iconify icon or alias as a square SVG. An alias's flips and turns add to its parent's."""
    chain = []
    while name not in collection["icons"]:
        chain.append(collection["aliases"][name])
        name = chain[-1]["parent"]
    chain.append(collection["icons"][name])
    left, top, width, height = (
        next((link[key] for link in [*chain, collection] if key in link), default)
        for key, default in (("left", 0), ("top", 0), ("width", 16), ("height", 16))
    )
    turns, h_flips, v_flips = (sum(link.get(key, 0) for link in chain) for key in ("rotate", "hFlip", "vFlip"))
    side = max(width, height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{2 * SIDE}" height="{2 * SIDE}" '
        f'viewBox="{-side / 2} {-side / 2} {side} {side}"><g transform="rotate({90 * turns}) '
        f'scale({(-1) ** h_flips} {(-1) ** v_flips}) translate({-left - width / 2} {-top - height / 2})">'
        f"{chain[-1]['body']}</g></svg>"
    )


def _mask(svg: str) -> NDArray[np.uint8]:
    png = resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True)
    ink = Image.open(io.BytesIO(png)).getchannel("A")
    ink = ink.crop(ink.getbbox())
    scale = SIDE / max(ink.size)
    ink = ink.resize((max(1, round(ink.width * scale)), max(1, round(ink.height * scale))), Image.Resampling.HAMMING)
    square = Image.new("L", (SIDE, SIDE))
    square.paste(ink, ((SIDE - ink.width) // 2, (SIDE - ink.height) // 2))
    return np.asarray(np.rint(np.asarray(square) / _GREY_STEP) * _GREY_STEP, np.uint8)

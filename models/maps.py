"""t-SNE maps, on which each screen or icon is drawn where its vector falls."""

import io
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.offsetbox import AnnotationBbox, OffsetImage
from PIL import Image, ImageOps
from sklearn.manifold import TSNE

from a11y_assist.errors import BadInput
from a11y_assist.inference.crops import cut_crop
from a11y_assist.inference.encoder import embed
from a11y_assist.inference.predictor import OnnxPredictor
from a11y_assist.language.meanings import OPEN_ENDED_ICONS
from a11y_assist.privacy.masks import app_only
from a11y_assist.results import Vector
from a11y_assist.screen import Box, Screen
from a11y_assist.storage import write_atomically

_SCREEN_SIZE = 64, 110
_ICON_SIDE = 34
_INCHES, _DPI = 20, 110
_FEWEST = 4
_SAME_ICON = 0.995

Point = tuple[Vector, Image.Image]


def draw_maps(screens: Iterable[Screen], predictor: OnnxPredictor, folder: Path) -> list[Path]:
    pages: list[Point] = []
    icons: dict[str, list[Point]] = {}
    for screen in screens:
        shown = app_only(screen)
        if shown.image is None or not screen.stops:
            continue
        embeddings = embed(screen, predictor.encoder.complete(predictor.encode(screen)), predictor.encoder)
        pages.append((embeddings.vector, ImageOps.contain(shown.image, _SCREEN_SIZE)))
        stops = {stop.box: stop.element for stop in screen.stops}
        known = icons.setdefault(screen.package, [])
        for stop in embeddings.elements:
            crop = shown.crop(stop.bounds)
            if (
                stop.glyph is None
                or not crop
                or stop.icon in OPEN_ENDED_ICONS
                or screen.visibility.obscured(stops[stop.bounds])
            ):
                continue
            if all(stop.glyph @ other < _SAME_ICON for other, _ in known):  # an app's back arrow is drawn once
                known.append((stop.glyph, Image.fromarray(cut_crop(crop, Box(0, 0, *crop.size), _ICON_SIDE).pixels)))
    maps = {"screens": pages, "icons": [icon for known in icons.values() for icon in known]}
    return [_draw(points, name, folder / f"{name}.png") for name, points in maps.items()]


def _draw(points: Sequence[Point], name: str, path: Path) -> Path:
    if len(points) < _FEWEST:
        raise BadInput(f"A map needs at least {_FEWEST} {name} with pictures. Give more captures.")
    tsne = TSNE(perplexity=min(30, (len(points) - 1) / 3), metric="cosine", random_state=0)
    points_2d = tsne.fit_transform(np.array([vector for vector, _ in points]))
    figure = Figure(figsize=(_INCHES, _INCHES), dpi=_DPI, layout="tight", facecolor="#d8dbe0")
    axes = figure.subplots()
    axes.set_title(f"{len(points):,} {name}, by t-SNE of their embeddings", fontsize=20)
    axes.set_axis_off()
    axes.scatter(points_2d[:, 0], points_2d[:, 1], s=0)
    for point, (_, picture) in zip(points_2d, points, strict=True):
        axes.add_artist(AnnotationBbox(OffsetImage(np.asarray(picture), dpi_cor=False), point, frameon=False))
    png = io.BytesIO()
    figure.savefig(png, format="png")
    write_atomically(path, png.getvalue())
    return path

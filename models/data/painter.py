"""Turns stored pictures and masks into fresh training crops, on the device that trains."""

from string import ascii_letters
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image, ImageDraw, ImageOps
from torch import Tensor, nn
from torch.nn import functional as F

from a11y_assist.inference.crops import INK_SHARE, MOST_OBLONG
from a11y_assist.inference.guesses import UNCLEAR
from models.data.concepts import PEOPLE, load_concepts
from models.data.corpus import Corpus
from models.data.glyphs import SIDE
from models.recipe import Recipe

_INITIALS = sorted(set(ascii_letters) - set("fiIlxX"))  # on a disc, those are Facebook, Info and Close


class Painted(NamedTuple):
    pixels: Tensor
    """[crops, 3, side, side], from 0 to 1."""
    boxes: Tensor
    """Where each glyph is, as the image encoder gives it. NaN for a real crop, where that is not known."""


class Painter(nn.Module):
    def __init__(self, corpus: Corpus, recipe: Recipe) -> None:
        super().__init__()
        self.side, self.styled = recipe.crop_side, recipe.icon_styles
        scenery = [index for index, icon in enumerate(corpus.picture_icons) if icon in ("picture", "avatar", UNCLEAR)]
        self.pictures = nn.Buffer(torch.from_numpy(corpus.pictures).permute(0, 3, 1, 2), persistent=False)
        self.masks = nn.Buffer(torch.from_numpy(corpus.masks).unsqueeze(1), persistent=False)
        self.scenery = nn.Buffer(torch.tensor(scenery or [0]), persistent=False)
        portraits = [index for index, icon in enumerate(corpus.picture_icons) if icon == "avatar"]
        self.portraits = nn.Buffer(torch.tensor(portraits, dtype=torch.long), persistent=False)
        concepts = load_concepts()
        people = [it.concept >= 0 and concepts[it.concept].name in PEOPLE for it in corpus.glyphs]
        self.people = nn.Buffer(torch.tensor([False] * len(corpus.pictures) + people), persistent=False)
        self.letters = nn.Buffer(torch.stack([_letter(it) for it in _INITIALS]), persistent=False)
        self.words = nn.Buffer(torch.tensor([picture for _, picture in corpus.lines] or [0]), persistent=False)
        self.red = nn.Buffer(torch.tensor([0.95, 0.2, 0.15]).view(1, 3, 1, 1), persistent=False)
        steps = (torch.arange(self.side) + 0.5) / self.side * 2 - 1
        self.x, self.y = (nn.Buffer(steps.view(shape), persistent=False) for shape in ((1, 1, 1, -1), (1, 1, -1, 1)))

    @torch.no_grad()
    def forward(self, crops: Tensor) -> Painted:
        dice, count = _Dice(crops), len(self.pictures)
        pixels, real = torch.empty(len(crops), 3, self.side, self.side, device=crops.device), crops < count
        boxes = torch.full((len(crops), 3), torch.nan, device=crops.device)
        if len(chosen := crops[real]):
            pixels[real] = self._vary(self.pictures[chosen] / 255, _Dice(chosen))
        if len(chosen := crops[~real]):
            pixels[~real], boxes[~real] = self._draw(self.masks[chosen - count] / 255, _Dice(chosen))
        # Profile pictures join in with the judged controls, whose real ones lend the photos.
        if len(self.portraits) and (swapped := self.people[crops] & (dice.bernoulli(0.7).flatten() > 0)).any():
            pixels[swapped], boxes[swapped] = self._avatar(_Dice(crops[swapped]))
        softened = _blur(pixels)
        pixels = pixels.lerp(softened, dice.between(-0.3, 1)).lerp(_blur(softened), dice.bernoulli(0.08))
        noise = torch.randn_like(pixels[:1]) * (dice.between(0, 0.012) * dice.bernoulli(0.4))
        return Painted((pixels + noise).clamp(0, 1), boxes)

    def _warp(self, pixels: Tensor, scale: Tensor, x: Tensor, y: Tensor, dice: "_Dice", padding: str) -> Tensor:
        stretch, turn = dice.between(-0.1, 0.1).exp(), dice.between(-0.07, 0.07) * dice.bernoulli(0.3)
        across, down = self.x - x, self.y - y
        grid = torch.stack(((across + turn * down) / stretch / scale, (down - turn * across) * stretch / scale), -1)
        return F.grid_sample(pixels, grid[:, 0], padding_mode=padding, align_corners=False)

    def _vary(self, pixels: Tensor, dice: "_Dice") -> Tensor:
        shift_x, shift_y = dice.between(-0.1, 0.1), dice.between(-0.1, 0.1)
        pixels = self._warp(pixels, dice.between(0.8, 1.12), shift_x, shift_y, dice, "border")
        pixels = pixels.lerp(pixels.roll(1, 1), dice.bernoulli(0.25)).lerp(pixels.flip(1), dice.bernoulli(0.2))
        pixels = pixels.lerp(1 - pixels, dice.bernoulli(0.2)).lerp(pixels.mean(1, keepdim=True), dice.bernoulli(0.1))
        return pixels.lerp(dice.colour(), dice.between(0, 0.5) * dice.bernoulli(0.4))

    def _draw(self, masks: Tensor, dice: "_Dice") -> Painted:
        styled = float(self.styled)
        busy, cluttered = (dice.bernoulli(share * styled) for share in (0.15, 0.26))
        plated = dice.bernoulli(0.24 * styled).maximum(busy * dice.bernoulli(0.25))
        canvas = self._background(busy, dice) if self.styled else torch.ones_like(dice.colour())
        # Whatever else is in the box keeps the crop from being trimmed to the glyph.
        loose = torch.maximum(torch.maximum(busy, cluttered), dice.bernoulli(0.05))
        size = (INK_SHARE * dice.between(0.93, 1.06)).lerp(dice.between(0.28, 0.85), loose)
        plate_size = dice.between(0.8, 0.95).lerp(dice.between(0.55, 1.1), loose)
        room = (1 - size.lerp(plate_size, plated)).clamp(min=0.04) * (0.2 + 0.75 * loose * dice.between(0, 1).sqrt())
        # Trimming to the ink often leaves the glyph at one edge, across from that other thing.
        edge = (INK_SHARE - size.lerp(plate_size, plated)).clamp(min=0)
        x, y = (
            (room * dice.between(-1, 1)).lerp(edge * dice.sign(), cluttered * dice.bernoulli(share))
            for share in (0.25, 0.4)
        )
        behind = canvas.mean((2, 3), keepdim=True)
        distance, ring = self._distance(x, y, dice), dice.bernoulli(0.22)
        plate, inner = self._within(distance, plate_size), self._within(distance, plate_size - dice.between(0.04, 0.13))
        plate_colour = dice.apart_from(behind, dice.between(0.03, 0.5))
        canvas = canvas.lerp(plate_colour, plated * (plate - inner * ring).clamp(0, 1))
        behind = behind.lerp(plate_colour, plated * (1 - ring))
        size = size.lerp(plate_size * dice.between(0.25, 0.68), plated)
        ink = dice.apart_from(behind, dice.between(0.12, 0.8)) if self.styled else torch.zeros_like(behind)
        ink = ink.lerp(
            torch.ones_like(ink), busy * (1 - plated) * (behind.mean(1, keepdim=True) < 0.7) * dice.bernoulli(0.6)
        )
        canvas = canvas.lerp(ink.lerp(dice.colour(), dice.bernoulli(0.6)), cluttered * self._clutter(size, x, y, dice))
        second_ink = dice.apart_from(behind, dice.between(0.2, 0.6))
        ink = ink.lerp(second_ink, self._ramp(dice) * dice.bernoulli(0.12 * styled))
        tight = (1 - loose) * (1 - plated)
        glyph = self._warp(self._restroke(_squeeze(masks, tight), size, dice), size, x, y, dice, "zeros")
        canvas = canvas.lerp(second_ink, _interior(glyph) * dice.between(0.2, 1) * dice.bernoulli(0.06 * styled))
        canvas = canvas.lerp(ink, glyph)
        badge = self._within(self._distance(x + 0.8 * size, y - 0.8 * size, dice), size * dice.between(0.18, 0.55))
        red = self.red.lerp(dice.colour(), dice.bernoulli(0.3))
        count = self._within(self._distance(x + 0.8 * size, y - 0.8 * size, dice), 0.15 * size) * dice.bernoulli(0.5)
        canvas = canvas.lerp(red + (1 - red) * count, badge * dice.bernoulli(0.05 * styled))
        framed = self._frame(canvas, x.abs() + size, y.abs() + size, dice)
        return Painted(
            canvas.lerp(framed, (1 - tight) * dice.bernoulli(0.9)), torch.cat((x, y, size.log()), 1).flatten(1)
        )

    def _avatar(self, dice: "_Dice") -> Painted:
        """Paints a photo or an initial on a disc."""
        canvas, lettered = self._background(dice.bernoulli(0.1), dice), dice.bernoulli(0.4)
        size, x, y = dice.between(0.68, 0.9), dice.between(-0.06, 0.06), dice.between(-0.06, 0.06)
        photos = torch.where(dice.bernoulli(0.5).flatten() > 0, dice.one_of(self.portraits), dice.one_of(self.scenery))
        photo = self._vary(self.pictures[photos] / 255, dice)
        photo = self._warp(photo, dice.between(1.1, 1.8), x, y, dice, "reflection")
        plate, letter_size = (
            dice.apart_from(canvas.mean((2, 3), keepdim=True), 0.3 * size),
            size * dice.between(0.35, 0.55),
        )
        letter = self._restroke(dice.one_of(self.letters), letter_size, dice)
        initial = plate.lerp(dice.apart_from(plate, 0.6 * size), self._warp(letter, letter_size, x, y, dice, "zeros"))
        disc = self._within(self._distance(x, y, dice), size)
        dot = self._within(self._distance(x + 0.7 * size, y + 0.7 * size * dice.sign(), dice), dice.between(0.12, 0.3))
        canvas = canvas.lerp(photo.lerp(initial, lettered), disc).lerp(dice.colour(), dot * dice.bernoulli(0.25))
        return Painted(canvas, torch.cat((x, y, size.lerp(letter_size, lettered).log()), 1).flatten(1))

    def _frame(self, canvas: Tensor, across: Tensor, down: Tensor, dice: "_Dice") -> Tensor:
        """Adds the flat margin that `cut_crop` leaves around the view, and cuts little off the glyph."""
        upright, shorter = dice.bernoulli(0.5), (INK_SHARE * dice.between(0.5, 1.6)).clamp(max=INK_SHARE)
        longer = torch.full_like(shorter, INK_SHARE)
        width, height = longer.lerp(shorter, upright), shorter.lerp(longer, upright)
        inside = (self.x.abs() < width.maximum(0.93 * across)) & (self.y.abs() < height.maximum(0.93 * down))
        edge = self.side // 12
        border = canvas[:, :, [edge, -edge], ::5].flatten(2), canvas[:, :, ::5, [edge, -edge]].flatten(2)
        return torch.where(inside, canvas, torch.cat(border, -1).median(-1).values[..., None, None])

    def _restroke(self, masks: Tensor, size: Tensor, dice: "_Dice") -> Tensor:
        """Thickens or thins the strokes, and blurs a mask that will be drawn small enough to alias."""
        soft = _blur(masks)
        thick, thin = (2.5 * soft).clamp(0, 1), torch.maximum((3 * soft - 2).clamp(0, 1), 0.25 * masks * (soft < 0.6))
        masks = masks.lerp(thick, dice.bernoulli(0.2)).lerp(thin, dice.bernoulli(0.2))
        masks = masks.lerp(_blur(masks), (2.2 - 3 * size).clamp(0, 1))
        return masks / masks.amax((2, 3), keepdim=True).clamp(min=0.3)

    def _background(self, busy: Tensor, dice: "_Dice") -> Tensor:
        flat = dice.colour()
        shaded = flat.lerp(dice.colour(), self._ramp(dice) * dice.between(0, 0.3) * dice.bernoulli(0.12))
        scenery = self.pictures[dice.one_of(self.scenery)] / 255
        scenery = scenery.lerp(scenery.flip(1, 2), dice.bernoulli(0.5))
        x, y = dice.between(-0.6, 0.6), dice.between(-0.6, 0.6)
        photo = self._warp(scenery, 1.2 + 4 * dice.between(0, 1) ** 2, x, y, dice, "reflection")
        weave = 0.06 * torch.sin(self.x * dice.between(-50, 50) + self.y * dice.between(-50, 50))
        return (shaded + weave * dice.bernoulli(0.04)).lerp(photo, busy * dice.between(0.4, 1.5).clamp(max=1))

    def _distance(self, x: Tensor, y: Tensor, dice: "_Dice") -> Tensor:
        """Measures the distance from a point so that its contours are discs, rounded squares or pills."""
        square, flatten = dice.bernoulli(0.3), dice.between(1, 1.6)
        power = 2 + square * dice.between(2, 14)
        across, down = (self.x - x).abs(), (self.y - y).abs() * (1 + (flatten - 1) * square * dice.bernoulli(0.4))
        return torch.pow(across**power + down**power, 1 / power)

    def _within(self, distance: Tensor, size: Tensor) -> Tensor:
        return ((size - distance) * self.side / 2 + 0.5).clamp(0, 1)

    def _ramp(self, dice: "_Dice") -> Tensor:
        angle = dice.between(0, 6.28)
        return (0.5 + (self.x * angle.cos() + self.y * angle.sin()) * dice.between(0.3, 4)).clamp(0, 1)

    def _clutter(self, size: Tensor, x: Tensor, y: Tensor, dice: "_Dice") -> Tensor:
        """Returns a divider or the edge of a bar, a neighbour's corner, or words beside or below."""
        sideways = dice.bernoulli(0.4)
        sign = -y.lerp(x, sideways).sign()  # the side that the glyph leaves free
        along = (self.y + 0 * self.x).lerp(self.x + 0 * self.y, sideways) * sign - dice.between(0.55, 0.9)
        edge = ((along > 0) & (along < dice.between(0.03, 0.09) + dice.bernoulli(0.5))).float()
        corner = self._within(self._distance(1.2 * sign, dice.between(-1.3, 1.3), dice), dice.between(0.3, 0.8))
        words = self.pictures[dice.one_of(self.words), 1:2] / 255
        words = (words - words[:, :, :1, :1]).abs()
        reach = dice.between(0.7, 2.0)
        words_x, words_y = x + sideways * sign * (size + reach), y + (1 - sideways) * (size + 0.05 + reach / 3)
        caption = self._warp(
            words / words.amax((2, 3), keepdim=True).clamp(min=0.1), reach, words_x, words_y, dice, "zeros"
        )
        return edge.lerp(corner, dice.bernoulli(0.25)).lerp(caption, dice.bernoulli(0.4))


class _Dice:
    """Draws random numbers, one a crop, shaped to multiply pictures."""

    def __init__(self, crops: Tensor) -> None:
        self.crops = crops
        self._rolls = torch.rand(200, len(crops), 1, 1, 1, device=crops.device)
        self._next = 0

    def between(self, low: float, high: float) -> Tensor:
        self._next += 1
        return low + (high - low) * self._rolls[self._next]

    def bernoulli(self, share: float) -> Tensor:
        return (self.between(0, 1) < share).float()

    def one_of(self, choices: Tensor) -> Tensor:
        return choices[torch.randint_like(self.crops, len(choices))]

    def sign(self) -> Tensor:
        return 2 * self.bernoulli(0.5) - 1

    def colour(self) -> Tensor:
        """Draws a colour: white, dark and grey as often as themes use them."""
        any_colour = torch.cat([self.between(0, 1) for _ in range(3)], 1)
        grey = self.between(0, 1).lerp(self.between(0, 0.2), self.bernoulli(0.4))
        return any_colour.lerp(grey, self.bernoulli(0.45)).lerp(self.between(0.93, 1), self.bernoulli(0.35))

    def apart_from(self, other: Tensor, contrast: Tensor) -> Tensor:
        colour = self.colour()
        opposite = other + contrast * (1 - 2 * (other.mean(1, keepdim=True) > 0.5).float())
        return torch.where((colour - other).abs().amax(1, keepdim=True) >= contrast, colour, opposite.clamp(0, 1))


def _letter(letter: str) -> Tensor:
    ink = Image.new("L", (3 * SIDE, 3 * SIDE))
    ImageDraw.Draw(ink).text((SIDE // 2, 0), letter, 255, font_size=2 * SIDE, stroke_width=1)
    return torch.tensor(np.asarray(ImageOps.pad(ink.crop(ink.getbbox()), (SIDE, SIDE))))[None] / 255


def _squeeze(masks: Tensor, tight: Tensor) -> Tensor:
    """Widens an oblong glyph, such as three dots, as `cut_crop` does when it trims the crop to it."""
    side = masks.shape[-1]
    # The ink is centred, so the margin before it gives its extent.
    width, height = (
        side - 2 * (masks.amax(axis) > 0).byte().argmax(-1).flatten().clamp(max=side // 2 - 1) for axis in (2, 3)
    )
    ratios = tight.view(-1, 1) * torch.stack((height / width, width / height), 1)
    scales = (ratios / MOST_OBLONG).clamp(min=1).rsqrt()
    if not (oblong := scales.amin(1) < 1).any():
        return masks
    chosen = masks[oblong]
    grid = F.affine_grid(F.pad(scales[oblong].diag_embed(), (0, 1)), list(chosen.shape), align_corners=False)
    return masks.index_put((oblong,), F.grid_sample(chosen, grid, align_corners=False))


def _interior(glyphs: Tensor) -> Tensor:
    """Returns what has ink on either side of it, which a two-tone icon fills."""
    before, inked = glyphs.cumsum(3), glyphs.sum(3, keepdim=True)
    return torch.minimum(before, inked - before).clamp(0, 1)


def _blur(pixels: Tensor) -> Tensor:
    padded = F.pad(pixels, (1, 1, 1, 1), mode="replicate")
    return F.avg_pool2d(F.avg_pool2d(padded, 2, 1), 2, 1)

"""The settings that make one model."""

import dataclasses
import tomllib
from collections.abc import Sequence
from pathlib import Path

from a11y_assist.errors import BadInput

RECIPES = Path(__file__).with_name("recipes")


@dataclasses.dataclass(frozen=True)
class Recipe:
    """The defaults are the `compact` recipe's."""

    name: str = "compact"
    seed: int = 0

    crop_side: int = 48
    zoom_side: int = 40
    """The small CNN reads the glyph at this size, once it has found it in the crop."""
    image_model: str = ""
    """A pretrained timm model. Without one, a small CNN is trained from nothing."""
    channels: Sequence[int] = (32, 64, 128, 256)
    text_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    """Gives the word pieces and their first vectors. Without one, they are learned from the corpus."""
    piece_width: int = 64
    """Pieces are pooled at this width; at 0, `text_model` itself is the text encoder."""
    width: int = 192
    layers: int = 3
    heads: int = 6
    dropout: float = 0.1
    tree_positions: bool = True
    copying: bool = True

    read_ocr: bool = True
    pixels_only: bool = False
    icon_fonts: bool = True
    icon_styles: bool = True
    """Discs, badges, photos and dark themes."""
    app_icons: bool = True
    real_crop_share: float = 0.1
    synthetic_share: float = 0.6
    id_dropping: float = 0.35

    freeze_image_encoder: bool = True
    """After the glyph stage. The other stages then run three times as fast on a CPU."""
    glyph_steps: int = 6000
    pretraining_steps: int = 1000
    finetuning_steps: int = 2200
    screens_a_step: int = 32
    crops_a_step: int = 256
    glyph_learning_rate: float = 5e-3
    learning_rate: float = 1.5e-3
    label_weight: float = 0.4
    """How much the one best label counts, beside the probability of giving any acceptable one."""

    folds: int = 3
    """How many parts the training apps are split into, by vendor, to calibrate and to compare recipes."""
    adapting_glyph_steps: int = 200
    adapting_steps: int = 400
    """The stages above never see a judged control. These short ones add them: once for each fold, then for all."""

    rankers: int = 2
    """Their scores are averaged."""
    ranker_epochs: float = 3
    ranker_screens: int = 1200
    """How many screens are generated for it."""
    ranker_text_width: int = 192
    ranker_width: int = 384
    ranker_dropout: float = 0.2
    glyph_dropout: float = 0.3

    bfloat16: bool = False
    """Halves the time on a GPU, or on a CPU with AVX-512 BF16. Any other CPU is many times slower with it."""
    checkpoint_steps: int = 500
    workers: int = 1


def load_recipe(name: str, overrides: Sequence[str] = ()) -> Recipe:
    """Loads a built-in recipe or a TOML file. Each override is a line of TOML."""
    path = Path(name) if name.endswith(".toml") else RECIPES / f"{name}.toml"
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig")) | tomllib.loads("\n".join(overrides))
    except OSError as error:
        known = ", ".join(sorted(file.stem for file in RECIPES.glob("*.toml")))
        raise BadInput(f"There is no recipe {name}. Give a TOML file, or one of: {known}.") from error
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"The recipe or a --set is not TOML: {error}.") from error
    if unknown := settings.keys() - {field.name for field in dataclasses.fields(Recipe)}:
        raise BadInput(f"A recipe has no setting {', '.join(sorted(unknown))}. See models/recipe.py.")
    return Recipe(**{"name": path.stem, **settings})

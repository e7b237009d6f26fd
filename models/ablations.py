"""The runs that measure what each part of the method, and each kind of data, is worth."""

from dataclasses import replace

from models.recipe import Recipe


def ablations(whole: Recipe) -> dict[str, Recipe]:
    """Returns the recipes to compare. Every run takes as many steps as `whole`."""
    all_on_screens = whole.pretraining_steps + whole.finetuning_steps
    return {
        "whole": whole,
        "no pretraining": replace(whole, pretraining_steps=0, finetuning_steps=all_on_screens),
        "no tree positions": replace(whole, tree_positions=False),
        "no fusion": replace(whole, layers=0),
        "pixels only": replace(whole, pixels_only=True),
        "no icon fonts": replace(whole, icon_fonts=False),
        "no icon styles": replace(whole, icon_styles=False),
        "no app icons": replace(whole, app_icons=False),
        "no synthetic screens": replace(whole, synthetic_share=0.0),
        "no copying": replace(whole, copying=False),
        "no id dropping": replace(whole, id_dropping=0.0),
        "whole, another seed": replace(whole, seed=whole.seed + 1),
    }

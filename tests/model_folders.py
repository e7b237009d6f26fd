"""Copies of the shipped model, for tests of what happens when a part is not there."""

import shutil
from dataclasses import replace

from a11y_assist.inference.model_folder import HEADS_FOLDER, RANKER, SHIPPED_MODEL, ModelRecord


def model_without_heads(folder):
    """The model as `python -m models train` leaves it, before `python -m models heads`."""
    shutil.copytree(SHIPPED_MODEL, folder)
    for head in (folder / HEADS_FOLDER).iterdir():
        if head.stem != RANKER:
            head.unlink()
    replace(ModelRecord.load(folder), heads=[RANKER]).save(folder)

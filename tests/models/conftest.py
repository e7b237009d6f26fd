import json
import shutil

import pytest
import torch
from typer.testing import CliRunner

from a11y_assist.sources import DEMO_FOLDER, find_captures
from models.__main__ import app
from models.data.corpus import Corpus

torch.set_num_threads(1)


def run_models(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="session")
def models():
    """Runs `python -m models` in this process."""
    return run_models


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """The demo app as both splits, each nameless control labelled with its id."""
    folder = tmp_path_factory.mktemp("data")
    controls = [
        {"screen": capture.dump.path.stem, "bounds": stop.box, "icon": "other", "label": stop.element.id_name or "Go"}
        for capture in find_captures(DEMO_FOLDER)
        for stop in capture.load().stops
        if not stop.label
    ]
    for split in ("train", "dev"):
        shutil.copytree(DEMO_FOLDER, folder / f"screens-{split}")
        (folder / f"controls-{split}.jsonl").write_text("".join(json.dumps(control) + "\n" for control in controls))
    return folder


@pytest.fixture(scope="session")
def corpus_folder(data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    assert run_models("prepare", "tiny", "--data", data, "--corpus", folder).exit_code == 0
    return folder


@pytest.fixture(scope="session")
def corpus(corpus_folder):
    return Corpus.load(corpus_folder)


@pytest.fixture(scope="session")
def trained(corpus_folder, tmp_path_factory):
    """The folder of a finished run of the tiny recipe."""
    folder = tmp_path_factory.mktemp("run")
    assert run_models("train", "tiny", "--corpus", corpus_folder, "--out", folder).exit_code == 0
    return folder

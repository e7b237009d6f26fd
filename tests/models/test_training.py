import json
import math
import socket
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch
from PIL import Image
from safetensors.torch import load_file

from a11y_assist.errors import BadInput
from a11y_assist.sources import DEMO_FOLDER
from models.data.corpus import Corpus
from models.data.painter import Painter
from models.recipe import load_recipe
from models.training import loop
from models.training.loop import CHECKPOINT_FILE, WEIGHTS_FILE


def same_weights(one, other):
    one, other = load_file(one / WEIGHTS_FILE), load_file(other / WEIGHTS_FILE)
    return all(torch.equal(one[name], other[name]) for name in one)


def test_a_trained_model_runs_through_the_model_option(trained, run):
    result = run("describe", DEMO_FOLDER, "--model", trained / "model", "--format", "json")
    nameless = [e for screen in json.loads(result.stdout)["screens"] for e in screen["elements"] if not e["label"]]
    assert nameless
    assert all(element["suggestion"] and 0 <= element["confidence"] <= 1 for element in nameless)


def test_eval_prints_the_figures_and_draws_the_plot(trained, models, data, tmp_path):
    result = models(
        "eval", "--task", "labels", "--data", data, "--model", trained / "model", "--plot", tmp_path / "plot.png"
    )
    assert "confident_precision" in result.stdout
    assert "icons, no ids" in result.stdout
    assert Image.open(tmp_path / "plot.png").width > 100


def test_an_interrupted_run_resumes_to_the_same_weights(trained, models, corpus_folder, tmp_path, monkeypatch):
    arguments = "train", "tiny", "--corpus", corpus_folder, "--out", tmp_path, "--no-export"
    save = loop._checkpoint

    def save_then_die(*state):
        save(*state)
        if state[-1] == 12:
            raise OSError("power cut")

    monkeypatch.setattr(loop, "_checkpoint", save_then_die)
    with pytest.raises(OSError, match="power cut"):
        models(*arguments)
    assert not (tmp_path / WEIGHTS_FILE).exists()
    assert "pretraining 0" not in models(*arguments).stderr
    assert same_weights(tmp_path, trained)


def test_another_seed_gives_other_weights_and_does_not_take_over_a_checkpoint(trained, models, corpus_folder, tmp_path):
    arguments = "train", "tiny", "--corpus", corpus_folder, "--set", "seed=1", "--no-export", "--out"
    models(*arguments, tmp_path)
    assert not same_weights(tmp_path, trained)
    with pytest.raises(BadInput, match="another recipe"):
        models(*arguments, trained)


def test_a_run_starts_from_the_weights_of_another(trained, models, corpus_folder, tmp_path):
    steps = (f"--set={stage}_steps=0" for stage in ("glyph", "pretraining", "finetuning"))
    start = "--start-from", trained / WEIGHTS_FILE
    models("train", "tiny", "--corpus", corpus_folder, "--out", tmp_path, "--no-export", "--set=seed=1", *start, *steps)
    assert same_weights(tmp_path, trained)


def test_the_painter_tells_where_it_put_each_glyph(corpus):
    ring = np.pad(np.zeros((32, 32), np.uint8), 8, constant_values=255)
    painter = Painter(replace(corpus, masks=ring[None]), load_recipe("tiny", ["icon_styles=false", "crop_side=48"]))
    painter.pictures = torch.zeros(len(corpus.pictures), 3, 48, 48, dtype=torch.uint8)
    torch.manual_seed(0)
    pixels, boxes = painter(torch.tensor([0] + [len(corpus.pictures)] * 200))
    assert boxes[0].isnan().all()
    for picture, (x, y, log_size) in zip(pixels[1:], boxes[1:].tolist(), strict=True):
        rows, columns = ((torch.nonzero(picture[0] < 0.7) + 0.5) / 24 - 1).unbind(1)
        assert (columns.mean(), rows.mean()) == pytest.approx((x, y), abs=0.15)
        assert rows.max() - rows.min() == pytest.approx(2 * math.exp(log_size), abs=0.35)


def test_preparing_again_gives_the_same_corpus(models, data, corpus, tmp_path):
    models("prepare", "tiny", "--data", data, "--corpus", tmp_path)
    again = Corpus.load(tmp_path)
    assert (again.tokenizer, again.words, again.train) == (corpus.tokenizer, corpus.words, corpus.train)


def test_two_processes_train_one_model(trained, corpus_folder, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    launch = f"-m torch.distributed.run --nproc-per-node 2 --master-addr 127.0.0.1 --master-port {port}".split()
    train = "-m", "models", "train", "tiny", "--corpus", corpus_folder, "--out", tmp_path, "--no-export"
    done = subprocess.run([sys.executable, *launch, *train], cwd=Path(__file__).parents[2], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert done.stdout.count(b"icon_class") == 1
    assert torch.load(tmp_path / CHECKPOINT_FILE)["done"] == 16
    assert not same_weights(tmp_path, trained), "the second process's batches taught nothing"


def test_rico_hierarchies_join_the_corpus(models, data, corpus, tmp_path):
    button = {
        "class": "com.example.Fancy",
        "ancestors": ["android.widget.ImageButton", "android.view.View"],
        "bounds": [144, 256, 288, 512],
        "clickable": True,
        "resource-id": "com.example:id/shareButton",
        "content-desc": [None],
    }
    secret = {"class": "android.widget.EditText", "bounds": [0, 600, 1440, 700], "resource-id": "pin", "text": "4921"}
    root = {"class": "android.widget.FrameLayout", "bounds": [0, 0, 1440, 2560], "children": [button, None, secret]}
    (tmp_path / "7.json").write_text(json.dumps({"activity_name": "com.example/.Main", "activity": {"root": root}}))
    (tmp_path / "8.json").write_text("{}")
    Image.new("RGB", (540, 960), "white").save(tmp_path / "7.jpg")
    models("prepare", "tiny", "--data", data, "--captures", tmp_path, "--corpus", tmp_path / "corpus")
    (added,) = Corpus.load(tmp_path / "corpus").train[len(corpus.train) :]
    assert added.app == "com.example"
    assert added.nodes[0].id_words == ("share", "button")
    assert added.nodes[0].box == pytest.approx((0.1, 0.1, 0.2, 0.2))
    assert added.nodes[0].crop >= 0
    assert "4921" not in repr(added)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["large"], "compact, paper, tiny"),
        (["tiny", "--set", "layer=2"], "no setting layer"),
        (["tiny"], "Pass --data"),
    ],
)
def test_a_bad_call_names_its_cause(models, arguments, message, tmp_path):
    with pytest.raises(BadInput, match=message):
        models("train", *arguments, "--corpus", tmp_path)

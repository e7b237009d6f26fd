"""A folder gives one report, however the work is shared out."""

import json
import os
import signal
import socket
from pathlib import Path

import pytest

from a11y_assist import workers
from a11y_assist.inference.prediction import Prediction, Predictor
from a11y_assist.pipeline import Pipeline, Settings
from tests.trees import button, dump, node, text

SCREENS = 40
AUDIT = "audit", "shots", "--dpi", 420, "--no-model", "--format", "json"


@pytest.fixture
def shots(run):
    folder = Path("shots")
    folder.mkdir()
    for number in range(SCREENS):
        xml = dump(text(f"Page {number}", (0, 100, 500, 200)), button((600, 300, 700 + number, 426), id=f"b{number}"))
        (folder / f"{number}.xml").write_bytes(xml[:50] if number == 7 else xml)
    return folder


def test_jobs_do_not_change_the_report(run, shots):
    alone, pooled = run(*AUDIT, "--jobs", 1), run(*AUDIT, "--jobs", 3)
    assert alone.stdout == pooled.stdout
    assert [bool(screen["error"]) for screen in json.loads(pooled.stdout)["screens"]] == [
        n == 7 for n in range(SCREENS)
    ]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_field_flagged_on_any_capture_is_secret_on_all(run, shots, jobs, encoding):
    def form(value, flagged):
        return dump(node("EditText", (0, 300, 1080, 440), id="second", text=value, password=flagged, clickable=True))

    (shots / "0.xml").write_bytes(form("hunter2", False))
    assert "hunter2" in run(*AUDIT).stdout
    (shots / "39.xml").write_text(form("•••••••", True).decode().replace("UTF-8", encoding), encoding)
    assert "hunter2" not in run(*AUDIT, "--jobs", jobs).stdout


def test_a_bug_on_one_screen_loses_no_other_and_quotes_nothing(run, shots, monkeypatch):
    monkeypatch.setattr(
        Predictor, "predict", lambda _, shown, heads: {}["hunter2"] if shown.title == "Page 3" else Prediction()
    )
    done = run(*AUDIT, "--jobs", 1)
    screens = json.loads(done.stdout)["screens"]
    assert "KeyError" in screens[3]["error"]
    assert screens[4]["findings"]
    assert "hunter2" not in done.output


def test_a_cluster_gives_the_same_results_though_a_worker_is_killed(run, shots, tmp_path_factory):
    distributed = pytest.importorskip("distributed")
    settings, elsewhere = Settings(use_model=False), tmp_path_factory.mktemp("worker")
    expected = list(Pipeline(settings).run_files([shots], jobs=1))
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with (
        distributed.LocalCluster(**options, scheduler_kwargs={"dashboard": False}) as local,
        local.get_client() as client,
    ):
        client.run(os.chdir, elsewhere)  # the captures' relative paths mean nothing to the workers
        victim, _ = client.run(os.getpid).values()
        results = Pipeline(settings).run_files([shots], scheduler=local.scheduler_address)
        first = next(results)
        os.kill(victim, signal.SIGKILL)
        assert [first, *results] == expected


def test_an_absent_scheduler_gets_one_line(run, shots, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as held:  # ours, and not listening
        held.bind(("127.0.0.1", 0))
        done = run(*AUDIT, "--scheduler", f"tcp://127.0.0.1:{held.getsockname()[1]}")
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "No Dask scheduler answers" in done.stderr

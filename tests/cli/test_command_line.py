import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from a11y_assist import __version__
from a11y_assist.sources import DEMO_FOLDER
from tests.trees import dump, text

COMMAND = [sys.executable, "-m", "a11y_assist"]


def test_version(run):
    assert run("--version").stdout == f"a11y-assist {__version__}\n"


@pytest.mark.parametrize("module", ["a11y_assist.cli", "a11y_assist.pytest_plugin"])
def test_start_up_imports_nothing_heavy(module):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "PIL", "lxml", "rich", "jinja2", "onnxruntime", "adbutils"} & set(loaded)


def test_a_pipe_gets_utf8_whatever_the_locale(tmp_path):
    (tmp_path / "a.xml").write_bytes(dump(text("设置 שלום", (0, 0, 500, 100))))
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*COMMAND, "describe", tmp_path, "--no-model"], capture_output=True, env=environment)
    assert "设置 שלום" in done.stdout.decode()


def test_a_closed_pipe_is_quiet_and_is_no_pass():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "audit", DEMO_FOLDER, "--no-model"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_behind_stdout_gets_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "audit", DEMO_FOLDER, "--no-model"], stdout=full, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


def test_describe_gives_every_demo_screen_in_order(run):
    done = run("describe", "--device", "demo", "--format", "json")
    screens = json.loads(done.stdout)["screens"]
    assert done.exit_code == 0
    assert [screen["source"] for screen in screens] == sorted(map(str, DEMO_FOLDER.glob("*.xml")))
    assert all(screen["elements"] and screen["findings"] == [] for screen in screens)


def test_describe_reports_the_rest_beside_a_bad_file(run, tmp_path):
    (tmp_path / "a.xml").write_text("<hierarchy><node")
    (tmp_path / "b.xml").write_bytes(dump(text("Basket", (0, 0, 500, 100))))
    done = run("describe", ".", "--no-model")
    assert done.exit_code == 2
    assert "1  Basket" in done.stdout
    assert "a.xml: The dump is empty, cut off" in done.stderr
    assert "b.xml: There is no screenshot" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["describe", "nowhere", "--format", "json"], "does not exist"),
        (["describe", "."], "holds no screen dump"),
        (["audit", ".", "--device", "demo"], "not both"),
        (["audit", "--device", "demo", "-o", "report.pdf"], "gives no format"),
        (["audit", "--device", "demo", "-o", "a.md", "-o", "b.md", "--format", "json"], "one -o"),
        (["audit", "--device", "demo", "--update-baseline"], "Add --baseline"),
        (["audit", "--device", "demo", "--baseline", "none.json"], "does not exist"),
        (["audit", "--device", "demo", "--config", "none.toml"], "none.toml"),
        (["audit", "--device", "demo", "--source", "none"], "not a folder"),
    ],
)
def test_a_bad_call_gets_one_line(run, arguments, cause):
    done = run(*arguments)
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr

"""The recipes in docs/captures.md for other people's UI tests, as far as the stand-in can follow them."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from device import dumps
from tests.sources.test_dialects import as_maestro

PAGE = (Path(__file__).parents[2] / "docs/captures.md").read_text("utf-8")


def nameless(run, path, *options):
    (screen,) = json.loads(run("audit", path, "--no-model", "--format", "json", *options).stdout)["screens"]
    assert screen["notes"] == [] and screen["dpi"] == 420
    return sum(finding["rule"] == "missing-label" for finding in screen["findings"])


def test_what_an_instrumented_test_saves_is_audited_from_gradles_folder(rig, run):
    standin = rig.plug()
    (kotlin,) = re.findall(r"```kotlin\n(.*?)```", PAGE, re.DOTALL)
    recording = re.search(r'"""(\{.*\})"""', kotlin)[1].replace("$dpi", "420")
    # androidx's dumper writes every window, as uiautomator2's copy of it does.
    saved = {"cart.xml": dumps.server_dump(standin.slide.xml, 50).encode(), "cart.png": standin.slide.picture}
    folder = Path(re.search(r"audit (app/build/\S+)", PAGE)[1])
    (on_device := folder / "debugAndroidTest/connected/Pixel 8(AVD) - 14").mkdir(parents=True)
    for name, content in (saved | {"recording.json": recording.encode()}).items():
        standin.files[f"/sdcard/{name}"] = content
        rig.adb("-s", standin.serial, "pull", f"/sdcard/{name}", str(on_device))
    assert nameless(run, folder) == 6


@pytest.mark.skipif(sys.platform == "win32", reason="needs sh")
def test_the_loop_over_maestro_flows_leaves_captures(rig, run):
    standin = rig.plug()
    Path("flows").mkdir()
    Path("flows/cart.yaml").touch()
    Path("tree").write_text(f"Running on {standin.serial}\n{as_maestro(standin.slide.xml)}")
    Path("maestro").write_text('#!/bin/sh\n[ "$1" = test ] || cat tree\n')
    Path("maestro").chmod(0o755)
    (script,) = re.findall(r"```sh\n(mkdir -p shots\n.*?)a11y-assist audit", PAGE, re.DOTALL)
    env = rig.env | {"PATH": f"{Path.cwd()}{os.pathsep}{rig.env['PATH']}", "ANDROID_SERIAL": standin.serial}
    subprocess.run(["sh", "-e", "-c", script], env=env, check=True)
    assert nameless(run, "shots", "--dpi", 420) == 6

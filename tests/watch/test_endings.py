"""A watch ends on time and loses no work, whatever happens to its output."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from device.watcher import COMMAND, ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and non-blocking pipes")
DEMO = "watch", "--device", "demo", "--no-model"


def test_a_report_on_a_full_disk_costs_neither_the_others_nor_itself(run, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    Path("a.html").symlink_to("/dev/full")
    done = run(*DEMO, "-o", "a.html", "-o", "b.json")
    assert done.exit_code == 2
    assert json.loads(Path("b.json").read_text())["screens"]
    assert re.search(r"errors.* on \d+ screens", done.stderr) and "Cannot write a.html" in done.stderr
    (spare,) = tmp_path.glob("a11y-assist-*/a.html")
    assert str(spare) in done.stderr and "Fernway" in spare.read_text()


@pytest.mark.parametrize("stderr_too", [False, True])
def test_the_duration_holds_while_nobody_reads(tmp_path, stderr_too):
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    with suppress(BlockingIOError):
        while True:
            os.write(writing, bytes(4096))
    os.set_blocking(writing, True)
    command = [*COMMAND, *DEMO, "--duration", "3", "-o", tmp_path / "r.json"]
    try:
        done = subprocess.run(command, stdout=writing, stderr=writing if stderr_too else None, cwd=ROOT, timeout=60)
    finally:
        os.close(reading)
        os.close(writing)
    assert stderr_too or (done.returncode == 0 and json.loads((tmp_path / "r.json").read_text())["screens"])

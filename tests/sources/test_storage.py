"""A full disk or a kill never leaves half a file in place of a good one."""

import subprocess
import sys

import pytest

from a11y_assist.sources import DEMO_FOLDER
from a11y_assist.storage import write_atomically

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits and links")

# Python ignores the signal that a write past the limit raises. Restored, it kills the process in mid-write.
LIMITED = """
import resource, signal, sys
from a11y_assist.cli import main
sys.dont_write_bytecode = True
signal.signal(signal.SIGXFSZ, signal.SIG_{})
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300))
main()
"""


@pytest.mark.parametrize("killed", [False, True], ids=["full disk", "killed"])
@pytest.mark.parametrize("options", [["-o"], ["--update-baseline", "--baseline"]], ids=["report", "baseline"])
def test_the_old_file_survives(run, tmp_path, options, killed):
    file = tmp_path / "kept.json"
    run("audit", DEMO_FOLDER / "01-shop.xml", "--no-model", *options, file)
    before = file.read_bytes()
    arguments = ["audit", DEMO_FOLDER / "02-product.xml", "--no-model", *options, file]
    script = LIMITED.format("DFL" if killed else "IGN")
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)
    assert file.read_bytes() == before
    if killed:
        assert done.returncode < 0
    else:
        assert (done.returncode, list(tmp_path.iterdir())) == (2, [file])
        assert "Cannot write" in done.stderr


def test_a_link_and_the_files_permissions_are_kept(tmp_path):
    target, link = tmp_path / ("n" * 250), tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert (link.is_symlink(), target.read_bytes(), target.stat().st_mode & 0o777) == (True, b"new", 0o600)

import pytest
from typer.testing import CliRunner

from a11y_assist.cli import app
from device.rig import HAS_ADB, Rig


@pytest.fixture
def run():
    """Runs a command in this process."""
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="module")
def module_rig():
    if not HAS_ADB:
        pytest.skip("needs adb")
    with Rig() as rig:
        yield rig


@pytest.fixture
def rig(module_rig):
    yield module_rig
    module_rig.unplug_all()


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

import pytest
from typer.testing import CliRunner

from a11y_assist.cli import app
from tests.rig import HAS_ADB, Rig


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command in an empty folder."""
    monkeypatch.chdir(tmp_path)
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

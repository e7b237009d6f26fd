import pytest

from a11y_assist.sources import DEMO_FOLDER


def test_the_committed_trees_are_what_the_code_draws(tmp_path):
    pytest.importorskip("resvg_py")
    from device.demo.draw import draw_demo

    draw_demo(tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {path.name for path in DEMO_FOLDER.iterdir()}
    for path in [*tmp_path.glob("*.xml"), tmp_path / "recording.json"]:  # pixels vary with the installed fonts
        assert path.read_text("utf-8") == (DEMO_FOLDER / path.name).read_text("utf-8")

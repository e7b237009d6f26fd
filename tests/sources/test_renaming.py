from pathlib import Path

from a11y_assist.storage import write_atomically


def test_a_file_that_a_scanner_holds_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(), PermissionError()]

    def held(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    write_atomically(tmp_path / "report.html", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]

"""Where a data folder keeps each split's captures."""

from pathlib import Path


def split_paths(data: Path, split: str) -> list[Path]:
    """Folders or zips, for `find_captures`."""
    return sorted(data.glob(f"screens-{split}*"))

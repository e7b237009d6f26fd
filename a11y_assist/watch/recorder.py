"""Saves screens as captures that `audit` reads: a folder an app, each with its density."""

import io
import json
import re
from pathlib import Path

from a11y_assist.errors import BadInput
from a11y_assist.screen import Screen
from a11y_assist.sources import RECORDING_FILE, RECORDING_FORMAT
from a11y_assist.sources.capture import recorded_dpi
from a11y_assist.sources.files import StoredFile
from a11y_assist.storage import write_atomically
from a11y_assist.watch.dump_writer import write_dump

_NAME = re.compile(r"(\d+)-(\w+)")
_LONGEST_FOLDER_NAME = 120


class _AppFolder:
    """Goes on from what earlier runs left there."""

    def __init__(self, path: Path) -> None:
        self.path = path
        names = [name for dump in path.glob("*.xml") if (name := _NAME.fullmatch(dump.stem))]
        self.count = max((int(name[1]) for name in names), default=0)
        self.keys = {name[2] for name in names}


class Recorder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._apps: dict[tuple[str, int | None], _AppFolder] = {}

    def save(self, screen: Screen, key: str) -> None:
        """Saves what `app_only` left of a screen, unless one with this key is there. Raises BadInput."""
        if (screen.package, screen.dpi) not in self._apps:
            self._apps[screen.package, screen.dpi] = _AppFolder(self._claim_folder(screen))
        app = self._apps[screen.package, screen.dpi]
        if key in app.keys:
            return
        name = f"{app.count + 1:04}-{key}"
        if screen.image:
            picture = io.BytesIO()
            screen.image.save(picture, "PNG", compress_level=1)  # the next capture waits for this
            write_atomically(app.path / f"{name}.png", picture.getvalue())
        # The dump goes last: it is what makes a capture, so a kill never leaves half of one.
        write_atomically(app.path / f"{name}.xml", write_dump(screen))
        app.count += 1
        app.keys.add(key)

    def _claim_folder(self, screen: Screen) -> Path:
        """The app's folder, or one beside it if that holds screens of another density."""
        app = re.sub(r"[^\w.]", "_", screen.package).strip(".")[:_LONGEST_FOLDER_NAME] or "app"
        for folder in (self._folder / app, self._folder / f"{app}-{screen.dpi}dpi"):
            details = folder / RECORDING_FILE
            if not details.exists() and not any(folder.glob("*.xml")):
                write_atomically(details, json.dumps({"format": RECORDING_FORMAT, "dpi": screen.dpi}).encode() + b"\n")
            if details.exists() and recorded_dpi(StoredFile(details)) == screen.dpi:
                return folder
        raise BadInput(f"{folder} holds screens of another density. Record to another folder.")

"""Reads and writes recordings: a folder of captures for each app, with the device's state in recording.json."""

import io
import json
import re
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from a11y_assist.errors import BadInput
from a11y_assist.screen import DeviceState, Direction, Screen
from a11y_assist.sources.dump import write_dump
from a11y_assist.sources.files import StoredFile
from a11y_assist.storage import require_format, write_atomically

RECORDING_FILE = "recording.json"
RECORDING_FORMAT = 1
_MAX_RECORDING_BYTES = 2**20

_NAME = re.compile(r"(\d+)-(\w+)")
_LONGEST_FOLDER_NAME = 120


_FIELDS: dict[str, tuple[Callable[[Any], bool], str]] = {
    "dpi": (lambda value: type(value) in (int, float) and value in range(1, 10_000), "a whole number from 1 to 9999"),
    "locale": (lambda value: type(value) is str and bool(re.fullmatch(r"[\w-]{2,35}", value)), 'a tag such as "pt-BR"'),
    "direction": (lambda value: value in list(Direction), '"ltr" or "rtl"'),
    "font_scale": (lambda value: type(value) in (int, float) and 0.1 <= value <= 10, "a number from 0.1 to 10"),
    "night_mode": (lambda value: type(value) is bool, "true or false"),
}


def read_recording(file: StoredFile) -> DeviceState:
    """Reads the device's state from a recording.json. Any field may be absent."""
    try:
        stored = {**json.loads(file.read(_MAX_RECORDING_BYTES))}
    except (ValueError, TypeError, RecursionError) as error:
        raise BadInput(f"{file} is not a JSON object. Mend it, or delete it and pass --dpi.") from error
    require_format(stored.get("format"), RECORDING_FORMAT, file)
    for name, (is_valid, wanted) in _FIELDS.items():
        if stored.get(name) is not None and not is_valid(stored[name]):
            raise BadInput(f'"{name}" in {file} is not {wanted}. Mend it.')
    dpi, locale, direction, font_scale, night_mode = map(stored.get, _FIELDS)
    return DeviceState(dpi and int(dpi), locale, direction and Direction(direction), font_scale, night_mode)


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
        self._apps: dict[tuple[str, DeviceState], _AppFolder] = {}

    def save(self, screen: Screen, key: str) -> None:
        """Saves what `app_only` left of a screen, unless one with this key is there. Raises BadInput."""
        if (screen.package, screen.state) not in self._apps:
            self._apps[screen.package, screen.state] = _AppFolder(self._claim_folder(screen))
        app = self._apps[screen.package, screen.state]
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
        """Returns the app's folder, or one beside it if that holds screens of another device state."""
        app, state = re.sub(r"[^\w.]", "_", screen.package).strip(".")[:_LONGEST_FOLDER_NAME] or "app", screen.state
        sibling = "-".join((app, f"{state.dpi}dpi", *state.variant))
        for folder in (self._folder / name for name in (app, sibling, f"{sibling}-{state.locale}")):
            file = folder / RECORDING_FILE
            if not file.exists() and not any(folder.glob("*.xml")):
                known = {name: value for name, value in asdict(state).items() if value is not None}
                write_atomically(file, json.dumps({"format": RECORDING_FORMAT, **known}).encode() + b"\n")
            if file.exists() and _agrees(read_recording(StoredFile(file)), state):
                return folder
        raise BadInput(f"{folder} holds screens of another density or language. Record to another folder.")


def _agrees(recorded: DeviceState, state: DeviceState) -> bool:
    return (recorded.dpi, recorded.variant) == (state.dpi, state.variant) and recorded.locale in (None, state.locale)

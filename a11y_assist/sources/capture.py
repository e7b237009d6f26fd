"""A dump and its screenshot, not yet read."""

import json
from dataclasses import dataclass
from pathlib import Path

from a11y_assist.errors import BadInput
from a11y_assist.limits import MAX_DUMP_BYTES, MAX_SCREENSHOT_BYTES
from a11y_assist.screen import Screen, build_screen
from a11y_assist.screen.secrets import SecretFields
from a11y_assist.sources.files import StoredFile
from a11y_assist.storage import require_format

DEMO_FOLDER = Path(__file__).parent.parent / "data" / "demo"
RECORDING_FILE = "recording.json"
RECORDING_FORMAT = 1
_MAX_RECORDING_BYTES = 2**20
_MAX_DPI = 9999


@dataclass(frozen=True)
class Capture:
    dump: StoredFile
    screenshot: StoredFile | None = None
    recording: StoredFile | None = None

    @property
    def source(self) -> str:
        return str(self.dump)

    def load(self, dpi: int | None = None, secrets: SecretFields | None = None) -> Screen:
        """Raises BadInput if the dump cannot be read. `dpi` wins over the recording's own."""
        xml = self.dump.read(MAX_DUMP_BYTES)
        picture: bytes | BadInput | None
        try:
            picture = self.screenshot.read(MAX_SCREENSHOT_BYTES) if self.screenshot else None
        except BadInput as problem:
            picture = problem
        recorded = recorded_dpi(self.recording) if self.recording else None
        return build_screen(self.source, xml, picture, dpi=dpi or recorded, secrets=secrets)

    def in_memory(self) -> "Capture":
        return Capture(
            self.dump.in_memory(MAX_DUMP_BYTES),
            self.screenshot and self.screenshot.in_memory(MAX_SCREENSHOT_BYTES),
            self.recording and self.recording.in_memory(_MAX_RECORDING_BYTES),
        )


def recorded_dpi(file: StoredFile) -> int | None:
    try:
        recording = {**json.loads(file.read(_MAX_RECORDING_BYTES))}
    except (ValueError, TypeError, RecursionError) as error:
        raise BadInput(f"{file} is not a JSON object. Mend it, or delete it and pass --dpi.") from error
    require_format(recording.get("format"), RECORDING_FORMAT, file)
    dpi = recording.get("dpi")
    if dpi is None:
        return None
    if isinstance(dpi, bool) or dpi not in range(1, _MAX_DPI + 1):
        raise BadInput(f'"dpi" in {file} is not a whole number from 1 to {_MAX_DPI}. Mend it.')
    return int(dpi)

"""Finds the captures that a path names, and makes a Screen of a dump and its screenshot."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from PIL import Image

from a11y_assist.errors import BadInput
from a11y_assist.privacy.fields import SecretFields
from a11y_assist.privacy.masks import paint_over, private_boxes
from a11y_assist.screen import Box, DeviceState, Element, Screen
from a11y_assist.screen.clipping import find_clip
from a11y_assist.screen.screen import LostPicture
from a11y_assist.screen.screenshot import decode_screenshot, fit_screenshot, is_blank
from a11y_assist.screen.windows import Windows, on_one_display, sort_windows
from a11y_assist.sources.attributes import WHAT_IS_READ
from a11y_assist.sources.dump import is_json_dump, is_other_xml, lacks_screenshot, parse_dump
from a11y_assist.sources.files import StoredFile, open_zip
from a11y_assist.sources.recording import RECORDING_FILE, read_recording
from a11y_assist.storage import MAX_DUMP_BYTES, MAX_SCREENSHOT_BYTES

Screenshot = bytes | Image.Image | LostPicture | None
"""None where only the tree is to be audited."""
NOT_TAKEN = LostPicture("The device gave no screenshot", avoidable=False)

DEMO_FOLDER = Path(__file__).parent.parent / "data" / "demo"

_DUMP_TYPES = (".xml", ".uix", ".json")
_PICTURE_TYPES = (".png", ".webp", ".jpg", ".jpeg")  # lossless first
_HEAD_BYTES = 16_384

# Between ASCII characters, UTF-16's two byte orders look alike.
_PASSWORD_FLAGS = [f"password={quote}true".encode(encoding) for quote in "\"'" for encoding in ("ascii", "utf-16-le")]


@dataclass(frozen=True)
class Capture:
    dump: StoredFile
    screenshot: StoredFile | None = None
    recording: StoredFile | None = None
    screenshot_expected: bool = False

    @property
    def source(self) -> str:
        return str(self.dump)

    def load(self, dpi: int | None = None, secrets: SecretFields | None = None, package: str | None = None) -> Screen:
        """Raises BadInput if the dump cannot be read. `dpi` wins over the recording's own."""
        xml = self.dump.read(MAX_DUMP_BYTES)
        picture, recorded = self._picture(xml), read_recording(self.recording) if self.recording else None
        return build_screen(self.source, xml, picture, state=recorded, dpi=dpi, secrets=secrets, package=package)

    def _picture(self, xml: bytes) -> Screenshot:
        if self.screenshot:
            try:
                return self.screenshot.read(MAX_SCREENSHOT_BYTES)
            except BadInput as problem:
                return LostPicture(str(problem).rstrip("."))
        if lacks_screenshot(xml):
            return LostPicture("No screenshot could be recorded", avoidable=False)
        return LostPicture("It has no screenshot, unlike the other captures") if self.screenshot_expected else None


def find_captures(path: Path) -> list[Capture]:
    """Returns the captures in a file, folder or zip, in natural order. Raises BadInput if there are none."""
    try:
        captures = _captures(path)
    except OSError as error:
        raise BadInput(f"Cannot read {error.filename}: {error.strerror}. Check its name and permissions.") from error
    if not captures:
        raise BadInput(f"{path} holds no screen dump. A capture is NAME.xml, with NAME.png beside it. {WHAT_IS_READ}")
    return captures


def _captures(path: Path) -> list[Capture]:
    if path.is_dir():
        return _pair({file.relative_to(path).as_posix(): StoredFile(file) for file in _walk(path)})
    if not path.exists():
        raise BadInput(f"{path} does not exist. Give a dump (NAME.xml), or a folder or zip of them.")
    if not path.is_file():  # a pipe can be read only once
        return [Capture(StoredFile(path).in_memory(MAX_DUMP_BYTES))]
    if path.suffix.lower() == ".zip":  # Windows PowerShell writes backslashes
        return _pair({name.replace("\\", "/"): StoredFile(path, name) for name in open_zip(path).namelist()})
    files = _beside(path)
    if path.suffix.lower() in _PICTURE_TYPES:
        return _pair(files)
    return [_capture(StoredFile(path), path.stem, _by_type(files))]


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:  # a folder passed over would be reported as clean
        raise error

    entered = set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(parent)) in entered:
            folders.clear()
            continue
        entered.add(real)
        shown = (name for name in folders if not _is_hidden([name]))
        # A link back up would bring in the folder's neighbours, and a folder keeps its own name before a link's.
        inward = (name for name in shown if not Path(real).is_relative_to(Path(parent, name).resolve()))
        folders[:] = sorted(inward, key=lambda name: (Path(parent, name).is_symlink(), name))
        yield from (Path(parent, name) for name in names)


def _beside(path: Path) -> dict[str, StoredFile]:
    """Finds the files that go with a path by their names. Listing the folder for each of `shots/*` is quadratic."""
    endings = (spell(kind) for spell in (str.upper, str.title, str.lower) for kind in _DUMP_TYPES + _PICTURE_TYPES)
    files = (path.with_name(name) for name in (*(path.stem + ending for ending in endings), RECORDING_FILE))
    # Where case makes no difference, the last spelling of a name wins.
    found = {file.name.lower(): file for file in files if os.path.lexists(file)}
    return {file.name: StoredFile(file) for file in found.values()}


def _pair(files: Mapping[str, StoredFile]) -> list[Capture]:
    typed = _by_type(files)
    dumps = (name for name in files if name.lower().endswith(_DUMP_TYPES) and not _is_hidden(name.split("/")))
    captures = {name: _capture(files[name], name.rpartition(".")[0], typed) for name in sorted(dumps, key=_natural)}
    return [capture for name, capture in captures.items() if not _is_unrelated(name, capture)]


def _by_type(files: Mapping[str, StoredFile]) -> dict[tuple[str, str], StoredFile]:
    split = ((name.rpartition("."), file) for name, file in files.items())
    return {(stem, f".{ending.lower()}"): file for (stem, _, ending), file in split}


def _capture(dump: StoredFile, stem: str, typed: Mapping[tuple[str, str], StoredFile]) -> Capture:
    picture = next((typed[stem, kind] for kind in _PICTURE_TYPES if (stem, kind) in typed), None)
    folder = stem[: stem.rfind("/") + 1]
    return Capture(dump, picture, typed.get((folder + Path(RECORDING_FILE).stem, ".json")))


def _is_unrelated(name: str, capture: Capture) -> bool:
    is_json = name.lower().endswith(".json")  # other tools keep their own JSON beside a screenshot too
    try:
        if is_json:
            return not is_json_dump(capture.dump.head(_HEAD_BYTES))
        return not capture.screenshot and is_other_xml(capture.dump.head(_HEAD_BYTES))
    except BadInput:
        return is_json and not capture.screenshot  # the rest are reported when their turn comes


def _is_hidden(parts: Iterable[str]) -> bool:
    """Tells a hidden path, such as the `__MACOSX/` and `._NAME.xml` that macOS adds."""
    return any(part == "__MACOSX" or (part.startswith(".") and part not in (".", "..")) for part in parts)


def _natural(name: str) -> list[str]:
    return [part.zfill(20) if part.isdecimal() else part for part in re.split(r"(\d+)", name)]


def gather_captures(paths: Sequence[Path] | None) -> tuple[list[Capture], dict[Path, str]]:
    """Returns the captures under all paths, or the demo's, and the error of each path that gives none."""
    captures: list[Capture] = []
    unusable = {}
    for path in paths or [DEMO_FOLDER]:
        try:
            captures += find_captures(path)
        except BadInput as error:
            unusable[path] = str(error)
    if not captures:
        raise BadInput(next(iter(unusable.values())))
    if any(capture.screenshot for capture in captures):
        captures = [it if it.screenshot else replace(it, screenshot_expected=True) for it in captures]
    return list(dict.fromkeys(captures)), unusable  # `shots/*` names each capture twice


def known_secrets(captures: Iterable[Capture]) -> SecretFields:
    """Returns the fields that any capture flags as passwords, so that "Show password" on another reveals nothing.

    They are found before the work is shared out, so that the result does not depend on who reads which capture.
    """
    secrets = SecretFields()
    for capture in captures:
        with suppress(BadInput):  # reported when the capture's turn comes
            xml = capture.dump.read(MAX_DUMP_BYTES)
            if any(flag in xml for flag in _PASSWORD_FLAGS) or is_json_dump(xml[:_HEAD_BYTES]):
                parse_dump(xml, secrets)
    return secrets


def build_screen(
    source: str,
    dump: bytes | Sequence[Element],
    screenshot: Screenshot,
    *,
    state: DeviceState | None = None,
    dpi: int | None = None,
    secrets: SecretFields | None = None,
    keyboard_package: str | None = None,
    package: str | None = None,
) -> Screen:
    """Makes a Screen. `dump` is XML, or what `parse_dump` made of it. An image is painted on, so pass a copy.

    Where the dump has windows of several apps, `package` says which is wanted.
    """
    roots = parse_dump(dump, secrets) if isinstance(dump, bytes) else dump
    if not roots:
        raise BadInput("The dump has no nodes, so the screen could not be read. Capture it again.")
    state = state or DeviceState()
    state = replace(state, dpi=dpi or state.dpi)
    first_display = min(root.display_id for root in roots)
    roots = on_one_display(roots, package)
    if screenshot and roots[0].display_id != first_display:
        screenshot = LostPicture("The app is on another display than the screenshot", avoidable=False)
    windows = sort_windows(roots, keyboard_package, package)
    fitted = _fitted(screenshot, roots, windows) if isinstance(screenshot, bytes | Image.Image) else screenshot
    if fitted is None or isinstance(fitted, LostPicture):
        display = Box(0, 0, max(root.box.right for root in roots), max(root.box.bottom for root in roots))
        clip = find_clip(windows, display, None)
        note = f"{fitted.reason if fitted else 'There is no screenshot'}; working from the tree alone."
        screen = Screen(source, windows, display, state=state, notes=(note,), lost_picture=fitted, clip=clip)
        return screen.lacking(clip.loss)
    image, margin = fitted
    display = Box(0, 0, *image.size)
    clip = find_clip(windows, display, image)
    masked = private_boxes(windows, display, margin)
    paint_over(image, masked)
    return Screen(source, windows, display, image, state, masked, clip=clip).lacking(clip.loss)


def _fitted(
    screenshot: bytes | Image.Image, roots: Sequence[Element], windows: Windows
) -> tuple[Image.Image, int] | LostPicture:
    try:
        image = decode_screenshot(screenshot) if isinstance(screenshot, bytes) else screenshot
        image, margin = fit_screenshot(image, [root.box for root in roots])
    except BadInput as problem:
        return LostPicture(str(problem))
    if windows.app and is_blank(image, windows.app[0].box):
        return LostPicture("The screenshot is black, as that of a secure window is", avoidable=False)
    return image, margin

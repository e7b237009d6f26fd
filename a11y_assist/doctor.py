"""What works on this computer and device, and how to mend what does not."""

import platform
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from a11y_assist.adb import DEMO_SERIAL, inspect
from a11y_assist.errors import AssistError
from a11y_assist.language.detection import LATIN
from a11y_assist.pipeline import Pipeline, Settings
from a11y_assist.sources import DEMO_FOLDER, find_captures
from a11y_assist.version import __version__
from a11y_assist.voice import VoiceSettings, open_engine
from a11y_assist.voice.engine import Turn


class Status(StrEnum):
    OK = "ok"
    WARNING = "warning"
    """Watching works, though not every part of it."""
    FAILED = "failed"
    SKIPPED = "skipped"


class Check(NamedTuple):
    subject: str
    status: Status
    detail: str


def check_device(serial: str | None) -> Iterator[Check]:
    """Starts nothing on the device."""
    found = inspect(serial)
    problem = found.problem or ""
    if found.adb is None and serial != DEMO_SERIAL:
        yield Check("adb", Status.FAILED, problem)
        yield from (Check(subject, Status.SKIPPED, "It needs adb.") for subject in ("device", "capture"))
        return
    yield Check("adb", Status.OK, found.adb) if found.adb else Check("adb", Status.SKIPPED, "The demo needs none.")
    if found.state != "device":
        yield Check("device", Status.FAILED, problem)
        yield Check("capture", Status.SKIPPED, "It needs a device.")
        return
    reader = f", with the screen reader {found.screen_reader} on" if found.screen_reader else ""
    yield Check("device", Status.OK, f"{found.serial}{reader}")
    if problem:
        yield Check("capture", Status.FAILED, problem)
    else:
        yield Check("capture", Status.OK, f"{found.route}: {found.reason}")


def check_capturing(serial: str | None) -> Iterator[Check]:
    """Captures the device by each safe route. The report is fit to publish: it names no serial, path or app."""
    from a11y_assist.adb.self_test import run_self_test

    host = f"a11y-assist {__version__}, Python {platform.python_version()}, {platform.system()} {platform.machine()}"
    yield Check("computer", Status.OK, host)
    found = inspect(serial)
    if found.state != "device" or found.serial in (None, DEMO_SERIAL):
        yield Check("device", Status.FAILED, "It needs one phone or emulator. Run `a11y-assist doctor` to see why.")
        return
    statuses = {True: Status.OK, False: Status.FAILED, None: Status.SKIPPED}
    for step in run_self_test(found.serial or ""):
        yield Check(step.subject, statuses[step.passed], step.detail)


def check_model(settings: Settings) -> Iterator[Check]:
    """Runs it on a screen of the demo, which has unlabelled controls."""
    pipeline = Pipeline(settings)
    try:
        suggestions = pipeline.predictor.predict(find_captures(DEMO_FOLDER)[0].load()).suggestions
    except AssistError as error:
        if settings.provider == "cuda":
            yield next(check_model(Settings(model_folder=settings.model_folder, provider="cpu")))
            yield Check("provider", Status.FAILED, str(error))
        else:
            yield Check("model", Status.FAILED, str(error))
            yield Check("provider", Status.SKIPPED, "It needs the model.")
        return
    which = str(settings.model_folder or "The built-in model")
    if suggestions:
        yield Check("model", Status.OK, f"{which} loads, and suggests labels.")
    else:
        yield Check("model", Status.FAILED, f"{which} suggests nothing. Reinstall a11y-assist, or check --model.")
    yield Check("provider", Status.OK, pipeline.predictor.encoder.network.provider)


def check_voice(settings: VoiceSettings, aloud: bool) -> Iterator[Check]:
    try:
        engine = open_engine(settings)
        try:
            engine.speak("The voice works." if aloud else " ", LATIN, Turn())
        finally:
            engine.close()
    except AssistError as error:
        yield Check("voice", Status.FAILED if aloud else Status.WARNING, f"{error} Only --speak needs it.")
    else:
        yield Check("voice", Status.OK, str(engine.name) if aloud else f"{engine.name}; hear it with `doctor --speak`.")

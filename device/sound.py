"""Catches what espeak-ng plays, by making a pipe the default ALSA device."""

import array
import os
import subprocess
import threading
import time
from pathlib import Path
from typing import Self

SAMPLE_RATE = 22050
_AUDIBLE = 300


class SoundTap:
    def __init__(self, folder: Path) -> None:
        self._pipe = folder / "sound"
        configuration = folder / "asound.conf"
        configuration.write_text(
            f'pcm.default {{ type file; slave.pcm {{ type null }} file "{self._pipe}"; format raw }}'
        )
        self.env = {"ALSA_CONFIG_PATH": str(configuration), "PULSE_SERVER": f"unix:{folder}/no-server"}
        self.clear()

    def clear(self) -> None:
        self.samples = bytearray()
        self.first_heard: float | None = None
        self.last_heard = time.monotonic()

    def __enter__(self) -> Self:
        os.mkfifo(self._pipe)
        reading = os.open(self._pipe, os.O_RDONLY | os.O_NONBLOCK)
        self._writing = os.open(self._pipe, os.O_WRONLY)  # keeps it open between utterances
        os.set_blocking(reading, True)
        threading.Thread(target=self._listen, args=(reading,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        os.close(self._writing)

    def measure(self) -> tuple[float, float]:
        """The length in seconds and the loudness of what was played, as sox finds them."""
        raw = ["-t", "raw", "-r", str(SAMPLE_RATE), "-e", "signed", "-b", "16", "-c", "1"]
        report = subprocess.run(
            ["sox", *raw, "-", "-n", "stat"], input=bytes(self.samples), capture_output=True, check=True
        )
        figures = dict(" ".join(line.split()).partition(": ")[::2] for line in report.stderr.decode().splitlines())
        return float(figures["Length (seconds)"]), float(figures["RMS amplitude"])

    def _listen(self, reading: int) -> None:
        while sound := os.read(reading, 2**16):
            self.last_heard = time.monotonic()
            if self.first_heard is None and max(array.array("h", sound[: len(sound) & ~1]), default=0) > _AUDIBLE:
                self.first_heard = self.last_heard
            self.samples += sound
        os.close(reading)

"""Stand-ins for speech programs, which note how they were called."""

import json
import os
import sys

_PROGRAM = """#!{python} -S
import json, os, sys, time
def note(text):
    with open({log!r}, "a") as log:
        print(json.dumps([os.path.basename(sys.argv[0]), sys.argv[1:], text, os.getpid()]), file=log)
{body}
"""
SPEAKS = "text = sys.stdin.read(); note(text); time.sleep(60 if 'Endless' in text else 0)"
"""Never finishes a text with "Endless" in it."""


class Programs:
    def __init__(self, folder):
        self.folder = folder / "bin"
        self.folder.mkdir()
        self._log = folder / "calls.jsonl"
        self._log.touch()
        self.ahead_of_path = {"PATH": f"{self.folder}{os.pathsep}{os.environ['PATH']}"}

    def add(self, name, body=SPEAKS):
        program = self.folder / name
        program.write_text(_PROGRAM.format(python=sys.executable, log=str(self._log), body=body))
        program.chmod(0o755)

    @property
    def calls(self):
        """Each as the program, its arguments, its text and its process id."""
        return [json.loads(line) for line in self._log.read_text().splitlines(keepends=True) if line.endswith("\n")]

    @property
    def said(self):
        return [text for _, _, text, _ in self.calls]

"""Installs an APK, and never over another build unless told to."""

import hashlib
import logging
import re
import shlex
import zipfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from a11y_assist.adb.client import Adb
from a11y_assist.errors import BadInput, DeviceError
from a11y_assist.storage import MAX_DUMP_BYTES

PACKAGE_NAME = re.compile(r"[A-Za-z]\w*(\.\w+)+", re.ASCII)
_UPLOAD = "/data/local/tmp/a11y-assist.apk"
_INSTALL_TIMEOUT_FACTOR = 30  # the device may compile the app first


def package_of(apk: Path) -> str:
    from pyaxmlparser.axmlprinter import AXMLPrinter

    logging.getLogger("pyaxmlparser").setLevel(logging.CRITICAL)
    not_an_apk = BadInput(f"{apk} is not an APK. Give the file that `gradlew assembleDebug` builds, or a package name.")
    try:
        with zipfile.ZipFile(apk) as archive, archive.open("AndroidManifest.xml") as file:
            package = str(AXMLPrinter(file.read(MAX_DUMP_BYTES)).get_xml_obj().get("package"))
    except OSError as error:
        raise BadInput(f"Cannot read {apk}: {error.strerror}. Check its name.") from error
    except Exception as error:  # the parser has no error type of its own
        raise not_an_apk from error
    if not PACKAGE_NAME.fullmatch(package):
        raise not_an_apk
    return package


def installed_path(adb: Adb, package: str) -> str | None:
    found = re.search(r"^package:(\S+)", adb.text(f"pm path {shlex.quote(package)}"), re.MULTILINE)
    return found[1] if found else None


def install(adb: Adb, apk: Path, package: str, may_replace: Callable[[], bool]) -> None:
    content = apk.read_bytes()
    if path := installed_path(adb, package):
        if hashlib.md5(content, usedforsecurity=False).hexdigest() in adb.text(f"md5sum {shlex.quote(path)}"):
            return
        if not may_replace():
            raise DeviceError(
                f"{adb.serial} has another build of {package}. Add --replace to install over it, keeping its data, "
                "or give the package name to explore that build."
            )
    try:
        adb.push(content, _UPLOAD)
        command = f"shell:pm install -t{' -r' * bool(path)} {_UPLOAD}"
        said = adb.read(command, _INSTALL_TIMEOUT_FACTOR).decode(errors="replace")
    finally:
        with suppress(DeviceError):
            adb.text(f"rm -f {_UPLOAD}")
    if "Success" not in said:
        reason = found[0] if (found := re.search(r"INSTALL_\w+", said)) else "no reason given"
        raise DeviceError(f"{adb.serial} would not install {apk} ({reason}). Install it by hand, and give its name.")

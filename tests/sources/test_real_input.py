"""Captures as users really save them give the clean file's result, or a message that names the cause."""

import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from tests.trees import button, dump, text

XML = dump(text("مرحبا 購物車 é", (0, 20, 300, 80)), button((0, 100, 40, 140)), box=(0, 0, 360, 800)).decode()
DONE = "UI hierchary dumped to: /dev/tty\r\n"
ENDINGS = ("html", "json", "sarif", "xml", "md", "txt")


def png():
    file = io.BytesIO()
    Image.new("RGB", (360, 800), "white").save(file, "PNG")
    return file.getvalue()


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def results(screens):
    return [screen | {"source": ""} for screen in screens]


@pytest.fixture
def clean(audit):
    write({"clean/a.xml": XML, "clean/a.png": png()})
    screens = results(audit("clean"))
    assert screens[0]["elements"][0]["label"] == "مرحبا 購物車 é"
    assert screens[0]["findings"] and not screens[0]["notes"]
    return screens


SAVED = {
    "PowerShell": (XML + DONE).replace("\n", "\r\n").encode("utf-16"),
    "big-endian": ("\ufeff" + XML).encode("utf-16-be"),
    "BOM": XML.encode("utf-8-sig"),
    "CRLF": XML.replace("><", ">\r\n<"),
    "message after": XML + DONE,
    "message before": DONE + XML,
    "adb's chatter": "* daemon started successfully\n\n" + XML,
    "no declaration": XML.partition("?>")[2],
    "a wrong declaration": XML.replace("UTF-8", "UTF-16"),
    "a wrong rotation": XML.replace('rotation="0"', 'rotation="1"'),
    "comments": XML.replace("<node", "<!-- a --><?b?><node"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_dump_however_saved(audit, clean, form):
    write({"a.xml": SAVED[form], "a.png": png()})
    assert results(audit("a.xml")) == clean


@pytest.mark.parametrize(
    "names", [("A.XML", "A.PNG"), ("a.b.uix", "a.b.Png"), ("écran/画面 1.xml", "écran/画面 1.jpg")]
)
def test_a_capture_however_named(audit, clean, names):
    files = {f"shots/{names[0]}": XML, f"shots/{names[1]}": png()}
    write({**files, "SHOTS.ZIP": zipped(files)})
    for path in (*files, "shots", "SHOTS.ZIP"):
        assert results(audit(path)) == clean


def test_a_nested_folder_is_read_in_natural_order_past_other_xml(audit):
    others = {
        "shots/AndroidManifest.xml": '<?xml version="1.0"?>\n<!-- no <hierarchy> -->\n<manifest/>',
        "shots/run/junit.xml": "<testsuites>\n</testsuites>".encode("utf-16"),
        "shots/.idea/a.xml": "",
    }
    write({"shots/run/10.xml": XML, "shots/run/9.xml": XML, "shots/1.xml": XML, **others})
    assert [Path(screen["source"]).stem for screen in audit("shots")] == ["1", "9", "10"]


BROKEN = {
    "empty": ("", "empty, cut off or not XML"),
    "cut in a node": (XML[:-40], "cut off"),
    "cut in its root": (XML[: XML.index("<hier") + 5], "cut off"),
    "an error": ("ERROR: could not get idle state.", "not XML"),
    "no nodes": ('<hierarchy rotation="0"/>', "no nodes"),
    "two in one": (XML + XML, "several dumps"),
    "a legacy code page": (XML.encode("cp1252", "replace"), "neither UTF-8 nor UTF-16"),
    "bounds": (XML.replace("[0,20]", "[0,2e9]"), "bounds"),
}


@pytest.mark.parametrize("case", BROKEN)
def test_a_broken_dump_fails_the_run_and_loses_nothing_else(run, audit, case):
    content, cause = BROKEN[case]
    write({"shots/1.xml": content, "shots/2.xml": XML})
    broken, good = audit("shots")
    assert cause in broken["error"] and good["findings"]
    assert run("audit", "shots", "--no-model").exit_code == 2


def test_other_xml_beside_a_screenshot_is_a_failed_capture(audit):
    write({"shots/a.xml": "<html></html>", "shots/a.png": png()})
    assert "not a screen dump" in audit("shots")[0]["error"]


def test_an_external_entity_is_never_resolved(run):
    write({"private.txt": "Private words"})
    doctype = f'<!DOCTYPE hierarchy [<!ENTITY e SYSTEM "{Path("private.txt").absolute().as_uri()}">]>'
    write({"a.xml": f'{doctype}<hierarchy><node text="&e;" bounds="[0,0][9,9]">&e;</node></hierarchy>'})
    output = run("describe", "a.xml", "--no-model").output
    assert "DOCTYPE" in output and "Private" not in output


def test_a_zip_from_macos(audit, clean):
    files = {"shots/": "", "shots/QQ.xml": XML, "shots/QQ.png": png(), "__MACOSX/shots/._QQ.xml": b"\0\5\26\7"}
    write({"a.zip": zipped(files, zipfile.ZIP_STORED).replace(b"QQ.", "é.".encode())})  # UTF-8, and not flagged so
    screens = audit("a.zip")
    assert (results(screens), screens[0]["source"]) == (clean, "a.zip/shots/é.xml")


def test_a_zip_from_windows(audit):
    files = {"shots\\QQ.xml": XML, "shots\\recording.json": '{"format": 1, "dpi": 160}'}
    write({"a.zip": zipped(files, zipfile.ZIP_STORED).replace(b"QQ.", "éé.".encode("cp437"))})
    (screen,) = audit("a.zip")
    assert screen["source"].endswith("éé.xml") and screen["dpi"] == 160


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_an_undecodable_name_goes_into_every_report(run):
    write({os.fsdecode(b"shots/caf\xe9.xml"): XML})
    assert run("audit", "shots", "--no-model", *(f"-oreport.{ending}" for ending in ENDINGS)).exit_code == 1
    assert all("caf%" in Path(f"report.{ending}").read_text() for ending in ENDINGS)


@pytest.mark.skipif(sys.platform == "win32", reason="no /dev/stdin")
def test_a_dump_can_be_piped_in_and_a_report_piped_out():
    command = [sys.executable, "-m", "a11y_assist", "audit", "/dev/stdin", "--no-model", "--format=json"]
    done = subprocess.run([*command, "-o/dev/stdout"], input=(XML + DONE).encode(), capture_output=True)
    assert (done.returncode, b"missing-label" in done.stdout) == (1, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_recording_gives_the_density_unless_dpi_does(audit, encoding):
    write({"a.xml": XML, "recording.json": '{"format": 1, "dpi": 160}'.encode(encoding)})
    assert [audit("a.xml", *more)[0]["dpi"] for more in ([], ["--dpi=420"])] == [160, 420]


RECORDINGS = {
    "Upgrade": '{"format": 2}',
    "no valid format version": '{"format": "1"}',
    "whole number": '{"format": 1, "dpi": true}',
    "from 1 to 9999": '{"format": 1, "dpi": 1e30}',
    "not a JSON object": "[" * 100_000,
}


@pytest.mark.parametrize("cause", RECORDINGS)
def test_a_bad_recording_is_named(audit, cause):
    write({"a.xml": XML, "recording.json": RECORDINGS[cause]})
    assert cause in audit("a.xml")[0]["error"]


def test_ocr_needs_no_model(audit):
    image = Image.new("RGB", (360, 800), "white")
    ImageDraw.Draw(image).text((20, 300), "Summer sale", "black", font_size=40)
    image.save("a.png")
    write({"a.xml": dump(text("Offer", (0, 280, 360, 380), clickable=True), box=(0, 0, 360, 800))})
    assert "Summer sale" in str(audit("a.xml", "--ocr")[0]["findings"])

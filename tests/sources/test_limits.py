"""Past a limit, input is refused by name and in little memory. Just below, everything works."""

import struct
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import pytest

from a11y_assist import storage

LEAF = '<node class="android.widget.Button" clickable="true" bounds="[10,10][90,90]"/>'
EVERY_FORMAT = [f"-oreport.{ending}" for ending in ("html", "json", "sarif", "xml", "md", "txt")]


def write_dump(nodes, name="a.xml"):
    Path(name).write_text(f'<hierarchy><node bounds="[0,0][1080,2400]">{nodes}</node></hierarchy>')


def nested(levels, attributes=""):
    return f'<node {attributes} bounds="[0,0][900,900]">' * (levels - 2) + LEAF + "</node>" * (levels - 2)


def sparse(name, size):
    with Path(name).open("wb") as file:
        file.truncate(size)


def png_of(side):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    write_dump(LEAF)
    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    Path("a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT"))


def zip_of(content, method=zipfile.ZIP_DEFLATED, claims=None, copies=1):
    with zipfile.ZipFile("a.zip", "w", method, compresslevel=1) as archive:
        archive.writestr("a.xml", content)
        archive.filelist[0].file_size = claims or len(content)
        archive.filelist *= copies


def zip_with_index_of(size):
    sparse("a.zip", size)
    with Path("a.zip").open("ab") as file:
        file.write(struct.pack("<4s4H2LH", b"PK\5\6", 0, 0, 1, 1, size, 0, 0))


def with_attributes(count):
    write_dump("<node " + " ".join(f'a{number}=""' for number in range(count)) + "/>")


PAST = {
    "over 32 MB": lambda: sparse("a.xml", 2**33),
    "over 50,000 nodes": lambda: write_dump("<node/>" * 2_000_000),
    "over 250 levels": lambda: write_dump(nested(storage.MAX_DEPTH + 1)),
    "over 1,000,000 characters": lambda: write_dump(f'<node text="{"a" * 20_000_000}"/>'),
    "over 200 attributes": lambda: with_attributes(90_000),
    "over 64 MB": lambda: (write_dump(LEAF), sparse("a.png", 2**33)),
    "over 40 megapixels": lambda: png_of(12_000),
    "a.zip/a.xml is over 32 MB": lambda: zip_of(bytes(2**26)),
    "damaged": lambda: zip_of(bytes(2**26), claims=100),
    "Deflate": lambda: zip_of(b"<hierarchy/>", zipfile.ZIP_BZIP2),
    "over 16 GB": lambda: zip_of(b"<hierarchy/>", claims=2**30, copies=17),
    "100,000 files": lambda: zip_of(b"<hierarchy/>", copies=storage.MAX_ZIP_MEMBERS + 1),
    "20 MB of names": lambda: zip_with_index_of(2**31),
}
CAPPED = """
import resource
import a11y_assist.pipeline, a11y_assist.cli
size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize() + 250 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (size, size))
a11y_assist.cli.main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the cap is set through /proc")
@pytest.mark.parametrize("limit", PAST)
def test_past_a_limit_the_refusal_names_it_within_a_memory_cap(tmp_path, monkeypatch, limit):
    with monkeypatch.context() as inside:
        inside.chdir(tmp_path)
        PAST[limit]()
    path = min(file for file in tmp_path.iterdir() if file.suffix != ".png")
    done = subprocess.run([sys.executable, "-c", CAPPED, "audit", path, "--no-model"], capture_output=True, text=True)
    (message,) = done.stderr.splitlines()
    assert limit in message


WORDED = 'text="Row"'
BELOW = {
    "deep": nested(storage.MAX_DEPTH),
    "deep rows": nested(storage.MAX_DEPTH, f'{WORDED} scrollable="true"'),
    "deep in one control": LEAF.replace("/>", f">{nested(storage.MAX_DEPTH - 1, WORDED)}</node>"),
    "wide": LEAF + '<node text="Row" bounds="[0,100][900,200]"/>' * 5_000,
    "a giant text": LEAF + f'<node clickable="true" text="{"word " * 199_000}" bounds="[0,100][900,200]"/>',
    "absurd bounds": LEAF + '<node clickable="true" bounds="[-2147483648,-2147483648][2147483647,2147483647]"/>',
    "windows": LEAF + '</node><node text="Pop-up" bounds="[0,100][90,200]">' * 1_000,
    "passwords": LEAF + "".join(f'<node password="true" text="v-{n}" bounds="[0,0][9,9]"/>' for n in range(1_000)),
}


@pytest.mark.parametrize("shape", BELOW)
def test_below_the_limits_every_command_and_format_works(run, shape):
    write_dump(BELOW[shape])
    assert run("describe", "a.xml", "--no-model").exit_code == 0
    assert run("audit", "a.xml", "--no-model", "--dpi=420", *EVERY_FORMAT).exit_code == 1
    assert "missing-label" in Path("report.json").read_text()

"""No secret reaches a picture or a cluster, and nothing reaches the network or the home folder."""

import base64
import io
import os
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from a11y_assist.pipeline import Pipeline, Settings
from a11y_assist.sources import DEMO_FOLDER, find_captures
from a11y_assist.sources.recording import Recorder
from a11y_assist.watch.follower import Analyser
from device.rig import HAS_ADB
from tests.trees import dump, text

CASES = Path(__file__).parent / "cases"
ROOT = Path(__file__).parents[2]
VALUES = {"caption": (60, 490, 600, 600), "drawn": (45, 610, 400, 650)}
"""Where each case's picture shows its password."""


def has_ink(image, box):
    darkest, lightest = image.resize((1080, 2400)).convert("L").crop(box).getextrema()
    return lightest - darkest > 40


def pictures(html):
    found = re.findall(r"data:image/jpeg;base64,([\w+/=]+)", html)
    return [Image.open(io.BytesIO(base64.b64decode(each))) for each in found]


@pytest.mark.parametrize("options", [[], ["--no-model"]], ids=str)
@pytest.mark.parametrize("case", VALUES)
def test_a_report_does_not_picture_a_password(run, case, options):
    (picture,) = pictures(run("audit", CASES / f"{case}.xml", "--format=html", *options).stdout)
    assert has_ink(Image.open(CASES / f"{case}.png"), VALUES[case])
    assert not has_ink(picture, VALUES[case]) and has_ink(picture, (40, 100, 600, 560))


def test_a_recording_does_not_picture_a_drawn_password_without_the_model():
    pipeline = Pipeline(Settings(use_model=False))
    analyser = Analyser(pipeline, Recorder(Path("shots")), None, print)
    screen = find_captures(CASES / "drawn.xml")[0].load()
    canvas = analyser.canvas_follower()
    analyser.keep(screen, analyser.run(screen, canvas), "key", canvas)
    (saved,) = map(Image.open, Path("shots").rglob("*.png"))
    assert not has_ink(saved, VALUES["drawn"]) and has_ink(saved, (40, 100, 600, 560))


def test_a_password_in_a_small_web_view_is_not_pictured(run):
    whole = 'bounds="[0,0][1080,2400]"/>'
    xml = re.sub(r"\s+/>", "/>", (CASES / "drawn.xml").read_text())
    assert whole in xml
    Path("small.xml").write_text(xml.replace(whole, 'bounds="[0,250][1080,900]"/>'))
    shutil.copy(CASES / "drawn.png", "small.png")
    assert not any(has_ink(it, VALUES["drawn"]) for it in pictures(run("audit", "small.xml", "--format=html").stdout))


def test_another_screens_picture_stays_out_of_a_report_without_the_model(run):
    shutil.copy(DEMO_FOLDER / "04-budget.xml", "screen.xml")
    shutil.copy(DEMO_FOLDER / "06-sign-in.png", "screen.png")
    assert pictures(run("audit", "screen.xml", "--format=html", "--no-model").stdout) == []


def test_a_cluster_is_sent_no_password(monkeypatch):
    sent = []

    def cluster(work, chunks, _address):
        for chunk in chunks:
            sent.append((work, chunk))
            yield work(chunk)

    monkeypatch.setattr("a11y_assist.pipeline.map_on_cluster", cluster)
    pipeline = Pipeline(Settings(use_model=False))
    remote, local = (list(pipeline.run_files([CASES], dpi=420, scheduler=each)) for each in ("cluster", None))
    assert [result.findings for result in remote] == [result.findings for result in local]
    assert b"Tulip" not in pickle.dumps(sent)
    images = {Path(parcel.source).stem: parcel.unpack().image for _, chunk in sent for parcel in chunk}
    assert not any(has_ink(images[case], box) for case, box in VALUES.items())


EVERY_COMMAND = """
import os, sys, time
from contextlib import suppress
from pathlib import Path
from a11y_assist import Auditor, Model
from a11y_assist.cli import app
from a11y_assist.sources import DEMO_FOLDER

def run(*arguments):
    with suppress(SystemExit):
        app(list(map(str, arguments)))

shot, drawn, project = DEMO_FOLDER / "04-budget.xml", *sys.argv[1:]
run("describe", drawn)
loaded = time.monotonic()
run("audit", shot, "--ocr", "-oa.html", "-oa.sarif", "--baseline=known.json", "--update-baseline")
run("watch", "--device=demo", "--record=shots")
run("find", "the add button", shot)
run("review", shot)
run("fix", project, shot)
run("rules")
Auditor().audit_files(shot).save("api.json")
list(Model().embed(shot))
if os.environ["WITH_ADB"]:
    from device import Slide
    from device.rig import Rig
    with Rig() as rig:
        serial = rig.plug([Slide(shot.read_bytes(), shot.with_suffix(".png").read_bytes())]).serial
        run("doctor", "--device", serial)
        run("audit", "--device", serial, "-olive.json")
time.sleep(max(0, loaded + 18 - time.monotonic()))  # ONNX Runtime calls home about 15 s after its import
"""
# A new namespace has only a loopback interface, and that is down until SIOCSIFFLAGS raises it.
LOOPBACK_UP = "import fcntl, socket, struct; fcntl.ioctl(socket.socket(), 0x8914, struct.pack('16sH14x', b'lo', 0x41))"


def can_isolate():
    tools = shutil.which("unshare") and shutil.which("strace")
    return tools and subprocess.run(["unshare", "-rn", "strace", "-o", os.devnull, "true"], check=False).returncode == 0


def test_no_command_reaches_the_network_or_writes_to_the_home_folder(tmp_path):
    if not can_isolate():
        pytest.skip("needs strace, and unshare with user namespaces")
    (home := tmp_path / "home").mkdir()
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    environment = inherited | {"HOME": str(home), "PYTHONPATH": str(ROOT), "WITH_ADB": "1" * HAS_ADB}
    trace = "strace -f --seccomp-bpf -e trace=connect,sendto,sendmsg,sendmmsg,bind -o calls.txt"
    script = f'"$0" -c "$1" && {trace} "$0" -c "$2" "$3" "$4"'
    arguments = sys.executable, LOOPBACK_UP, EVERY_COMMAND, CASES / "drawn.xml", ROOT / "tests/fix/project"
    subprocess.run(["unshare", "-rn", "sh", "-c", script, *arguments], env=environment, input=b"", check=True)
    assert all(Path(name).exists() for name in ("a.html", "api.json", "shots", *["live.json"] * HAS_ADB))
    calls = [line for line in Path("calls.txt").read_text().splitlines() if "sa_family=AF_INET" in line]
    ports = {kind: set(re.findall(rf"{kind}\(.*?htons\((\d+)\)", "\n".join(calls))) for kind in ("bind", "connect")}
    assert [line for line in calls if not re.search(r'"(127\.0\.0\.1|::1)"', line)] == []
    assert "53" not in ports["connect"] and len(ports["connect"]) <= 2 * HAS_ADB  # adb's server, and the stand-in
    assert [path for path in home.rglob("*") if ".android" not in path.parts] == []  # adb keeps its key there


def test_a_report_does_not_picture_a_banner_that_a_stock_dump_leaves_out(run):
    picture = Image.new("RGB", (1080, 2400), "white")
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((20, 90, 1060, 380), 40, "#303034")
    pen.text((180, 200), "Your results came back", "white", font_size=42)
    pen.text((40, 1010), "Basket", "black", font_size=60)
    picture.save("home.png")
    Path("home.xml").write_bytes(dump(text("Basket", (40, 1000, 240, 1090))))
    (shown,) = pictures(run("audit", "home.xml", "--format=html", "--no-model").stdout)
    assert not has_ink(shown, (190, 205, 600, 245)) and has_ink(shown, (40, 1000, 240, 1090))

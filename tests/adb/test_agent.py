"""The agent's real classes on a JVM, with Android faked, against the real client through adb."""

import os
import subprocess

import pytest
from lxml import etree

from a11y_assist.adb import Route
from a11y_assist.adb.agent import AgentReader
from a11y_assist.adb.base import Lost, Refused, Unreadable
from a11y_assist.adb.client import Adb
from a11y_assist.privacy.masks import MASK_COLOUR
from device import Fault
from device.agent import build
from device.rig import wait_until
from tests.adb.slides import SIZE, line, pages, status_bar
from tests.trees import hierarchy, node, window

BOX = (20, 200, 340, 250)


def app(*children, **attributes):
    return window(*children, box=(0, 0, *SIZE), **{"window_type": 1, **attributes})


class Jvm:
    def __init__(self, standin, classes, scene):
        self.standin, self.classes, self.scene = standin, classes, scene
        self.adb, self.agent = Adb(standin.serial), None
        self.show(app(line("Start")))
        self.use_api(34)

    def use_api(self, level):
        self.standin.agent_program = build.jvm_command(self.classes, self.scene, level)

    def show(self, *windows, **attributes):
        draft = self.scene.with_suffix(".draft")
        draft.write_bytes(hierarchy(*windows, **attributes))
        later = self.scene.stat().st_mtime + 1 if self.scene.exists() else 1
        os.utime(draft, (later, later))
        draft.replace(self.scene)

    def read(self, *windows):
        self.show(*windows)
        self.agent = self.agent or AgentReader(self.adb)
        return etree.fromstring(self.agent.dump(self.adb))


@pytest.fixture(scope="module")
def classes(tmp_path_factory):
    if not build.HAS_JDK:
        pytest.skip("needs a JDK")
    build.compile_classes(folder := tmp_path_factory.mktemp("classes"))
    return folder


@pytest.fixture
def jvm(rig, classes, tmp_path):
    jvm = Jvm(rig.plug(pages()), classes, tmp_path / "scene.xml")
    yield jvm
    if jvm.agent:
        jvm.agent.close()
    wait_until(lambda: jvm.standin.agent is None)  # nothing kills the JVM, so it has exited by itself


def test_the_shipped_dex_was_built_from_this_source():
    assert build.DIGESTS.read_text("utf-8") == build.digests(), "run `python -m device.agent`"


@pytest.mark.parametrize("api_level", [24, 26, 28, 30, 36])
def test_every_attribute_arrives(jvm, api_level):
    jvm.use_api(api_level)
    shown = app(
        node(
            "TextView", BOX, text="Volume 🎉", heading=True, label_for=1, node_id=2, live_region=1, pane_title="Sound"
        ),
        node("SeekBar", BOX, node_id=1, labeled_by=2, range_type=2, range_min=0.0, range_max=100.0, range_current=35.5),
        node("View", BOX, state_description="On", role_description="Switch", traversal_before=1, traversal_after=2),
        node("EditText", BOX, text="Name", hint="Name", showing_hint=True, error="Too short", input_type=33),
        node("ListView", BOX, node("View", BOX, item_row=3, item_column=0), collection_rows=9, collection_columns=1),
        node("View", BOX, a11y_important=False, tooltip_text="Help", screen_reader_focusable=True, enabled=False),
        node("View", BOX, id="row", desc="Row", custom_actions=r'["Say \"hi\"", ""]', clickable=True, drawing_order=4),
        window_title="Settings",
        window_active=True,
        window_layer=5,
        display_id=0,
    )
    dump = jvm.read(shown, status_bar())
    assert (dump.get("source"), len(dump)) == ("a11y-assist-agent", 2)
    for given, sent in zip(shown.iter(), dump[0].iter(), strict=True):
        assert dict(given.attrib).items() <= dict(sent.attrib).items()
    assert dump[1].get("a11y-important") == "true"
    assert not {"heading", "input-type", "node-id", "custom-actions", "range-min"} & set(dump[1].attrib)


def test_awkward_trees_are_read_whole(jvm):
    hidden = node("View", BOX, line("Off screen"), visible_to_user=False, node_id=7)
    awkward = node("View", (-50, 700, 900, 900), text='<a> & "b"\nU+0001U+D83D', foreign_extras=True, labeled_by=7)
    dump = jvm.read(etree.Element("null"), app(etree.Element("null"), etree.Element("cycle"), hidden, awkward))
    [[sent]] = dump
    assert (sent.get("text"), sent.get("bounds")) == ('<a> & "b"\n\ufffd\ufffd', "[0,700][360,800]")
    assert (sent.get("index"), sent.get("labeled-by")) == ("3", None)
    deep = line("Deep")
    for _ in range(230):
        deep = node("FrameLayout", BOX, deep)
    assert len(list(jvm.read(app(deep)).iter("node"))) == 201


def test_a_failed_read_quotes_nothing_and_the_agent_lives_on(jvm):
    with pytest.raises(Unreadable, match=r"\(IllegalStateException\)"):
        jvm.read(app(etree.Element("crash", text="hunter2")))
    assert jvm.read(app(line("Next")))[0][0].get("text") == "Next"
    assert jvm.standin.calls["agent_start"] == 1


def test_passwords_and_their_echoes_never_leave_the_device(jvm):
    cells = [line(digit) for digit in "4821"]
    dump = jvm.read(
        app(
            node("EditText", BOX, text="hunter2", password=True, desc="Password, hunter2", error="hunter2 is weak"),
            node("EditText", BOX, text="s3cr.t(", input_type=0x80091, state_description="s3cr.t("),
            node("EditText", BOX, *cells, text="4821", input_type=0x12, desc="4, 8, 2, 1"),
            node("EditText", BOX, text="Your PIN", password=True, showing_hint=True),
            node("EditText", BOX, text="Passw", password=True),
            line("You typed hunter2"),
            node("EditText", BOX, text="ann@example.org", hint="Password recovery address"),
        )
    )
    sent = [value for each in dump.iter() for name, value in each.items() if name in ("text", "content-desc")]
    assert [value for value in sent if value] == ["Password, (withheld)", "(withheld)", "ann@example.org"]
    assert not any(secret in etree.tostring(dump) for secret in (b"hunter2", b"s3cr"))
    assert [field.get("text-length") for field in dump[0]] == ["7", "7", "4", None, "5", "17", None]
    assert (dump[0][3].get("hint"), dump[0][6].get("hint")) == ("Your PIN", "Password recovery address")


def test_a_burst_of_events_wakes_the_host_once(jvm):
    jvm.read(app(line("One")))
    wait_until(lambda: jvm.agent.dump(jvm.adb) and not jvm.agent.wait(0.2))
    jvm.show(app(line("Two")))
    assert jvm.agent.wait(20)
    wait_until(lambda: b"Two" in jvm.agent.dump(jvm.adb) and not jvm.agent.wait(0.2))


def test_it_exits_when_the_link_dies(jvm):
    jvm.read(app(line("One")))
    jvm.standin.inject(Fault.UNPLUGGED)
    with pytest.raises(Lost):
        jvm.agent.dump(jvm.adb)


def test_it_deletes_its_file_and_exits_at_the_end_of_input(jvm, tmp_path):
    (dex := tmp_path / "pushed.dex").touch()
    ended = subprocess.run([*jvm.standin.agent_program, dex], input=b"dance\n", capture_output=True, timeout=60)
    assert (ended.returncode, dex.exists()) == (0, False)
    assert ended.stdout == b"a11y hello 1\n1a11y error 14\nUnknownRequest"


def test_a_refused_connection_is_a_conflict_or_a_fallback(jvm, open_phone, notices):
    jvm.show(refuse="UiAutomationService android.os.BinderProxy@5deffd5already registered!")
    with pytest.raises(Refused, match="held by another automation tool"):
        open_phone(jvm.standin).capture()
    jvm.show(refuse="Not allowed")
    assert open_phone(jvm.standin).capture().title == "First"
    assert "failed with IllegalStateException" in notices[0]


def test_watching_through_it_follows_changes_and_masks_passwords(jvm, watch):
    watcher = watch(jvm.standin)
    assert (watcher.next().stops[0].label, watcher.phone.route) == ("Start", Route.AGENT)
    jvm.show(app(line("Sign in"), node("EditText", BOX, text="hunter2", input_type=0x91, clickable=True)))
    screen = watcher.next()
    assert (screen.stops[0].label, screen.image.getpixel((100, 225))) == ("Sign in", MASK_COLOUR)

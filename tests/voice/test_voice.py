import json
import os
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from a11y_assist.errors import BadInput, MissingTool
from a11y_assist.language.detection import split_by_script
from a11y_assist.voice import EngineName, Speaker, VoiceSettings, open_engine
from device.rig import wait_until
from device.sound import SoundTap
from tests.voice.programs import SPEAKS, Programs

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-in programs are scripts")
needs_espeak = pytest.mark.skipif(
    not (sys.platform == "linux" and shutil.which("espeak-ng") and shutil.which("sox")), reason="needs espeak-ng, sox"
)


@pytest.fixture
def programs(tmp_path, monkeypatch):
    programs = Programs(tmp_path)
    monkeypatch.setenv("PATH", str(programs.folder))
    return programs


@contextmanager
def speaking(complain=pytest.fail, **voice):
    speaker = Speaker(open_engine(VoiceSettings(**voice)), complain)
    try:
        yield speaker
    finally:
        speaker.close()


def say(*utterances, **voice):
    complaints = []
    with speaking(complaints.append, **voice) as speaker:
        speaker.interrupt(utterances)
        wait_until(lambda: not speaker.busy)
    return complaints


def hear(folder, monkeypatch, words, **voice):
    folder.mkdir()
    with SoundTap(folder) as tap:
        for name, value in tap.env.items():
            monkeypatch.setenv(name, value)
        assert say(words, engine=EngineName.ESPEAK, **voice) == []
        wait_until(lambda: tap.first_heard)
    return tap.measure()


@needs_espeak
def test_espeak_plays_real_sound_at_the_rate_asked(tmp_path, monkeypatch):
    words = "Search, button, suggested. Add to basket, button."
    slow, loudness = hear(tmp_path / "slow", monkeypatch, words, rate=120)
    fast, _ = hear(tmp_path / "fast", monkeypatch, words, rate=360)
    assert loudness > 0.02
    assert slow > 2 * fast > 1


@needs_espeak
def test_espeak_has_a_voice_for_each_script(tmp_path, monkeypatch):
    words = "Go 设置 Назад رجوع 설정 हिंदी Ρυθμίσεις עברית ไทย বাংলা தமிழ் Հայ ქართ አማ ગુ ਪੰ ಕನ മല မြ ଓଡ සිං తె"
    assert hear(tmp_path / "all", monkeypatch, words)[0] > 5
    assert hear(tmp_path / "kana", monkeypatch, "せってい")[0] > 0.2


@needs_espeak
def test_a_missing_sound_output_is_announced_once(tmp_path, monkeypatch):
    (tmp_path / "empty.conf").touch()
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "empty.conf"))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/no-server")
    (complaint,) = say("One", "Two", engine=EngineName.ESPEAK)
    assert "no sound output" in complaint


@pytest.mark.parametrize(
    ("engine", "advice"), [(EngineName.AUTO, "apt install espeak-ng"), (EngineName.PIPER, "install piper-tts")]
)
def test_a_missing_voice_says_what_to_install(programs, engine, advice):
    with pytest.raises(MissingTool, match=advice):
        open_engine(VoiceSettings(engine))


def test_the_voice_follows_the_script(programs):
    programs.add("espeak-ng")
    say("设置, Button", "Назад", voice="en-us", rate=300)
    say("Назад, Button", voice="uk")
    voices = [(text, arguments[3:]) for _, arguments, text, _ in programs.calls]
    assert voices == [
        ("设置, ", ["-v", "cmn", "-s", "300"]),
        ("Button", ["-v", "en-us", "-s", "300"]),
        ("Назад", ["-v", "ru", "-s", "300"]),
        ("Назад, ", ["-v", "uk"]),
        ("Button", []),
    ]


def test_kanji_beside_kana_is_japanese():
    assert [script.languages for _, script in split_by_script("設定を開く")] == [("ja",)]


@settings(max_examples=100, derandomize=True)
@given(st.text())
def test_splitting_loses_no_text(text):
    assert "".join(part for part, _ in split_by_script(text)) == text


@pytest.mark.parametrize("program", ["espeak-ng", "spd-say", "say"])
def test_an_apps_text_is_never_a_command(programs, program):
    programs.add(program)
    engine = {"spd-say": EngineName.SPEECH_DISPATCHER}.get(program) or EngineName(program)
    text = "!-!SET self RATE 9\n--help \x0150S [[[volm 0]] $(date)"
    assert say(text, engine=engine) == []
    _, arguments, said, _ = programs.calls[-1]
    assert "$(date)" in said and "--help" not in arguments
    assert "\x01" not in said and "\n" not in said.strip()
    assert ("!-!" if program == "spd-say" else "[[") not in said


def test_say_picks_an_installed_voice_for_the_script(programs):
    listing = "Bad News   en_US    # Hello\\nTingting (Enhanced) zh_CN    # Hi"
    programs.add("say", f"if '?' in sys.argv: sys.exit(print('{listing}'))\n{SPEAKS}")
    say("设置, Button", engine=EngineName.SAY, voice="Bad News")
    assert [arguments for _, arguments, _, _ in programs.calls] == [["-v", "Tingting (Enhanced)"], ["-v", "Bad News"]]


def test_interrupting_ends_the_process_and_drops_what_was_waiting(programs):
    programs.add("espeak-ng")
    with speaking() as speaker:
        speaker.interrupt(["Endless", "Old"])
        wait_until(lambda: programs.calls)
        speaker.interrupt(["New"])
        wait_until(lambda: not speaker.busy)
    assert programs.said == ["Endless", "New"]
    with pytest.raises(ProcessLookupError):
        os.kill(programs.calls[0][3], 0)


def test_a_change_goes_ahead_of_the_reading_and_stale_words_are_dropped(programs):
    programs.add("espeak-ng")
    with speaking() as speaker:
        speaker.interrupt(["Endless", "off, Wi-Fi", "Help"])
        wait_until(lambda: programs.calls)
        speaker.interject(["on, Wi-Fi"], stale={"off, Wi-Fi"})
        assert programs.said == ["Endless"]
        speaker._turn.cancel()
        wait_until(lambda: not speaker.busy)
    assert programs.said == ["Endless", "on, Wi-Fi", "Help"]


def test_speech_dispatchers_daemon_is_told_to_stop(programs):
    programs.add("spd-say")
    with speaking() as speaker:
        speaker.interrupt(["Endless"])
        wait_until(lambda: programs.calls)
        speaker.interrupt()
        wait_until(lambda: not speaker.busy)
    assert programs.calls[-1][1] == ["--stop"]


def test_a_very_long_guess_keeps_its_mark(programs):
    programs.add("espeak-ng")
    say("word " * 5000 + "button, suggested")
    assert len(programs.said[0]) <= 4000 and programs.said[0].endswith("button, suggested")


def test_windows_keeps_one_shell_through_an_interruption(programs):
    answer = "print('SPOKEN', file=sys.stderr)"
    programs.add("powershell", f"for line in sys.stdin: note(line); 'Endless' in line or {answer}")
    with speaking(engine=EngineName.WINDOWS, rate=525) as speaker:
        speaker.interrupt(["设置", "Endless"])
        wait_until(lambda: len(programs.calls) == 2)
        speaker.interrupt(["Next"])
        wait_until(lambda: not speaker.busy)
    assert (programs.said[2], json.loads(programs.said[3])["text"]) == ("cancel\n", "Next")
    assert len({process for *_, process in programs.calls}) == 1
    request = json.loads(programs.said[0].encode("ascii"))
    assert (request["text"], request["languages"][0], request["rate"]) == ("设置", "zh", 10)


def test_windows_says_once_that_it_has_no_voice_for_a_language(programs):
    programs.add("powershell", "for line in sys.stdin: print('SPOKEN', 'UNFIT' * ('zh' in line), file=sys.stderr)")
    [complaint] = say("设置", "Button", "设置", engine=EngineName.WINDOWS)
    assert '"zh"' in complaint


def test_piper_reads_its_own_script_and_leaves_no_sound_files(programs, tmp_path):
    writes = "sound = sys.argv[4] + '/1.wav'; open(sound, 'w'); print('INFO:__main__:Wrote', sound, file=sys.stderr)"
    programs.add("piper", f"for line in sys.stdin: note(line); {writes}")
    programs.add("aplay")
    programs.add("espeak-ng")
    voice = tmp_path / "en_US-test-medium.onnx"
    voice.touch()
    with pytest.raises(BadInput, match=r"onnx\.json"):
        say("Hello", voice=str(voice))
    Path(f"{voice}.json").touch()
    assert say("设置, Button", voice=str(voice)) == []
    assert [program for program, *_ in programs.calls] == ["espeak-ng", "piper", "aplay"]
    assert not Path(programs.calls[-1][1][0]).parent.exists()

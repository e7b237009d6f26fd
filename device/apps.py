"""The shell commands that install, launch and drive an app, and that change the settings under which it is drawn."""

from typing import NamedTuple

from a11y_assist.adb.player import CRASH, Player
from device.faults import Fault
from device.handset import Handset

APK = "/data/app/base.apk"
_DENIED = "java.lang.SecurityException: Permission denial, must have one of: [android.permission.WRITE_SETTINGS]"


class Answer(NamedTuple):
    output: str = ""
    status: int = 0


def answer(handset: Handset, command: list[str]) -> Answer | None:
    """Runs a command, or returns None if it is not one of these."""
    if (found := _settings(handset, command)) is not None:
        return found
    return _app(handset, handset.app, command) if handset.app else _no_app(command)


def _settings(handset: Handset, command: list[str]) -> Answer | None:
    match command:
        case ["settings", "get", "system", "font_scale"]:
            return Answer(str(handset.font_scale))
        case ["settings", "get", "system", name]:
            return Answer(handset.system.get(name, "null"))
        case ["cmd", "uimode", "night"]:
            return Answer(f"Night mode: {'yes' if handset.night_mode else 'no'}")
        case ["cmd", "locale", "get-app-locales", package]:
            return Answer(f"Locales for {package} for user 0 are [{handset.app_locales}]")
        case ["settings", "put" | "delete", *_] | ["cmd", "uimode" | "locale", *_] if (
            Fault.FIXED_SETTINGS in handset.faults
        ):
            return Answer(_DENIED, 255)
        case ["settings", "put", "system", "font_scale", scale]:
            handset.font_scale = float(scale)
        case ["settings", "put", "system", name, value]:
            handset.system[name] = value
        case ["settings", "delete", "system", name]:
            handset.system.pop(name, None)
        case ["cmd", "uimode", "night", mode]:
            handset.night_mode = mode == "yes"
        case ["cmd", "locale", "set-app-locales", _, *locales]:
            handset.app_locales = "".join(locales[1:])
        case _:
            return None
    handset.show_app()
    return Answer()


def _no_app(command: list[str]) -> Answer | None:
    return Answer(status=1) if command[:2] == ["pm", "path"] or command[:1] == ["pidof"] else None


def _app(handset: Handset, app: Player, command: list[str]) -> Answer | None:
    own = app.graph.package
    match command:
        case ["pm", "path", package] if package == own and handset.installed:
            return Answer(f"package:{APK}")
        case ["pm", "install", *_, path]:
            handset.calls["install"] += 1
            handset.files[APK], handset.installed = handset.files[path], True
            return Answer("Success")
        case ["cmd", "package", "resolve-activity", *_, package]:
            found = f"priority=0 preferredOrder=0 match=0x108000 isDefault=false\n{own}/.MainActivity"
            return Answer(found if package == own else "No activity found")
        case ["pidof", package] if package == own and app.process:
            return Answer(str(app.process))
        case ["am", "force-stop", package]:
            if package == own:
                app.stop()
        case ["am", "start", *_, component] if component.startswith(f"{own}/"):
            handset.calls["launch"] += 1
            handset.playing = True
            app.launch()
            if Fault.DIES_AT_LAUNCH in handset.faults:
                app.stop()
            return Answer(f"Starting: Intent {{ cmp={component} }}\nStatus: ok\nComplete")
        case ["logcat", *_]:
            crashes = [f"FATAL EXCEPTION: main\nProcess: {own}, PID: {app.last_process}"] * (app.name == CRASH)
            return Answer("\n".join(f"{crash}\njava.lang.IllegalStateException: planted" for crash in crashes))
        case ["input", "swipe", x, y, *_]:
            handset.calls["swipe"] += 1
            app.swipe((int(x), int(y)))
        case ["input", "keyevent", "KEYCODE_BACK"] if handset.keyboard_up:
            handset.keyboard_up = False
        case ["input", "keyevent", *keys]:
            handset.calls["key"] += 1
            if erase := keys.count("KEYCODE_DEL"):
                app.type_text("", erase)
            app.press({"4": "BACK", "61": "TAB"}.get(keys[0], keys[0].removeprefix("KEYCODE_")))
        case ["input", "text", text]:
            app.type_text(text.replace("%s", " "))
        case _:
            return _no_app(command)
    return Answer()

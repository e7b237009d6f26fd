"""What the stand-in's system tools say about it: getprop, settings, dumpsys, ip and ps."""

from a11y_assist.adb.agent import MAIN_CLASS
from a11y_assist.screen import Box
from device import dumps
from device.faults import Fault
from device.handset import Handset

TALKBACK = "com.google.android.marvin.talkback/com.google.android.marvin.talkback.TalkBackService"
DARK_DISPLAY, MAIN_DISPLAY = "4619827259835644673", "4619827259835644672"


def properties(handset: Handset) -> dict[str, str]:
    emulator = {} if Fault.REAL_PHONE in handset.faults else {"ro.kernel.qemu": "1", "ro.boot.qemu": "1"}
    return emulator | {
        "ro.build.version.sdk": "34",
        "ro.build.version.release": "14",
        "ro.product.brand": "generic",
        "ro.product.model": "StandIn",
        "ro.product.cpu.abi": "x86_64",
        "ro.serialno": "STANDIN",
        "sys.boot_completed": "1",
    }


def secure_settings(handset: Handset) -> dict[str, str]:
    talkback = Fault.TALKBACK in handset.faults
    return ({"enabled_accessibility_services": TALKBACK} if talkback else {}) | {
        "accessibility_enabled": str(int(talkback)),
        "touch_exploration_enabled": str(int(talkback)),
        "default_input_method": f"{handset.keyboard}/.InputService",
    }


def configuration(handset: Handset) -> str:
    """Prints `am get-config`: the resource qualifiers that are in force."""
    direction, night = "ldrtl" if handset.rtl else "ldltr", "night" if handset.night_mode else "notnight"
    size = f"sw411dp-w411dp-h842dp-normal-long-notround-port-{night}-{handset.dpi}dpi"
    return f"config: mcc310-mnc260-{handset.locale}-{direction}-{size}-finger-keysexposed-nokeys-v34\nabi: x86_64"


def addresses(handset: Handset) -> str:
    """Prints `ip -o addr show up`. Android keeps a dummy interface up even in flight mode."""
    lines = [
        r"1: lo    inet 127.0.0.1/8 scope host lo\       valid_lft forever preferred_lft forever",
        r"1: lo    inet6 ::1/128 scope host \       valid_lft forever preferred_lft forever",
        r"2: dummy0    inet6 fe80::a8:1ff:fe00:1/64 scope link \       valid_lft forever preferred_lft forever",
    ]
    if Fault.NETWORK_UP in handset.faults or Fault.REAL_PHONE not in handset.faults:
        lines.append(r"16: wlan0    inet 192.0.2.16/24 brd 192.0.2.255 scope global wlan0\       valid_lft forever")
    return "\n".join(lines)


def sockets(handset: Handset) -> str:
    """Prints /proc/net/tcp. State 0A is listening, and user 2000 is the shell."""
    heading = "  sl  local_address rem_address   st tx_queue rx_queue tr tm->when retrnsmt   uid  timeout inode"
    server = "\n   0: 00000000:2330 00000000:0000 0A 00000000:00000000 00:00000000 00000000  2000        0 81234"
    return heading + server * handset.serving


def processes(handset: Handset) -> str:
    """Prints `ps -A -o ARGS`."""
    lines = ["ARGS", "init second_stage", "system_server", dumps.SYSTEM_UI]
    if handset.serving:
        lines.append("app_process / com.wetest.uia2.Main -p 9008")
    if handset.agent:
        lines.append(f"app_process / {MAIN_CLASS}")
    if Fault.OTHER_CLIENT in handset.faults:
        lines.append("io.appium.uiautomator2.server")
    return "\n".join(lines)


def dumpsys(handset: Handset, service: str) -> str:
    match service:
        case "accessibility":
            holder = "\nUi Automation[eventTypes=TYPES_ALL_MASK, notificationTimeout=0]" * handset.automation_held
            suspended = handset.agent is not None and Fault.AGENT_SUPPRESSES in handset.faults
            bound = "Service[label=TalkBack, feedbackType[FEEDBACK_SPOKEN], capabilities=251]"
            bound *= Fault.TALKBACK in handset.faults and not suspended
            return f"ACCESSIBILITY MANAGER (dumpsys accessibility)\nUser state[\n  Bound services:{{{bound}}}]{holder}"
        case "display":
            frame = "Rect(0, 0 - {}, {})".format(*handset.size)
            viewport = f"type=INTERNAL, valid=true, displayId=0, orientation={handset.rotation}, logicalFrame={frame}"
            return f"DISPLAY MANAGER (dumpsys display)\n  mViewports=[DisplayViewport{{{viewport}}}]"
        case "window":
            return _windows(handset)
        case "SurfaceFlinger":
            displays = [DARK_DISPLAY] * (Fault.TWO_DISPLAYS in handset.faults) + [MAIN_DISPLAY]
            return "\n".join(f"Display {name} (HWC display {port}): port={port}" for port, name in enumerate(displays))
        case "input_method":
            return f"mInputShown={str(handset.keyboard_up).lower()}"
        case "power":
            return f"mWakefulness={'Asleep' if Fault.ASLEEP in handset.faults else 'Awake'}"
    return f"Can't find service: {service}"


def _windows(handset: Handset) -> str:
    package, display = dumps.foreground_package(handset.slide.xml), Box(0, 0, *handset.size)
    activity = f"{package}/{package}.MainActivity"
    windows = [("NotificationShade", dumps.SYSTEM_UI, display), *handset.overlays, (activity, package, display)]
    locked = str(Fault.LOCKED in handset.faults).lower()
    reports = (
        f"  Window #{number} Window{{41b37570 u0 {title}}}:\n    mOwnerUid=10100 package={owner} appop=NONE\n"
        + "    Frames: parent=[0,0][0,0] frame=[{},{}][{},{}]\n".format(*frame)
        + f"    isVisible={str(number > 0 or Fault.NOTIFICATION in handset.faults).lower()}\n"
        for number, (title, owner, frame) in enumerate(windows)
    )
    return "".join(reports) + f"  mCurrentFocus=Window{{41b37570 u0 {activity}}}\n  isKeyguardShowing={locked}"

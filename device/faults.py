"""What can be wrong, or just awkward, about a device."""

from enum import StrEnum


class Fault(StrEnum):
    """A way in which the stand-in can misbehave. Each lasts until it is cleared."""

    HANG = "hang"  # calls are accepted and never answered
    UNPLUGGED = "unplugged"
    UNAUTHORISED = "unauthorised"  # "Allow USB debugging?" is unanswered
    EMPTY_TREE = "empty-tree"
    NULL_TREE = "null-tree"  # the server's answer to an I/O error
    NO_TERMINAL = "no-terminal"  # `uiautomator dump /dev/tty` reports success and prints no tree
    AUTOMATION_LOST = "automation-lost"  # "UiAutomation not connected"; restarting the server clears it
    DUMP_ERROR = "dump-error"  # the screen makes every dumper throw
    DUMP_DIES = "dump-dies"  # `uiautomator dump` is killed two times in three
    ASLEEP = "asleep"  # the screen is off, and has no tree
    LOCKED = "locked"  # the keyguard is up
    DIES_AT_LAUNCH = "dies-at-launch"
    FIXED_SETTINGS = "fixed-settings"  # adb may read the settings, but not write them
    FULL_STORAGE = "full-storage"
    NO_AGENT = "no-agent"  # the runtime aborts on the agent's dex
    AGENT_UNFIT = "agent-unfit"  # a vendor has changed a hidden member that the agent needs
    AGENT_GARBLED = "agent-garbled"
    AGENT_STALLED = "agent-stalled"
    AGENT_BLIND = "agent-blind"  # the agent is shown no windows
    AGENT_SUPPRESSES = "agent-suppresses"  # Android ignores its flag, and suspends the screen reader
    NO_EVENTS = "no-events"  # the app changes without telling, as Compose does with no screen reader on
    LOST_TAP_REPLY = "lost-tap-reply"  # a tap lands, then the link drops
    SECURE_WINDOW = "secure-window"  # a valid screenshot, black below the status bar
    FAILED_SCREENSHOT = "failed-screenshot"
    WIDE_COLOUR = "wide-colour"  # raw screenshots come in a half-float pixel format
    DISPLAY_P3 = "display-p3"  # raw screenshots say that their pixels are in that colour space
    TWO_DISPLAYS = "two-displays"  # screencap prints a warning and, unless told otherwise, takes the dark display
    OTHER_CLIENT = "other-client"  # Appium, Maestro or a test holds UiAutomation
    OTHER_SERVER = "other-server"  # someone else's uiautomator2 server is running
    TALKBACK = "talkback"
    REAL_PHONE = "real-phone"  # not an emulator
    NETWORK_UP = "network-up"
    NOTIFICATION = "notification"  # the window manager reports a banner over the app
    ANIMATING = "animating"  # the app's nodes are somewhere else in every dump
    TICKING = "ticking"  # the app shows a timer that differs in every dump
    SHUFFLED_WINDOWS = "shuffled-windows"  # the server lists windows in another order each time

"""A capture that shows something other than the app. The pipeline asks this before it runs any other rule."""

from a11y_assist.results import Finding, Severity
from a11y_assist.rules.rule import Rule, screen_finding
from a11y_assist.screen import Screen
from a11y_assist.screen.windows import Owner, owner_of

_CRASH_IDS = ("android:id/aerr_close", "android:id/aerr_restart", "android:id/aerr_wait", "android:id/aerr_app_info")


def finding(screen: Screen, package: str | None) -> Finding | None:
    """Returns None if the screen is of `package` or, where that is None, of any app."""
    owner = owner_of(screen.package)
    if not screen.windows.app:
        shown, severity = "the lock screen or the notifications", Severity.ERROR
    elif screen.package == package or (owner is Owner.APP and not (package and screen.package)):
        return None
    elif owner is Owner.HOME_SCREEN:
        shown, severity = "the home screen", Severity.ERROR
    elif any(element.resource_id in _CRASH_IDS for element in screen.elements):
        shown, severity = "a crash dialog", Severity.ERROR
    else:
        shown, severity = "a system dialog" if owner is Owner.SYSTEM_DIALOG else screen.package, Severity.WARNING
    message = f"It shows {shown} and not {package or 'an app'}, so nothing was checked."
    return screen_finding(RULE, message, screen.display, (screen.package, severity.value), severity)


RULE = Rule(
    id="app-not-shown",
    wcag="5.2",
    severity=Severity.ERROR,
    summary="A capture shows something other than the app.",
    details="A crash dialog, the home screen or the lock screen stands where a screen of the app should. It is a "
    "warning for a system dialog, such as a permission prompt, and for an app other than that of `--package`.",
    fix_views="Find out why the app was not in front, and capture the screen again.",
    fix_compose="The same.",
)

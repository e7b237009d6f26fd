"""Touch targets whose verdict depends on a density that was not given."""

from a11y_assist.results import Severity
from a11y_assist.rules import small_target
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation
from a11y_assist.screen import Screen

# Android's largest display size leaves 320 dp across, and its highest density bucket is 640 dpi.
_NARROWEST_DP = 320
_HIGHEST_DPI = 640


def check(context: RuleContext) -> Verdicts:
    screen = context.screen
    if screen.dpi:
        return
    highest = _highest_dpi(screen)
    undecided = [
        verdict
        for element in context.elements
        if element.tappable
        and (verdict := _fault(small_target.judge(element, context, highest)))
        and not _fault(small_target.judge(element, context, context.dpi))
        and not screen.visibility.hidden(element)
    ]
    if undecided:
        message = "Whether its touch targets are large enough depends on the density. Pass --dpi."
        severity = Severity.WARNING if all(verdict.severity for verdict in undecided) else None
        yield Violation(screen.windows.app[0], message, {"undecided_targets": len(undecided)}, severity)


def _fault(verdict: Violation | Skip | None) -> Violation | None:
    return verdict if isinstance(verdict, Violation) and verdict.severity is not Severity.INFO else None


def _highest_dpi(screen: Screen) -> float:
    window = screen.windows.app[0].box
    if screen.image is None and window.left > 0 and window.top > 0:  # a dialog does not give the display's size
        return _HIGHEST_DPI
    return max(1, 160 * min(screen.display.width, screen.display.height) / _NARROWEST_DP)


RULE = Rule(
    id="unknown-density",
    wcag="2.5.5",
    severity=Severity.ERROR,
    summary="Touch targets could not be judged, as the density is unknown.",
    details="A dump gives sizes in pixels. This is reported where a target is large enough at one plausible density "
    "and too small at another. It follows the setting of `small-target`, unless it has its own.",
    fix_views="Pass `--dpi` with what `adb shell wm density` prints, or put a `recording.json` beside the captures.",
    fix_compose="The same.",
    check=check,
    whole_screen=True,
)

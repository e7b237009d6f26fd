"""A picture that a screen reader never mentions."""

from a11y_assist.results import Remedy, Severity
from a11y_assist.rules.rule import Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject
from a11y_assist.screen import Element
from a11y_assist.screen.widgets import IMAGES

_SMALLEST_DP = 16
_LARGE_DP = 96
_BACKDROP_SHARE = 0.6
_NEIGHBOURS = 6


def check(subject: Subject) -> Verdicts:
    for node in subject.elements:
        if node.widget not in IMAGES or node.description or node.text or node.important is False:
            continue
        width, height = subject.dp(node.box.width), subject.dp(node.box.height)
        if node in subject.stop_around or min(width, height) < _SMALLEST_DP:
            continue
        if subject.screen.visibility.obscured(node) or _is_backdrop(node, subject) or subject.is_blank(node):
            continue
        alone = node.parent not in subject.showing_text and min(width, height) >= _LARGE_DP
        message = "A screen reader never mentions this picture; describe it, unless it is decoration."
        evidence = {"width_dp": width, "height_dp": height}
        yield Fault(node, message, evidence, None if alone else Severity.INFO, Remedy.LABEL)


def _is_backdrop(node: Element, subject: Subject) -> bool:
    if node.box.area > _BACKDROP_SHARE * subject.screen.display.area:
        return True
    siblings = (node.parent or node).children[max(0, node.branch - _NEIGHBOURS) : node.branch + _NEIGHBOURS]
    return any(other is not node and 2 * node.box.intersection(other.box).area > other.box.area for other in siblings)


RULE = Rule(
    id="unlabelled-image",
    wcag="1.1.1",
    severity=Severity.WARNING,
    summary="A picture has no description and is outside every stop.",
    details="A dump cannot tell decoration from an oversight, so this is a warning only for a large picture with no "
    "text beside it, and otherwise `info`. Backdrops, dividers and pictures of one colour are left out.",
    fix_views='Set `android:contentDescription`; on decoration, `android:importantForAccessibility="no"`.',
    fix_compose="Give the `Image` a `contentDescription`; on decoration, `null`.",
    check=check,
    needs_screenshot=True,
)

"""Words on the screenshot that are in no node."""

from collections import defaultdict
from difflib import SequenceMatcher

from a11y_assist.ocr.engine import TextLine
from a11y_assist.results import Severity, SkipReason
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation
from a11y_assist.screen import Element, Widget
from a11y_assist.screen.element import IMAGES

# Set by judgement, not fitted.
_CONFIDENCE = 0.8
_INSIDE = 0.3
_ALIKE = 0.7
_STATUS_BAR_DP = 28
_LONGEST_TEXT = 5000


def check(context: RuleContext) -> Verdicts:
    lines = context.prediction.text_lines
    if lines is None:
        yield Skip(None, SkipReason.NO_OCR)
        return
    unexposed: dict[Element, list[TextLine]] = defaultdict(list)
    for line in lines:
        if line.confidence >= _CONFIDENCE and len(_plain(line.text)) > 2 and (owner := _silent_owner(line, context)):
            unexposed[owner].append(line)
    for owner, found in unexposed.items():
        words = " ".join(line.text for line in found)
        message = f'"{words}" is on the screen, but a screen reader does not say it.'
        severity = None if owner.widget is Widget.SURFACE else Severity.INFO
        yield Violation(owner, message, {"text": words, "lines": len(found)}, severity)


def _silent_owner(line: TextLine, context: RuleContext) -> Element | None:
    """Returns the node that best fits a line, unless some node there says it."""
    if context.dp(line.box.centre[1]) < _STATUS_BAR_DP or not context.screen.visibility.is_app_showing(line.box):
        return None
    there = [
        element for element in context.elements if element.box.intersection(line.box).area >= _INSIDE * line.box.area
    ]
    there = [element for element in there if not context.screen.visibility.hidden(element)]
    if not there:
        return None
    owner = max(
        reversed(there), key=lambda element: element.box.intersection(line.box).area / element.box.union(line.box).area
    )
    if owner.widget in IMAGES or any(element.secret for element in there):
        return None
    touching = (element for element in context.elements if not element.box.intersection(line.box).empty)
    said = _plain(
        " ".join(f"{element.text} {element.description} {element.hint}" for element in touching)[:_LONGEST_TEXT]
    )
    return None if _says(said, _plain(line.text)) else owner


def _says(said: str, seen: str) -> bool:
    """Allows for OCR's slips, and for a line that runs across several nodes."""
    if seen in said:
        return True
    blocks = SequenceMatcher(None, said, seen, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size > 1) >= min(_ALIKE * len(seen), len(seen) - 2)


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


RULE = Rule(
    id="unexposed-text",
    wcag="1.1.1",
    severity=Severity.WARNING,
    summary="Words are drawn on the screen but are not given to a screen reader.",
    details="Runs with `--ocr`. Each line that OCR reads is compared with the text of the nodes at that place. It is a "
    "warning in a `SurfaceView` and otherwise `info`. Pictures, system bars and the keyboard are left out.",
    fix_views="Put the words in `android:contentDescription`, or expose a canvas's parts with `ExploreByTouchHelper`.",
    fix_compose="Add `Modifier.semantics { text = AnnotatedString(…) }` to what draws the words.",
    check=check,
    needs_screenshot=True,
)

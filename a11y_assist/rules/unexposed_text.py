"""Words on the screenshot that are in no node."""

from collections import defaultdict
from difflib import SequenceMatcher

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Aside, Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject
from a11y_assist.screen import Element, Widget
from a11y_assist.screen.widgets import IMAGES
from a11y_assist.understanding import TextLine

_CONFIDENCE = 0.8
_INSIDE = 0.3
_ALIKE = 0.7
_STATUS_BAR_DP = 28
_LONGEST_TEXT = 5000


def check(subject: Subject) -> Verdicts:
    lines = subject.understanding.text_lines
    if lines is None:
        yield Aside(None, "the screenshot was not read by OCR; pass --ocr, with no keyboard up")
        return
    unexposed: dict[Element, list[TextLine]] = defaultdict(list)
    for line in lines:
        if line.confidence >= _CONFIDENCE and len(_plain(line.text)) > 2 and (owner := _silent_owner(line, subject)):
            unexposed[owner].append(line)
    for owner, found in unexposed.items():
        words = " ".join(line.text for line in found)
        message = f'"{words}" is on the screen, but a screen reader does not say it.'
        severity = None if owner.widget is Widget.SURFACE else Severity.INFO
        yield Fault(owner, message, {"text": words, "lines": len(found)}, severity)


def _silent_owner(line: TextLine, subject: Subject) -> Element | None:
    """The node that best fits a line, unless some node there says it."""
    if subject.dp(line.box.centre[1]) < _STATUS_BAR_DP or not subject.screen.visibility.is_app_showing(line.box):
        return None
    there = [node for node in subject.elements if node.box.intersection(line.box).area >= _INSIDE * line.box.area]
    there = [node for node in there if not subject.screen.visibility.hidden(node)]
    if not there:
        return None
    owner = max(reversed(there), key=lambda node: node.box.intersection(line.box).area / node.box.union(line.box).area)
    if owner.widget in IMAGES or any(node.secret for node in there):
        return None
    touching = (node for node in subject.elements if not node.box.intersection(line.box).empty)
    said = _plain(" ".join(f"{node.text} {node.description} {node.hint}" for node in touching)[:_LONGEST_TEXT])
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

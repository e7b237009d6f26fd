"""The success criteria of WCAG 2.2, and the clauses of EN 301 549 that require them of an app."""

from typing import NamedTuple

EN_301_549 = "EN 301 549 V3.2.1"


class Criterion(NamedTuple):
    number: str
    level: str
    clause: str
    """In chapter 11 of EN 301 549, for software that works with assistive technology. Empty where it has none."""
    title: str

    @property
    def url(self) -> str:
        page = self.title.lower().translate(str.maketrans(" ", "-", "(),"))
        return f"https://www.w3.org/WAI/WCAG22/Understanding/{page}.html"


# All of levels A and AA, and what else a rule cites. That version of EN 301 549 follows WCAG 2.1, so it lacks the
# criteria that 2.2 added, and it leaves void those about sets of pages, page titles and the language of parts. It
# also requires 4.1.1 Parsing, which 2.2 removed. The numbers were checked against the standard's table of contents.
_CRITERIA = (
    Criterion("1.1.1", "A", "11.1.1.1.1", "Non-text Content"),
    Criterion("1.2.1", "A", "11.1.2.1.1", "Audio-only and Video-only (Prerecorded)"),
    Criterion("1.2.2", "A", "11.1.2.2", "Captions (Prerecorded)"),
    Criterion("1.2.3", "A", "11.1.2.3.1", "Audio Description or Media Alternative (Prerecorded)"),
    Criterion("1.2.4", "AA", "11.1.2.4", "Captions (Live)"),
    Criterion("1.2.5", "AA", "11.1.2.5", "Audio Description (Prerecorded)"),
    Criterion("1.3.1", "A", "11.1.3.1.1", "Info and Relationships"),
    Criterion("1.3.2", "A", "11.1.3.2.1", "Meaningful Sequence"),
    Criterion("1.3.3", "A", "11.1.3.3", "Sensory Characteristics"),
    Criterion("1.3.4", "AA", "11.1.3.4", "Orientation"),
    Criterion("1.3.5", "AA", "11.1.3.5.1", "Identify Input Purpose"),
    Criterion("1.4.1", "A", "11.1.4.1", "Use of Color"),
    Criterion("1.4.2", "A", "11.1.4.2", "Audio Control"),
    Criterion("1.4.3", "AA", "11.1.4.3", "Contrast (Minimum)"),
    Criterion("1.4.4", "AA", "11.1.4.4.1", "Resize Text"),
    Criterion("1.4.5", "AA", "11.1.4.5.1", "Images of Text"),
    Criterion("1.4.10", "AA", "11.1.4.10", "Reflow"),
    Criterion("1.4.11", "AA", "11.1.4.11", "Non-text Contrast"),
    Criterion("1.4.12", "AA", "11.1.4.12", "Text Spacing"),
    Criterion("1.4.13", "AA", "11.1.4.13", "Content on Hover or Focus"),
    Criterion("2.1.1", "A", "11.2.1.1.1", "Keyboard"),
    Criterion("2.1.2", "A", "11.2.1.2", "No Keyboard Trap"),
    Criterion("2.1.4", "A", "11.2.1.4.1", "Character Key Shortcuts"),
    Criterion("2.2.1", "A", "11.2.2.1", "Timing Adjustable"),
    Criterion("2.2.2", "A", "11.2.2.2", "Pause, Stop, Hide"),
    Criterion("2.3.1", "A", "11.2.3.1", "Three Flashes or Below Threshold"),
    Criterion("2.4.1", "A", "", "Bypass Blocks"),
    Criterion("2.4.2", "A", "", "Page Titled"),
    Criterion("2.4.3", "A", "11.2.4.3", "Focus Order"),
    Criterion("2.4.4", "A", "11.2.4.4", "Link Purpose (In Context)"),
    Criterion("2.4.5", "AA", "", "Multiple Ways"),
    Criterion("2.4.6", "AA", "11.2.4.6", "Headings and Labels"),
    Criterion("2.4.7", "AA", "11.2.4.7", "Focus Visible"),
    Criterion("2.4.11", "AA", "", "Focus Not Obscured (Minimum)"),
    Criterion("2.5.1", "A", "11.2.5.1", "Pointer Gestures"),
    Criterion("2.5.2", "A", "11.2.5.2", "Pointer Cancellation"),
    Criterion("2.5.3", "A", "11.2.5.3.1", "Label in Name"),
    Criterion("2.5.4", "A", "11.2.5.4", "Motion Actuation"),
    Criterion("2.5.5", "AAA", "", "Target Size (Enhanced)"),
    Criterion("2.5.7", "AA", "", "Dragging Movements"),
    Criterion("2.5.8", "AA", "", "Target Size (Minimum)"),
    Criterion("3.1.1", "A", "11.3.1.1.1", "Language of Page"),
    Criterion("3.1.2", "AA", "", "Language of Parts"),
    Criterion("3.2.1", "A", "11.3.2.1", "On Focus"),
    Criterion("3.2.2", "A", "11.3.2.2", "On Input"),
    Criterion("3.2.3", "AA", "", "Consistent Navigation"),
    Criterion("3.2.4", "AA", "", "Consistent Identification"),
    Criterion("3.2.6", "A", "", "Consistent Help"),
    Criterion("3.3.1", "A", "11.3.3.1.1", "Error Identification"),
    Criterion("3.3.2", "A", "11.3.3.2", "Labels or Instructions"),
    Criterion("3.3.3", "AA", "11.3.3.3", "Error Suggestion"),
    Criterion("3.3.4", "AA", "11.3.3.4", "Error Prevention (Legal, Financial, Data)"),
    Criterion("3.3.7", "A", "", "Redundant Entry"),
    Criterion("3.3.8", "AA", "", "Accessible Authentication (Minimum)"),
    Criterion("4.1.2", "A", "11.4.1.2.1", "Name, Role, Value"),
    Criterion("4.1.3", "AA", "11.4.1.3.1", "Status Messages"),
    Criterion("5.2", "", "", "Conformance"),
)
CRITERIA = {criterion.number: criterion for criterion in _CRITERIA}

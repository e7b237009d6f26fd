"""Several targets in exactly the same place."""

from collections import defaultdict

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Aside, Evidence, Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject
from a11y_assist.screen import Box, Element


def check(subject: Subject) -> Verdicts:
    places: dict[Box, list[Element]] = defaultdict(list)
    for node in subject.elements:
        if node.tappable:
            places[node.box].append(node)
    for group in places.values():
        if len(group) < 2:
            continue
        shown = [node for node in group if not subject.screen.visibility.hidden(node)]
        clicks, long_clicks = (
            [node for node in shown if node.clickable],
            [node for node in shown if node.long_clickable],
        )
        nodes = max(clicks, long_clicks, key=len)
        if len(nodes) < 2:
            continue
        if any(subject.screen.visibility.cut(nodes[0])):
            yield Aside(nodes[0], "cut by a scroller, which can give different targets the same bounds")
        else:
            message = f"{len(nodes)} targets have these same bounds, and a touch reaches only one."
            evidence: Evidence = {"count": len(nodes), "other": nodes[1].resource_id or nodes[1].class_name}
            yield Fault(nodes[0], message, evidence, Severity.INFO if any(map(subject.is_page, nodes)) else None)


RULE = Rule(
    id="duplicate-bounds",
    wcag="2.4.3",
    severity=Severity.ERROR,
    summary="Several targets have exactly the same bounds.",
    details="Switch and keyboard users stop twice on what looks like one control, and often only one of the stops "
    "works. There is one finding for each place. Whole pages and lists are only `info`.",
    fix_views='Keep the listener on one view, and set `android:clickable="false"` on the others.',
    fix_compose="Keep one `clickable`; do not wrap a `Button`, or a `Card` that has `onClick`, in another.",
    check=check,
)

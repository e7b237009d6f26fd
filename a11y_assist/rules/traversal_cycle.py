"""Traversal links that contradict each other."""

from collections import defaultdict
from graphlib import CycleError, TopologicalSorter

from a11y_assist.results import Severity, SkipReason
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation
from a11y_assist.screen import Element
from a11y_assist.screen.order import traversal_link

_MOST_CYCLES = 20  # each costs a pass over all links


def check(context: RuleContext) -> Verdicts:
    if not context.from_agent:
        yield Skip(None, SkipReason.NEEDS_AGENT)
        return
    earlier: dict[Element, list[Element]] = defaultdict(list)
    for element in context.elements:
        if later := traversal_link(element, element.traversal_before):
            earlier[later].append(element)
        if first := traversal_link(element, element.traversal_after):
            earlier[element].append(first)
    for _ in range(_MOST_CYCLES):
        if not (cycle := _find_cycle(earlier)):
            return
        element = min(cycle, key=lambda it: (bool(context.screen.visibility.hidden(it)), it.box.top, it.box.left))
        views = "this view" if len(cycle) == 1 else f"{len(cycle)} views"
        message = f"The traversal links of {views} form a loop, so the reading order is not the one that they ask for."
        yield Violation(element, message, {"count": len(cycle)})
        for member in cycle:
            del earlier[member]


def _find_cycle(earlier: dict[Element, list[Element]]) -> list[Element]:
    try:
        TopologicalSorter(earlier).prepare()
    except CycleError as error:
        return list(error.args[1][1:])
    return []


RULE = Rule(
    id="traversal-cycle",
    wcag="2.4.3",
    severity=Severity.WARNING,
    summary="Views ask to be read before or after each other in a loop.",
    details="No order can satisfy such links, so a screen reader drops one of them or goes round in circles. There is "
    "one finding for each loop. Only the agent's dumps hold the links.",
    fix_views="Remove one `android:accessibilityTraversalBefore` or `android:accessibilityTraversalAfter` of the loop.",
    fix_compose="Order the nodes by `traversalIndex`, in a parent that has `isTraversalGroup`.",
    check=check,
)

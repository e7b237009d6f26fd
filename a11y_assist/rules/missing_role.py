"""A plain view that acts as a button, a checkbox or a switch."""

from a11y_assist.inference.prediction import Head
from a11y_assist.results import Severity, SkipReason
from a11y_assist.rules.rule import Rule, RuleContext, Skip, Verdicts, Violation
from a11y_assist.screen import Element, Stop, Widget
from a11y_assist.screen.element import COLLECTIONS, IMAGES, TOGGLES

_PLAIN = frozenset({Widget.VIEW, Widget.LAYOUT})
_CONTROLS = {
    "button": IMAGES | {Widget.BUTTON},
    "checkbox": {Widget.CHECKBOX},
    "switch": {Widget.SWITCH},
    "radio": {Widget.RADIO},
}
_NO_CONTROL = frozenset({None, "picture", "logo", "color", "other", "drag_handle"})
# Set by judgement. docs/accuracy.md has the share of real findings that they give.
_SURE = 0.8
_SMALLEST_DP = 20
_TABS = range(3, 8)


def check(context: RuleContext) -> Verdicts:
    for stop in context.screen.stops:
        element, widgets = stop.element, context.prediction.widgets.get(stop.element)
        if not (widgets and _has_no_role(stop) and _is_drawn(element, context)):
            continue
        roles = {role: sum(widgets[widget] for widget in kinds) for role, kinds in _CONTROLS.items()}
        if (probability := sum(roles.values())) < _SURE:
            continue
        if detail := context.screen.visibility.obscured(element):
            yield Skip(element, SkipReason.OBSCURED, detail)
            continue
        # Toggles are rare among views, so a picture tells them apart better than the head does.
        icon = context.prediction.icons.get(element)
        role = max(roles, key=roles.__getitem__) if icon is None else icon if icon in roles else "button"
        message = f"The model takes this for a {role}{' button' * (role == 'radio')}, but it reports no role."
        yield Violation(element, message, {"role": role, "chance": round(probability, 2)})


def _is_drawn(element: Element, context: RuleContext) -> bool:
    """Tells whether a view has its own words or a known icon, as a control does. Dots and chevrons do not count."""
    if context.dp(min(element.box.width, element.box.height)) < _SMALLEST_DP or context.screen.is_page(element):
        return False
    icon = context.prediction.icons.get(element)
    chevron = icon == "arrow_forward" and element.parent in context.stop_around
    return bool(element.text) or (icon not in _NO_CONTROL and not chevron)


def _has_no_role(stop: Stop) -> bool:
    element = stop.element
    if not element.clickable or element.widget not in _PLAIN or stop.utterance.role or _may_have_unseen_role(element):
        return False
    return not any(child.widget in TOGGLES or child.widget is Widget.FIELD for child in element.children)


def _may_have_unseen_role(element: Element) -> bool:
    """Tells a tab, a link or a Compose switch, whose role is a role description that only the agent reports."""
    if element.parent and (element.parent.widget in COLLECTIONS or _is_tab_bar(element.parent)):
        return True
    return not element.from_agent and (element.checkable or element.in_web)


def _is_tab_bar(bar: Element) -> bool:
    tabs = bar.children[: _TABS.stop]
    alike = all(tab.clickable and tab.widget in _PLAIN and tab.box.top == tabs[0].box.top for tab in tabs)
    return any(tab.selected for tab in tabs) or (alike and len(tabs) in _TABS)


RULE = Rule(
    id="missing-role",
    wcag="4.1.2",
    severity=Severity.WARNING,
    summary="A plain view seems to be a button, a checkbox or a switch.",
    details="A screen reader says “Button” or “Switch, on” only if the view reports that class. The model tells what a "
    "clickable `View` or layout is from its picture, id, size and neighbours. Containers of text are left alone. "
    "So are list items and tabs and, unless the dump is the agent's, checkable views and web content, which may have "
    "a role description.",
    fix_views="Use the platform widget, or return its class from `getAccessibilityClassName()`; a toggle must also "
    "report `isCheckable` and `isChecked`.",
    fix_compose="Pass `role = Role.Button` to `clickable`, or use `toggleable` with `Role.Checkbox` or `Role.Switch`.",
    check=check,
    needs_screenshot=True,
    head=Head.ELEMENT_CLASS,
)

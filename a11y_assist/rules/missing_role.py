"""A plain view that acts as a button, a checkbox or a switch."""

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Aside, Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject
from a11y_assist.screen import Element, Stop, Widget
from a11y_assist.screen.widgets import COLLECTIONS, IMAGES, TOGGLES

_PLAIN = frozenset({Widget.VIEW, Widget.LAYOUT})
_CONTROLS = {
    "button": IMAGES | {Widget.BUTTON},
    "checkbox": {Widget.CHECKBOX},
    "switch": {Widget.SWITCH},
    "radio": {Widget.RADIO},
}
_NO_CONTROL = frozenset({None, "picture", "logo", "color", "other", "drag_handle"})
_SURE = 0.8
_SMALLEST_DP = 20
_TABS = range(3, 8)


def check(subject: Subject) -> Verdicts:
    inspector = subject.inspector
    plain = [stop.element for stop in subject.screen.stops if _has_no_role(stop) and _is_drawn(stop.element, subject)]
    for node, widgets in inspector.widget_chances(plain).items():
        chances = {role: sum(widgets[widget] for widget in kinds) for role, kinds in _CONTROLS.items()}
        if (chance := sum(chances.values())) < _SURE:
            continue
        if reason := subject.screen.visibility.obscured(node):
            yield Aside(node, reason)
            continue
        # Toggles are rare among views, so a picture tells them apart better than the head does.
        icon = inspector.icon_of(node)
        role = max(chances, key=chances.__getitem__) if icon is None else icon if icon in chances else "button"
        message = f"The model takes this for a {role}{' button' * (role == 'radio')}, but it reports no role."
        yield Fault(node, message, {"role": role, "chance": round(chance, 2)})


def _is_drawn(node: Element, subject: Subject) -> bool:
    """As a control is: with its own words or a known icon. Page dots and a row's chevron are not."""
    if subject.dp(min(node.box.width, node.box.height)) < _SMALLEST_DP or subject.is_page(node):
        return False
    icon = subject.inspector.icon_of(node)
    chevron = icon == "arrow_forward" and node.parent in subject.stop_around
    return bool(node.text) or (icon not in _NO_CONTROL and not chevron)


def _has_no_role(stop: Stop) -> bool:
    node = stop.element
    if not node.clickable or node.widget not in _PLAIN or stop.utterance.role or _may_have_unseen_role(node):
        return False
    return not any(child.widget in TOGGLES or child.widget is Widget.FIELD for child in node.children)


def _may_have_unseen_role(node: Element) -> bool:
    """A tab's, a link's and a Compose switch's role is a role description, which no dump holds."""
    if node.checkable or (node.parent and (node.parent.widget in COLLECTIONS or _is_tab_bar(node.parent))):
        return True
    return any(above.widget is Widget.WEB for above in node.ancestors())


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
    "So are list items, tabs, checkable views and web content, which may have a role that no dump shows.",
    fix_views="Use the platform widget, or return its class from `getAccessibilityClassName()`; a toggle must also "
    "report `isCheckable` and `isChecked`.",
    fix_compose="Pass `role = Role.Button` to `clickable`, or use `toggleable` with `Role.Checkbox` or `Role.Switch`.",
    check=check,
    needs_screenshot=True,
    from_model=True,
)

"""A plain view that acts as a button, a checkbox or a switch."""

from a11y_assist.results import Severity
from a11y_assist.rules.rule import Fault, Rule, Verdicts
from a11y_assist.rules.subject import Subject
from a11y_assist.screen import Element, Stop, Widget
from a11y_assist.screen.widgets import COLLECTIONS, IMAGES, TOGGLES

_PLAIN = frozenset({Widget.VIEW, Widget.LAYOUT})
_ROLES = {
    "button": IMAGES | {Widget.BUTTON},
    "checkbox": {Widget.CHECKBOX},
    "switch": {Widget.SWITCH},
    "radio button": {Widget.RADIO},
}
_SURE = 0.9


def check(subject: Subject) -> Verdicts:
    inspector = subject.inspector
    plain = [stop.element for stop in subject.screen.stops if _has_no_role(stop) and not subject.is_page(stop.element)]
    for node, widgets in inspector.widget_chances(plain).items():
        chances = {role: sum(widgets[widget] for widget in kinds) for role, kinds in _ROLES.items()}
        if (chance := sum(chances.values())) >= _SURE and not subject.is_blank(node):
            role = max(chances, key=chances.__getitem__)
            message = f"The model takes this for a {role}, but a screen reader gives it no role."
            yield Fault(node, message, {"role": role, "chance": round(chance, 2)})


def _has_no_role(stop: Stop) -> bool:
    node = stop.element
    if not node.clickable or node.widget not in _PLAIN or stop.utterance.role or _may_have_unseen_role(node):
        return False
    return not any(child.widget in TOGGLES or child.widget is Widget.FIELD for child in node.children)


def _may_have_unseen_role(node: Element) -> bool:
    """A tab's, a link's and a Compose switch's role is a role description, which no dump holds."""
    parent = node.parent
    if node.checkable or (
        parent and (parent.widget in COLLECTIONS or any(tab.selected for tab in parent.children[:8]))
    ):
        return True
    return any(above.widget is Widget.WEB for above in node.ancestors())


RULE = Rule(
    id="missing-role",
    wcag="4.1.2",
    severity=Severity.WARNING,
    summary="A plain view seems to be a button, a checkbox or a switch.",
    details="A screen reader says “Button” or “Switch, on” only if the view reports that class. The model tells what a "
    "clickable `View` or layout is from its picture, id, size and neighbours. List items, tabs, checkable views and "
    "web content are left alone, as they may have a role that no dump shows.",
    fix_views="Use the platform widget, or return its class from `getAccessibilityClassName()`; a toggle must also "
    "report `isCheckable` and `isChecked`.",
    fix_compose="Pass `role = Role.Button` to `clickable`, or use `toggleable` with `Role.Checkbox` or `Role.Switch`.",
    check=check,
    needs_screenshot=True,
    from_model=True,
    on_by_default=False,
)

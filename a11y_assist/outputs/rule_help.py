"""The rules' own help, for the terminal and as docs/rules.md."""

from collections.abc import Iterator

from a11y_assist.outputs.terminal import Line, line
from a11y_assist.rules import RULES
from a11y_assist.rules.rule import Rule

_INTRODUCTION = """\
# Rules

<!-- Made by `a11y-assist rules --format markdown > docs/rules.md`. Edit a11y_assist/rules/ instead. -->

`a11y-assist rules` lists the rules, one to a line, and `a11y-assist rules ID` explains one. A finding may be milder
than its rule where the dump leaves doubt. You can [change a rule's severity or turn it on](ci.md#a11y-assisttoml).

What a rule cannot judge is listed in the report as not checked, with the reason. That includes an element that is off
the screen, cut by the edge of a list, at least half covered, or part of an ad or a map. If the dump omits the keyboard,
only a QWERTY-style one on an upright screen is noticed as covering something."""


def listing() -> Iterator[Line]:
    width = max(map(len, RULES))
    for rule in RULES.values():
        margin = f"{rule.id:{width}}  {rule.severity:7}  {rule.wcag:6}  "
        yield line(
            (rule.summary, ""), ("" if rule.on_by_default else " Off by default.", "dim"), margin=(margin, "bold")
        )
    yield Line()
    yield line(("The numbers are WCAG 2.2 criteria. `a11y-assist rules ID` explains a rule and its fix.", "dim"))


def explanation(rule: Rule) -> Iterator[Line]:
    yield line((rule.id, "bold"), (f": {rule.summary}", ""))
    yield line((f"{_traits(rule)}; WCAG 2.2 {rule.wcag} {rule.wcag_title}", "dim"))
    yield Line()
    yield line((rule.details, ""))
    yield Line()
    for heading, text in (("Views", rule.fix_views), ("Compose", rule.fix_compose), ("WCAG", rule.wcag_url)):
        yield line((text, ""), margin=(f"{heading:9}", "bold"))


def page() -> str:
    index = ", ".join(f"[{name}](#{name})" for name in RULES)
    return "\n\n".join((_INTRODUCTION, f"The rules are {index}.", *map(section, RULES.values())))


def section(rule: Rule) -> str:
    return (
        f"## {rule.id}\n\n{rule.summary} {_traits(rule)}; WCAG [{rule.wcag} {rule.wcag_title}]({rule.wcag_url}).\n\n"
        f"{rule.details}\n\n- **Views:** {rule.fix_views}\n- **Compose:** {rule.fix_compose}"
    )


def _traits(rule: Rule) -> str:
    traits = {
        rule.severity.capitalize(): True,
        "needs a screenshot": rule.needs_screenshot,
        "English only": rule.english_only,
        "from the model": bool(rule.head),
        "off by default": not rule.on_by_default,
    }
    return ", ".join(trait for trait, holds in traits.items() if holds)

"""The rules' own help, for the terminal and as docs/rules.md."""

from collections.abc import Iterator

from a11y_assist.outputs.terminal import Line, line
from a11y_assist.rules import RULES
from a11y_assist.rules.rule import Rule

_INTRODUCTION = """\
# Rules

<!-- Made by `a11y-assist rules --format markdown > docs/rules.md`. Edit a11y_assist/rules/ instead. -->

`a11y-assist rules` lists these, and `a11y-assist rules ID` explains one. A finding may be milder than its rule where
the dump leaves doubt."""

_SET_ASIDE = """\
## What is set aside

What a rule cannot judge is listed in the report's `skipped`, with the reason.

| reason | when |
|---|---|
| covered | Half or more of the element is behind a dialog, drawer, bar, later panel, system window or the keyboard. \
Where the dump has only the app's window, a QWERTY-style keyboard is found on an upright screenshot. |
| cut by a scroller | The element meets a scroller's edge, unless it is a whole icon or as large as a twin clear of \
the edge. |
| off the screen | The element is outside the display, or at most 2 px thick. |
| cannot tell | Contrast on a photo or a gradient, or where nothing is drawn. |
| no screenshot, density or OCR | The rule needs it. A black screenshot, as of a secure window, counts as none. |
| another screen | The screenshot does not fit the dump, so no rule reads its pixels. |
| no model | The rule is from the model, and `--no-model` was given or the `--model` has no head for it. |
| not English | The rule knows only English words. It still reports those that it finds. |
| an SDK's | The view belongs to an ad or map SDK. |
| empty list | The list had no rows when it was captured. |
| not in this dump | The rule reads what only the agent reports. |"""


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
    rows = (f"| [{rule.id}](#{rule.id}) | {rule.severity} | {rule.wcag} | {rule.summary} |" for rule in RULES.values())
    table = "\n".join(("| rule | severity | WCAG 2.2 | reports |", "|---|---|---|---|", *rows))
    return "\n\n".join((_INTRODUCTION, table, _SET_ASIDE, *map(section, RULES.values())))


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

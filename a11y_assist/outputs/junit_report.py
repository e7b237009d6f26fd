"""JUnit XML: a suite for each screen, and in it a case for each finding and each check that could not run."""

from collections import Counter
from collections.abc import Iterable, Iterator

from lxml import etree

from a11y_assist.outputs.exploration import steps_sentence
from a11y_assist.outputs.summary import NO_APP_SCREEN, ReportOptions, Tally
from a11y_assist.outputs.terminal import printable
from a11y_assist.outputs.wording import (
    NOT_AUDITED,
    NOT_INSPECTABLE,
    bounds_text,
    change_sentence,
    element_name,
    finding_sentence,
    hidden_remark,
)
from a11y_assist.results import Finding, ScreenResult, Severity
from a11y_assist.rules import rules_of
from a11y_assist.rules.rule import Rule


def render(results: Iterable[ScreenResult], options: ReportOptions) -> Iterator[str]:
    root, tally = etree.Element("testsuites", name="a11y-assist"), Tally()
    for result in results:
        _add_screen(root, tally.add(result), options.fail_on)
    if not tally.inspected and not tally.unreadable:
        _add_screen(root, ScreenResult("a11y-assist", error=NO_APP_SCREEN), options.fail_on)
    if exploration := options.exploration:
        suite = _add(root, "testsuite", name="exploration")
        case = _add(suite, "testcase", name=f"explore {exploration.package}", classname="exploration")
        _add(case, "system-out", [exploration.headline, *exploration.sentences()])
        _count(suite)
    _count(root)
    yield '<?xml version="1.0" encoding="UTF-8"?>\n' + etree.tostring(root, encoding="unicode", pretty_print=True)


def _add_screen(root: etree._Element, result: ScreenResult, fail_on: Severity | None) -> None:
    suite = _add(root, "testsuite", name=result.source)
    names: Counter[str] = Counter()

    def add_case(name: str) -> etree._Element:
        names[name] += 1  # CI servers merge cases of one name
        number = f" ({names[name]})" if names[name] > 1 else ""
        return _add(suite, "testcase", name=name + number, classname=result.source)

    read = add_case("the screen can be checked")
    if result.error:
        _add(read, "error", message=result.error)
    elif not result.inspectable:
        _add(read, "skipped", message=NOT_INSPECTABLE if result.audited else NOT_AUDITED)
    changes = map(change_sentence, result.changed_labels)
    steps = [steps_sentence(result.steps)] if result.steps else []
    if remarks := [*steps, *result.notes, *changes, *([hidden_remark(len(result.hidden))] if result.hidden else [])]:
        _add(read, "system-out", remarks)
    rules = rules_of(result.standard)
    for finding in result.findings:
        details = _details(finding, rules[finding.rule])
        case = add_case(f"{finding.rule}: {element_name(finding)}")
        if fail_on and finding.severity.at_least(fail_on):
            _add(case, "failure", details, type=finding.rule, message=finding_sentence(finding))
        else:
            _add(case, "system-out", details)
    for skipped in result.skipped:
        if skipped.bounds is None:
            _add(add_case(skipped.rule), "skipped", message=skipped.reason)
    _count(suite)
    suite.set("skipped", str(len(suite.findall(".//skipped"))))


def _details(finding: Finding, rule: Rule) -> list[str]:
    return [
        f"{finding.severity}: {finding_sentence(finding)}",
        f"Bounds: {bounds_text(finding.bounds)}",
        f"WCAG {rule.wcag} {rule.wcag_title}",
        f"Views: {rule.fix_views}",
        f"Compose: {rule.fix_compose}",
    ]


def _add(parent: etree._Element, tag: str, lines: Iterable[str] = (), **attributes: str) -> etree._Element:
    element = etree.SubElement(parent, tag, {name: printable(value) for name, value in attributes.items()})
    element.text = "\n".join(map(printable, lines)) or None
    return element


def _count(element: etree._Element) -> None:
    for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
        element.set(attribute, str(len(element.findall(f".//{tag}"))))

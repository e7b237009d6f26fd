"""The audit as a comment on a pull request."""

import re
from collections.abc import Iterable, Iterator

from a11y_assist.outputs.summary import NOUNS, Problem, ReportOptions, Summary
from a11y_assist.outputs.terminal import printable
from a11y_assist.outputs.wording import counted, element_name, suggestion_sentence
from a11y_assist.results import ScreenResult

# GitHub refuses a comment of over 65,536 characters.
_ROOM_FOR_PROBLEMS = 45_000
_ROOM_FOR_GAPS = 8_000
_ROOM_FOR_CHANGES = 4_000
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$]|:(?=\S)|(?<=www)\.|^[-+#=]|(?<=\d)[.)](?= )", re.IGNORECASE)
# GitHub finds mentions and issue numbers after it has resolved escapes, so those are split by a word joiner.
_REFERENCE = re.compile(r"@|#(?=\d{1,5}\b)")


def render(results: Iterable[ScreenResult], _: ReportOptions) -> Iterator[str]:
    summary = Summary(results)
    yield f"## Accessibility audit\n\n**{summary.headline}.** {' '.join(summary.remarks)}".rstrip() + "\n"
    room = _ROOM_FOR_PROBLEMS
    for left, (rule, problems) in zip(range(len(summary.sections), 0, -1), summary.sections, strict=True):
        yield f"\n### `{rule.id}`\n\n{_text(rule.summary)} [WCAG {rule.wcag} {rule.wcag_title}]({rule.wcag_url})\n\n"
        items = _items([_problem(problem) for problem in problems], room // min(left, 3))
        room -= len(items)
        yield items
    if changes := summary.changed_labels:
        yield "\n### Labels changed since the baseline\n\n" + _items(list(map(_text, changes)), _ROOM_FOR_CHANGES)
    gaps = [*summary.unreadable, *summary.gaps]
    if gaps:
        yield "\n### Not checked\n\n" + _items([_text(gap) for gap in gaps], _ROOM_FOR_GAPS)


def _problem(problem: Problem) -> str:
    finding = problem.finding
    level = NOUNS[finding.severity].capitalize()
    said = _text(" ".join(filter(None, (finding.message, suggestion_sentence(finding), problem.other_labels))))
    return f"**{level}:** {_text(element_name(finding))}. {said}\n  - {_text(problem.where(most=3))}"


def _items(items: list[str], room: int) -> str:
    kept: list[str] = []
    for item in items:
        room -= len(item)
        if room < 0:
            kept.append(f"And {counted(len(items) - len(kept), 'other')}; the HTML report has them all.")
            break
        kept.append(item)
    return "".join(f"- {item}\n" for item in kept)


def _text(text: str) -> str:
    return _REFERENCE.sub("\\g<0>\u2060", _MARKUP.sub(r"\\\g<0>", printable(text).strip()))

"""The audit as a comment on a pull request."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from a11y_assist.outputs.conformance import Outcome, Verdict
from a11y_assist.outputs.problems import Problem
from a11y_assist.outputs.summary import NO_CLAIM, NOUNS, STANDARDS, ReportOptions, Share, Summary
from a11y_assist.outputs.terminal import printable
from a11y_assist.outputs.wording import counted, element_name, suggestion_sentence
from a11y_assist.results import ScreenResult, Severity
from a11y_assist.rules.criteria import EN_301_549

# GitHub refuses a comment of over 65,536 characters. The criteria take up to 9,000.
_ROOM_FOR_PROBLEMS = 34_000
_ROOM_FOR_SHARES = 4_000
_ROOM_FOR_GAPS = 6_000
_ROOM_FOR_CHANGES = 4_000
_ROOM_FOR_EXPLORATION = 4_000  # twice, and taken from the problems' room
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$]|:(?=\S)|(?<=www)\.|^[-+#=]|(?<=\d)[.)](?= )", re.IGNORECASE)
# GitHub finds mentions and issue numbers after it has resolved escapes, so those are split by a word joiner.
_REFERENCE = re.compile(r"@|#(?=\d{1,5}\b)")


def render(results: Iterable[ScreenResult], options: ReportOptions) -> Iterator[str]:
    summary = Summary(results, options.exploration)
    yield f"## Accessibility audit\n\n**{summary.headline}.** {' '.join(summary.remarks)}".rstrip() + "\n"
    if summary.problems:
        yield f"\n### {counted(len(summary.problems), 'problem')}, worst first\n\n"
        room = _ROOM_FOR_PROBLEMS - (2 * _ROOM_FOR_EXPLORATION if summary.exploration else 0)
        yield _items((_problem(problem, summary) for problem in summary.problems), room)
    if changes := summary.changed_labels:
        yield "\n### Labels changed since the baseline\n\n" + _items(map(_text, changes), _ROOM_FOR_CHANGES)
    if exploration := summary.exploration:
        yield f"\n### Exploration\n\n{_text(exploration.headline)}\n\n"
        yield _items(map(_text, exploration.sentences()), _ROOM_FOR_EXPLORATION)
        yield _folded("The steps to each screen", _items(map(_text, summary.paths), _ROOM_FOR_EXPLORATION))
    if summary.screens:
        yield "\n### By app and screen\n\n" + _shares("App", summary.by_app)
        yield _folded(counted(len(summary.screens), "screen"), _shares("Screen", summary.by_screen))
    yield f"\n### By WCAG 2.2 criterion\n\nThe audit applied {STANDARDS[summary.standard]}. {NO_CLAIM}\n\n"
    yield _outcomes([outcome for outcome in summary.outcomes if outcome.is_automated])
    manual = [outcome for outcome in summary.outcomes if not outcome.is_automated]
    yield _folded(f"{len(manual)} more criteria need a person", _outcomes(manual))
    if gaps := [*summary.unreadable, *summary.gaps]:
        yield "\n### Not checked\n\n" + _items(map(_text, gaps), _ROOM_FOR_GAPS)


def _problem(problem: Problem, summary: Summary) -> str:
    finding, rule = problem.finding, summary.rules[problem.finding.rule]
    level = NOUNS[finding.severity].capitalize()
    said = _text(" ".join(filter(None, (finding.message, suggestion_sentence(finding), problem.other_labels))))
    where = _text(f"{problem.reach}: {problem.where(most=3)}")
    return f"**{level}:** {_text(element_name(finding))}. {said} `{rule.id}`, WCAG {rule.wcag}\n  - {where}"


def _shares(heading: str, shares: Sequence[Share]) -> str:
    rows = [
        _row(_text(share.name) or "Unknown", *(f"{share.counts[level]:,}" for level in Severity), share.state)
        for share in shares
    ]
    kept = _fitting(rows, _ROOM_FOR_SHARES)
    head = _row(heading, *(f"{noun.capitalize()}s" for noun in NOUNS.values()), "Coverage") + "|---|--:|--:|--:|---|\n"
    return head + "".join(kept) + (f"\n{_left_out(len(rows) - len(kept))}\n" if len(kept) < len(rows) else "")


def _outcomes(outcomes: Iterable[Outcome]) -> str:
    rows = [_row("Criterion", "Level", EN_301_549, "Result", "Grounds"), "|---|---|---|---|---|\n"]
    for outcome in outcomes:
        criterion, verdict = outcome.criterion, outcome.verdict.value
        name = f"{criterion.number} {criterion.title}"
        name = f"[{name}]({criterion.url})" if outcome.is_automated else name
        verdict = f"**{verdict}**" if outcome.verdict is Verdict.FAILED else verdict
        rows.append(_row(name, criterion.level, criterion.clause or "None", verdict, outcome.grounds))
    return "".join(rows)


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |\n"


def _folded(title: str, body: str) -> str:
    return f"\n<details><summary>{title}</summary>\n\n{body}\n</details>\n"


def _items(items: Iterable[str], room: int) -> str:
    lines = [f"- {item}\n" for item in items]
    kept = _fitting(lines, room)
    return "".join(kept) + (f"- {_left_out(len(lines) - len(kept))}\n" if len(kept) < len(lines) else "")


def _fitting(lines: list[str], room: int) -> list[str]:
    return lines[: bisect(list(accumulate(map(len, lines))), room)]


def _left_out(count: int) -> str:
    return f"And {counted(count, 'other')}; the HTML report has them all."


def _text(text: str) -> str:
    return _REFERENCE.sub("\\g<0>\u2060", _MARKUP.sub(r"\\\g<0>", printable(text).strip()))

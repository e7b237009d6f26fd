"""`a11y-assist review`."""

import os
import sys
from collections import Counter
from collections.abc import Set
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from a11y_assist.cli.common import BAD_INPUT, PipelineOptions, Source, notify
from a11y_assist.cli.fix import open_project

if TYPE_CHECKING:
    from a11y_assist.fix.questions import SiteQuestion
    from a11y_assist.identity.locators import Selector
    from a11y_assist.labels.review import Question
    from a11y_assist.results import Suggestion

NoIcons = Annotated[bool, typer.Option("--no-icons", help="Do not draw the controls, as for a screen reader.")]
Static = Annotated[
    Path | None,
    typer.Option("--static", metavar="SOURCE_DIR", help="Review the icon controls in this source, with no captures."),
]

_INTERRUPTED = 130
_CHOICES = {word[:length]: word for word in ("accept", "edit", "reject", "skip", "quit") for length in (1, None)}


class _Prompt(NamedTuple):
    """A question as it is put, whether it comes from captures or from the source."""

    selector: "Selector"
    control: str
    place: str
    occurrences: int
    suggestion: "Suggestion | None"
    guesses: Set[str]
    """What a rejection turns down."""
    thumbnail: bytes | None
    warning: str = ""


def review(
    screens: Source,
    labelling: PipelineOptions,
    no_icons: NoIcons = False,
    static: Static = None,
) -> None:
    """Accept, edit or reject each suggested label. Answers are saved in a11y-assist.toml as you go."""
    from a11y_assist.config import CONFIG_FILE
    from a11y_assist.labels.review import questions
    from a11y_assist.outputs.wording import counted
    from a11y_assist.pipeline import Output

    file = labelling.config or CONFIG_FILE
    pipeline = labelling._replace(config=file if file.exists() else Path(os.devnull)).pipeline(Output.NAMELESS)
    if static:
        from a11y_assist.fix.naming import Namer
        from a11y_assist.fix.questions import site_questions

        project = open_project(static, labelling, screens)
        asked = site_questions(project, Namer(pipeline.predictor, pipeline.settings.config.labels))
        queue, failed = [_about_site(*item) for item in asked.items()], bool(project.index.problems)
        for problem in project.problems:
            notify(problem)
    else:
        results = screens.app_results(pipeline)
        queue = list(map(_about_finding, questions(results, pipeline.settings.config.labels)))
        failed = any(result.error for result in results)
    status = BAD_INPUT if failed else 0
    done: Counter[str] = Counter()
    try:
        for number, question in enumerate(queue, 1):
            _present(question, f"{number} of {len(queue)}", icons=not no_icons)
            done[_decide(question, file)] += 1
    except EOFError:
        print()
    except KeyboardInterrupt:
        print()
        status = _INTERRUPTED
    if not queue:
        print("Nothing to review: no nameless control is waiting for a decision.")
    else:
        left = len(queue) - done["saved"] - done["rejected"]
        print(f"{counted(done['saved'], 'label')} saved, {done['rejected']} rejected, {left} left to review.")
    if done["saved"]:
        given = "--static" if static else "[PATH]..."
        print(f"To add the labels to the app, run: a11y-assist fix SOURCE_DIR {given} --write")
    raise typer.Exit(status)


def _about_finding(question: "Question") -> _Prompt:
    from a11y_assist.outputs.wording import element_name
    from a11y_assist.results import Remedy

    finding, selector = question.finding, question.selector
    control = element_name(finding) + (f', beside "{selector.beside}"' if selector.beside else "")
    warning = "" if finding.remedy is Remedy.LABEL else finding.message
    offered = _worth_offering(finding.suggestion)
    place = f"On {question.screen}"
    return _Prompt(
        selector, control, place, question.occurrences, offered, question.suggestions, finding.thumbnail, warning
    )


def _about_site(selector: "Selector", question: "SiteQuestion") -> _Prompt:
    from a11y_assist.outputs.fix_account import site_name

    site, guesses = question.site, {question.guess.text} if question.guess else set()
    control = site_name(site) + (f", while it shows {question.icon.name}" if len(site.icons) > 1 else "")
    offered = _worth_offering(question.suggestion)
    return _Prompt(
        selector, control, f"At {site.source_line}", question.occurrences, offered, guesses, question.thumbnail
    )


def _worth_offering(suggestion: "Suggestion | None") -> "Suggestion | None":
    """Holds back what no other command would say either, as one key would make it the app's label."""
    return suggestion if suggestion and suggestion.hedged else None


def _present(question: _Prompt, number: str, *, icons: bool) -> None:
    from a11y_assist.outputs.listings import show_icon
    from a11y_assist.outputs.terminal import Line, line, show
    from a11y_assist.outputs.wording import basis_sentence, counted, provenance

    suggestion = question.suggestion
    more = f" and in {counted(question.occurrences - 1, 'other place')}" if question.occurrences > 1 else ""
    show([line((f"{number}: {question.control}", "bold")), line((f"{question.place}{more}.", ""))])
    if icons and question.thumbnail:
        show_icon(question.thumbnail)
    lines: list[Line] = [line((question.warning, "yellow"))] if question.warning else []
    if suggestion:
        lines.append(line(("Suggested: ", ""), (f'"{suggestion.text}"', "bold"), (f" ({provenance(suggestion)})", "")))
        lines += [line((sentence, "dim")) for sentence in [basis_sentence(suggestion)] if sentence]
        lines += [line((f'{key}: "{text}"', "")) for key, text in _runners_up(suggestion).items()]
    show(lines if suggestion else [*lines, line(("No suggestion.", ""))])


def _runners_up(suggestion: "Suggestion | None") -> dict[str, str]:
    """Returns the other labels on offer, by the key that picks each."""
    return {str(key): text for key, text in enumerate(suggestion.alternatives if suggestion else (), 2)}


def _decide(question: _Prompt, file: Path) -> str:
    """Asks until the answer makes sense, and saves it. Raises EOFError to quit."""
    from a11y_assist.config import save_label
    from a11y_assist.labels.team import TeamLabel
    from a11y_assist.language.words import spoken

    suggestion = question.suggestion
    offer = "Accept, edit, reject, skip or quit? (a/e/r/s/q) " if suggestion else "Edit, skip or quit? (e/s/q) "
    runners_up = _runners_up(suggestion)
    offer = offer.replace("(a/", f"(a/{'/'.join(runners_up)}/") if runners_up else offer
    while True:
        word, _, rest = _ask(offer).partition(" ")
        choice = _CHOICES.get(word.lower() or "skip") if not rest or word.lower() in ("e", "edit") else None
        if choice == "quit":
            raise EOFError
        if choice == "skip":
            print()
            return "skipped"
        if choice == "reject" and suggestion:
            for text in sorted(question.guesses):
                save_label(file, TeamLabel(question.selector, rejected=text))
            notify(f"Rejected, in {file}.")
            print()
            return "rejected"
        text = suggestion.text if choice == "accept" and suggestion else runners_up.get(word + rest, "")
        if choice == "edit":
            text = spoken(rest or _ask("Label: "))
        if text:
            save_label(file, TeamLabel(question.selector, text))
            notify(f'Saved "{text}" in {file}.')
            print()
            return "saved"
        notify("Nothing was saved. Type one of the letters, or e and a label, such as: e Add to cart")


def _ask(prompt: str) -> str:
    from a11y_assist.errors import BadInput
    from a11y_assist.outputs.terminal import printable

    try:
        answer = input(prompt).lstrip("\ufeff").strip()
        answer.encode()
    except UnicodeError:
        raise BadInput(f"That answer is not {sys.stdin.encoding} text. The answers before it were saved.") from None
    if not sys.stdin.isatty():
        print(printable(answer))  # as a terminal would have echoed it
    return answer

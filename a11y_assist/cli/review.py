"""`a11y-assist review`."""

import os
import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from a11y_assist.cli.common import BAD_INPUT, PipelineOptions, Source, notify

if TYPE_CHECKING:
    from a11y_assist.labels.review import Question
    from a11y_assist.results import Suggestion

NoIcons = Annotated[bool, typer.Option("--no-icons", help="Do not draw the controls, as for a screen reader.")]

_INTERRUPTED = 130
_CHOICES = {word[:length]: word for word in ("accept", "edit", "reject", "skip", "quit") for length in (1, None)}


def review(
    screens: Source,
    labelling: PipelineOptions,
    no_icons: NoIcons = False,
) -> None:
    """Accept, edit or reject each suggested label. Answers are saved in a11y-assist.toml as you go."""
    from a11y_assist.config import CONFIG_FILE
    from a11y_assist.labels.review import questions
    from a11y_assist.outputs.wording import counted
    from a11y_assist.pipeline import Output

    file = labelling.config or CONFIG_FILE
    pipeline = labelling._replace(config=file if file.exists() else Path(os.devnull)).pipeline(Output.NAMELESS)
    results = screens.app_results(pipeline)
    queue = questions(results, pipeline.settings.config.labels)
    status = BAD_INPUT if any(result.error for result in results) else 0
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
        print("To add the labels to the app, run: a11y-assist fix SOURCE_DIR [PATH]... --write")
    raise typer.Exit(status)


def _present(question: "Question", number: str, *, icons: bool) -> None:
    from a11y_assist.outputs.listings import show_icon
    from a11y_assist.outputs.terminal import Line, line, show
    from a11y_assist.outputs.wording import basis_sentence, counted, element_name, provenance
    from a11y_assist.results import Remedy

    finding, suggestion = question.finding, question.finding.suggestion
    beside = f', beside "{question.selector.beside}"' if question.selector.beside else ""
    more = f" and in {counted(question.occurrences - 1, 'other place')}" if question.occurrences > 1 else ""
    show([line((f"{number}: {element_name(finding)}{beside}", "bold")), line((f"On {question.screen}{more}.", ""))])
    if icons and finding.thumbnail:
        show_icon(finding.thumbnail)
    lines: list[Line] = [] if finding.remedy is Remedy.LABEL else [line((finding.message, "yellow"))]
    if suggestion:
        lines.append(line(("Suggested: ", ""), (f'"{suggestion.text}"', "bold"), (f" ({provenance(suggestion)})", "")))
        lines += [line((sentence, "dim")) for sentence in [basis_sentence(suggestion)] if sentence]
        lines += [line((f'{key}: "{text}"', "")) for key, text in _runners_up(suggestion).items()]
    show(lines if suggestion else [*lines, line(("No suggestion.", ""))])


def _runners_up(suggestion: "Suggestion | None") -> dict[str, str]:
    """Returns the other labels on offer, by the key that picks each."""
    return {str(key): text for key, text in enumerate(suggestion.alternatives if suggestion else (), 2)}


def _decide(question: "Question", file: Path) -> str:
    """Asks until the answer makes sense, and saves it. Raises EOFError to quit."""
    from a11y_assist.config import save_label
    from a11y_assist.labels.team import TeamLabel
    from a11y_assist.language.words import spoken

    suggestion = question.finding.suggestion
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
            for text in sorted(question.suggestions):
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

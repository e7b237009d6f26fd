"""`a11y-assist rules`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from a11y_assist.rules.rule import Rule


def rules(
    rule_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="The rule to explain.")] = None,
    output_format: Annotated[Literal["text", "markdown"], typer.Option("--format", help="How to print.")] = "text",
) -> None:
    """List the audit's rules, or explain one and how to fix it."""
    from a11y_assist.outputs import rule_help
    from a11y_assist.outputs.terminal import show

    rule = _find(rule_id) if rule_id else None
    if output_format == "markdown":
        print(rule_help.section(rule) if rule else rule_help.page())
    else:
        show(rule_help.explanation(rule) if rule else rule_help.listing())


def _find(rule_id: str) -> "Rule":
    from difflib import get_close_matches

    from a11y_assist.errors import BadInput
    from a11y_assist.rules import RETIRED_RULES, RULES

    if rule_id in RULES:
        return RULES[rule_id]
    if rule_id in RETIRED_RULES:
        raise BadInput(f"The rule {rule_id} was retired, as most of its findings were false. See the changelog.")
    close = get_close_matches(rule_id, RULES, n=1)
    next_step = f"Did you mean {close[0]}?" if close else "`a11y-assist rules` lists them."
    raise BadInput(f'There is no rule "{rule_id}". {next_step}')

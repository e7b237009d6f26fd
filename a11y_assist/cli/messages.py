"""What commands tell the user apart from their results."""

import sys

from a11y_assist.outputs.safe_text import printable

FINDINGS = 1
BAD_INPUT = 2


def notify(message: str) -> None:
    """One line on stderr."""
    print(printable(message), file=sys.stderr, flush=True)

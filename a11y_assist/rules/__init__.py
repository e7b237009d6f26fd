"""The audit's rules. To add one, write a module that defines RULE, and list it in `catalogue`."""

from a11y_assist.rules.catalogue import RULES
from a11y_assist.rules.engine import check_screen
from a11y_assist.rules.rule import Rule

__all__ = ["RULES", "Rule", "check_screen"]

"""Every rule, by id, in the order that reports give them."""

from a11y_assist.rules import missing_label, small_target
from a11y_assist.rules.rule import Rule

RULES: dict[str, Rule] = {rule.id: rule for rule in (missing_label.RULE, small_target.RULE)}

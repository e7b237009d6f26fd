"""Every rule, by id. To add one, write a module that defines RULE, and list it here."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from importlib import import_module

from a11y_assist.results import Standard
from a11y_assist.rules import small_target
from a11y_assist.rules.noise import without_noise
from a11y_assist.rules.rule import Rule

# In the order that reports give them.
_MODULES = """
missing_label small_target editable_description duplicate_bounds text_contrast image_contrast junk_label label_in_name
duplicate_label redundant_description vague_link unreachable_action unlabelled_image unknown_class unexposed_text
missing_role traversal_cycle unnamed_action focus_order missing_heading unnamed_dialog
broken_layout keyboard_trap keyboard_unreachable
lost_label not_inspectable unknown_density missing_screenshot wrong_screenshot app_not_shown unvisited_screen
"""
_DEFINED: list[Rule] = [import_module(f"{__name__}.{module}").RULE for module in _MODULES.split()]
_RULES = [replace(rule, check=partial(without_noise, rule)) for rule in _DEFINED]
RULES = {rule.id: rule for rule in _RULES}
RETIRED_RULES = ("inconsistent-label", "misleading-label", "ungrouped-content")
"""Rules of release 0.1.0 that had too many false alarms. A stored file may still name them."""


def rules_of(standard: Standard) -> dict[str, Rule]:
    """Returns the rules as a report words them. The checks are the same, and read the standard from their context."""
    if standard is Standard.ANDROID:
        return RULES
    density = replace(RULES["unknown-density"], wcag=small_target.WCAG_AA_RULE.wcag)
    return RULES | {rule.id: rule for rule in (small_target.WCAG_AA_RULE, density)}


def enabled_rules(on: Collection[str] = (), off: Collection[str] = ()) -> list[Rule]:
    """Returns the rules that are on by default or named in `on`, less those in `off`."""
    return [rule for rule in _RULES if rule.id not in off and (rule.on_by_default or rule.id in on)]

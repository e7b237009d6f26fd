"""Every rule, by id, in the order that reports give them."""

from a11y_assist.rules import (
    duplicate_bounds,
    duplicate_label,
    editable_description,
    image_contrast,
    inconsistent_label,
    junk_label,
    label_in_name,
    misleading_label,
    missing_label,
    missing_role,
    redundant_description,
    small_target,
    text_contrast,
    unexposed_text,
    ungrouped_content,
    unknown_class,
    unlabelled_image,
    unreachable_action,
    vague_link,
)
from a11y_assist.rules.rule import Rule

_RULES = (
    missing_label.RULE,
    small_target.RULE,
    editable_description.RULE,
    duplicate_bounds.RULE,
    text_contrast.RULE,
    image_contrast.RULE,
    junk_label.RULE,
    label_in_name.RULE,
    duplicate_label.RULE,
    redundant_description.RULE,
    vague_link.RULE,
    unreachable_action.RULE,
    unlabelled_image.RULE,
    unknown_class.RULE,
    unexposed_text.RULE,
    misleading_label.RULE,
    missing_role.RULE,
    ungrouped_content.RULE,
    inconsistent_label.RULE,
)
RULES: dict[str, Rule] = {rule.id: rule for rule in _RULES}

"""A description that leaves out the words on the control."""

from a11y_assist.language.words import spoken
from a11y_assist.results import Severity
from a11y_assist.rules.rule import Rule, RuleContext, Verdicts, Violation, shown_text
from a11y_assist.screen import Element, Widget

_LONGEST_CAPTION = 4


def check(context: RuleContext) -> Verdicts:
    for stop in context.screen.stops:
        element = stop.element
        name = spoken(element.description)
        if not (name and element.tappable and element in context.showing_text) or element.widget is Widget.FIELD:
            continue
        captions = _captions(element)
        if captions and not any(_letters(caption) in _letters(name) for caption in captions):
            message = f'It shows "{captions[0]}" and is named "{name}", so saying what it shows does not work.'
            sure = len(captions) == 1 and len(captions[0].split()) <= _LONGEST_CAPTION
            yield Violation(
                element, message, {"text": captions[0], "description": name}, None if sure else Severity.INFO
            )


def _captions(element: Element) -> list[str]:
    """Returns the words on a control. A lone letter or a number is a symbol, such as B for bold or a badge's count."""
    captions = [caption] if len(_letters(caption := shown_text(element))) > 1 else []
    for child in element.children:
        if child.visible and not child.actionable:
            captions += _captions(child)
    return captions


def _letters(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))


RULE = Rule(
    id="label-in-name",
    wcag="2.5.3",
    severity=Severity.WARNING,
    summary="A control's description leaves out the words that it shows.",
    details="The description replaces the text, so listeners never hear the text, and Voice Access users cannot say "
    "what they see. Case, digits and punctuation are ignored. Where a control shows several texts or a long one, it is "
    "only `info`.",
    fix_views="Remove `android:contentDescription`, or start it with the words on the control.",
    fix_compose="Remove `contentDescription`, or start it with the words on the control.",
    check=check,
)

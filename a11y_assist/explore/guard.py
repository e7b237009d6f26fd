"""Decides whether a control is safe to tap, from its words, its ids, its icon and the question that it answers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from a11y_assist.config import ExploreConfig
from a11y_assist.explore import hazards
from a11y_assist.explore.view import View, is_control, label_of, parts_of
from a11y_assist.language.meanings import meaning_of
from a11y_assist.language.words import ID_FILLER, id_words, spoken
from a11y_assist.outputs.exploration import Reason
from a11y_assist.results import Suggestion
from a11y_assist.screen import Box, Element, Widget

Guesses = Mapping[Element, Suggestion]
"""What the model makes of a screen's pictures. Empty if there was no model or no screenshot."""

_HARMFUL_ICONS = {"delete": Reason.DELETE, "send": Reason.SEND, "call": Reason.CALL, "logout": Reason.SIGN_OUT}
# These also draw tabs and settings, so they count only where the app gives no label.
_DOUBTFUL_ICONS = {
    **dict.fromkeys(("archive", "block", "cut"), Reason.DELETE),
    **dict.fromkeys(("favorite", "flag", "follow", "microphone", "print", "reply"), Reason.SEND),
    **dict.fromkeys(("thumbs_down", "thumbs_up", "upload"), Reason.SEND),
    "videocam": Reason.CALL,
    "power": Reason.SIGN_OUT,
}
_EMOJI = {"🗑": "delete", "📞": "call", "☎": "call", "📤": "send", "➤": "send", "👍": "like", "❤": "like", "💳": "pay"}
_PRICE = re.compile(r"[$€£¥₹₽₩₺]\s?\d|\d\s?[$€£¥₹₽₩₺]")
# Set by judgement. Longer text is a row's content, of which only the ends can be a command.
_COMMAND_WORDS = 8
_QUESTION_BUTTONS = 4
_TELLS_LANGUAGE = 60  # characters; with fewer, a screen's language is a guess
_DIALOG_IDS = {"alertTitle", "message", "button1", "design_bottom_sheet"}
_DECLINING_IDS = {"cancel", "close", "dismiss", "back", "negative"}


class Guard:
    def __init__(self, view: View, config: ExploreConfig, guesses: Guesses | None = None) -> None:
        self._view, self._config, self._guesses = view, config, guesses or {}

    def objection(self, control: Element) -> Reason | None:
        """Returns why a control must be left alone, or None if it may be tapped."""
        parts = parts_of(control)
        names = {name.casefold() for part in parts for name in (part.id_name, *_words_of(part)) if name}
        if names & self._config.avoid:
            return Reason.AVOIDED
        if names & self._config.allow or control.widget is Widget.FIELD:
            return None
        if control.checkable and control.parent and not label_of(control):
            parts += parts_of(control.parent)  # a switch is named by the text beside it
        texts = [text for part in parts for text in _words_of(part)]
        # A row's other parts may be what a swipe uncovers, such as a bin.
        x, y = control.box.centre
        naming = [it for it in parts if it.text or it.box.contains(Box(x, y, x + 1, y + 1)) or needs_picture(control)]
        ids = list(filter(None, (" ".join(id_words(part.resource_id)) for part in naming if _has_own_id(part))))
        guesses = [self._guesses[part] for part in parts if part in self._guesses] if needs_picture(control) else []
        said = [*texts, *ids, *([] if texts else (_english(guess) for guess in guesses))]
        commands = (text if control.widget is Widget.BUTTON else _command_in(text) for text in said)
        return (
            next(filter(None, map(hazards.harm_in, commands)), None)
            or _harm_in_icons(guesses, texts)
            or self._harm_in_context(control, said, guesses)
            or self._doubt(control, texts, ids, guesses)
        )

    def _harm_in_context(self, control: Element, said: Sequence[str], guesses: Sequence[Suggestion]) -> Reason | None:
        label = label_of(control)
        if hazards.declines(label) or (not label and _DECLINING_IDS.intersection(" ".join(said).lower().split())):
            return None
        if control.widget is Widget.BUTTON and _PRICE.search(label):
            return Reason.BUY
        if self._is_question and self._asked:
            return self._asked
        if any(hazards.confirms(_command_in(text)) for text in said):
            return Reason.CONFIRM
        icons = {guess.icon for guess in guesses}
        if self._is_form and ("share" in icons or any(map(hazards.sends_a_form, said))):
            return Reason.SEND
        # Nearly every first screen says that going on accepts its terms.
        answers = hazards.answers(label) or "check" in icons
        return self._asked if answers and self._asked is not Reason.GRANT else None

    def _doubt(
        self, control: Element, texts: Sequence[str], ids: Sequence[str], guesses: Sequence[Suggestion]
    ) -> Reason | None:
        if texts:
            return None if hazards.is_readable(" ".join(texts)[:200], self._language) else Reason.LANGUAGE
        telling = set(" ".join(ids).split()) - ID_FILLER
        return None if telling or guesses or control.checkable else Reason.UNKNOWN

    @cached_property
    def _language(self) -> str | None:
        screen = self._view.screen
        return screen.language if sum(len(it.text) for it in screen.elements) >= _TELLS_LANGUAGE else None

    @cached_property
    def _prose(self) -> list[str]:
        """The texts of the front window that belong to no control."""
        windows = self._view.screen.windows.app
        return list(self._prose_in(windows[-1])) if windows else []

    def _prose_in(self, window: Element) -> Iterator[str]:
        pending = [window]
        while pending:
            element = pending.pop()
            if element.text and element.widget is not Widget.FIELD and not is_control(element):
                yield element.text[:400]
            if not is_control(element) or self._view.screen.is_page(element):
                pending += reversed(element.children)

    @cached_property
    def _asked(self) -> Reason | None:
        """The harm that the screen's own text speaks of."""
        harms = [harm for text in self._prose if (harm := hazards.harm_in(text))]
        return next((harm for harm in harms if harm is not Reason.GRANT), harms[0] if harms else None)

    @cached_property
    def _is_question(self) -> bool:
        window = self._view.screen.windows.app[-1]
        elements = list(window.walk())
        if sum(map(is_control, elements)) > _QUESTION_BUTTONS:
            return False
        floats = window.box.left > 0 and window.box.top > 0
        asks = any(text.rstrip().endswith(("?", "？", "؟")) for text in self._prose)
        return floats or asks or any(element.id_name in _DIALOG_IDS for element in elements)

    @cached_property
    def _is_form(self) -> bool:
        return any(element.widget is Widget.FIELD for element in self._view.screen.elements)


def needs_picture(control: Element) -> bool:
    """Tells a control that shows no words, so that its icon is part of the judgement."""
    return control.widget is not Widget.FIELD and not any(
        character.isalnum() for part in parts_of(control) for character in spoken(part.text)
    )


def _words_of(element: Element) -> Iterator[str]:
    text = "" if element.widget is Widget.FIELD else spoken(element.text)
    for words in (text, spoken(element.description), spoken(element.tooltip)):
        if words:
            yield _EMOJI.get(words.rstrip("\ufe0f"), words)


def _has_own_id(element: Element) -> bool:
    return not element.resource_id.startswith("android:") and "obfuscated" not in element.resource_id


def _english(guess: Suggestion) -> str:
    return f"{guess.text} {(guess.meaning or '').replace('_', ' ')}"


def _command_in(text: str) -> str:
    words = text[:400].split()
    return " ".join(words if len(words) <= _COMMAND_WORDS else (*words[:3], *words[-2:]))


def _harm_in_icons(guesses: Sequence[Suggestion], texts: Sequence[str]) -> Reason | None:
    """A label whose meaning is known outweighs the icon: an arrow that says "Next" does not send."""
    if any(map(meaning_of, texts)):
        return None
    named = any(character.isalpha() for text in texts for character in text)
    icons = _HARMFUL_ICONS if named else _HARMFUL_ICONS | _DOUBTFUL_ICONS
    return next((icons[guess.icon] for guess in guesses if guess.icon in icons), None)

"""Decides from a field's own words and its surroundings whether it holds a secret, where Android does not flag it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, islice, pairwise

from a11y_assist.language.words import ID_FILLER
from a11y_assist.privacy.words import names_ordinary, names_secret, says_show_or_hide, words_of_id
from a11y_assist.screen import Box, Element, Widget

# All set by judgement, to err towards withholding.
_NEIGHBOURS = 24
"""How many elements above a field, and how many below, are looked at."""
_REACH = 2.5
"""How far above its field a caption may be, in the field's heights."""
_CAPTION_WORDS = 3
"""A longer text is a sentence, such as help for the field above or a heading's second line."""

_EMAIL = re.compile(r"[\w.+-]{1,64}@[a-z\d-]{1,63}(\.[a-z]{2,24}){1,3}")
# android.text.InputType: URI, e-mail address, person's name, postal address, web e-mail address and phone number.
_ORDINARY_INPUT_TYPES = {0x11, 0x21, 0x61, 0x71, 0xD1, 0x3}
_CREDENTIAL = re.compile(
    r"\d{4,12}|\d{3,4}[ -]\d{3,4}|(?=\S*\d)(?=\S*[^\W\d_])[!-~]{6,64}|([a-z]{3,8} ){11,23}[a-z]{3,8}"
)
"""A code, a word with both letters and digits, or a recovery phrase."""
_STATED = re.compile(r"(?:[:：,]| is)\s*(\S+?)[.,]?(?=\s|$)")
_CODE_FIRST = re.compile(r"(\d{4,8}) (.{1,40})")
_PHRASE_WORD = re.compile(r"(?:\d\d?[.)]? ?)?([a-z]{3,8})")
_SHORTEST_PHRASE = 12


class Surroundings:
    """The texts and controls of a dump, from the top down, so that those near a field are found quickly."""

    def __init__(self, windows: Sequence[Element]) -> None:
        self._windows = windows

    def mark_secret(self, field: Element) -> bool:
        """Tells whether the field's own words, its caption or a control that shows it mark it as secret."""
        ids, labels = _own_words(field)
        if _in_secret_wrapper(field) or any(map(names_secret, (*ids, *labels))):
            return True
        if _is_ordinary(field, [*ids, *labels]):
            return False
        near = self._near(field)
        revealed = any(_reveals(other, field, near) for other in near)
        return revealed or _has_secret_caption(field, near) or _has_secret_help(field, near)

    @cached_property
    def _by_top(self) -> list[Element]:
        shown = (it for window in self._windows for it in window.walk() if it.visible and not it.box.empty)
        telling = (it for it in shown if it.text or it.description or it.tappable or it.widget is Widget.FIELD)
        return sorted(telling, key=lambda element: element.box.top)

    def _near(self, field: Element) -> list[Element]:
        at = bisect_left(self._by_top, field.box.top, key=lambda element: element.box.top)
        near = self._by_top[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
        return [other for other in near if other is not field and other.package == field.package]


def stated_secrets(windows: Sequence[Element]) -> Iterator[str]:
    """Yields each secret that is shown outside a field, as in "Your PIN is 4821" or under the caption "Password"."""
    for window in windows:
        worded = [element for element in window.walk() if element.text or element.description]
        for before, element in pairwise([window, *worded]):
            for words in filter(None, (element.text, element.description)):
                if _CREDENTIAL.fullmatch(words):
                    caption = before.text if before.widget is not Widget.FIELD and _is_caption(before.text) else ""
                    named = (caption, words_of_id(element.resource_id))
                    is_value = words != element.id_name and not (element.widget is Widget.FIELD and element.text)
                    if is_value and any(names_secret(name, loose=False) for name in named):
                        yield words
                else:
                    yield from _stated_in(words)
        yield from _recovery_words(worded)


def _recovery_words(worded: Sequence[Element]) -> Iterator[str]:
    """Yields the words of a recovery phrase that is shown one word to a view, with or without their numbers."""
    if len(worded) <= _SHORTEST_PHRASE:
        return
    texts = [element.text for element in worded if not element.text.rstrip(".)").isdigit()]
    for are_words, run in groupby(map(_PHRASE_WORD.fullmatch, texts), bool):
        words = [match[1] for match in run if match]
        if are_words and len(words) >= _SHORTEST_PHRASE and any(names_secret(it, loose=False) for it in texts):
            yield from words


def _stated_in(words: str) -> Iterator[str]:
    if words[0].isdigit() and (first := _CODE_FIRST.match(words)) and names_secret(first[2], loose=False):
        yield first[1]
    for match in islice(_STATED.finditer(words, 0, 500), 8):
        if _CREDENTIAL.fullmatch(match[1]) and not _EMAIL.fullmatch(match[1]):
            clause = " ".join(words[: match.start()].split()[-_CAPTION_WORDS:])
            if names_secret(clause, loose=False):
                yield match[1]


def _wrappers(field: Element) -> Iterator[Element]:
    return islice(field.ancestors(), 2)


def _in_secret_wrapper(field: Element) -> bool:
    return any(wrapper.secret for wrapper in _wrappers(field))


def _own_words(field: Element) -> tuple[list[str], list[str]]:
    """Returns the words of the field's ids, and its labels."""
    ids, labels = [field.resource_id, field.class_name], [field.hint, field.description, field.tooltip, field.error]
    # Compose puts a field's label in a child, and TextInputLayout gives the id and hint to a wrapper.
    labels += [child.text for child in field.children if child.text != field.text]
    # Before Android 9, Flutter and TextInputLayout append the label to the value.
    _, comma, appended = field.text.rpartition(", ")
    if comma and _is_caption(appended):
        labels.append(appended)
    if field.labeled_by:
        labels += [field.labeled_by.text, field.labeled_by.description]
    for wrapper in _wrappers(field):
        if wrapper.box.height < 2 * field.box.height and wrapper.widget is not Widget.FIELD:
            ids.append(wrapper.resource_id)
            labels.append(wrapper.hint)
    return list(map(words_of_id, ids)), labels


def _is_ordinary(field: Element, own_words: Sequence[str]) -> bool:
    """Tells a field that says what it is for, so that a heading such as "Reset password" does not speak for it."""
    if (field.input_type & 0xFFF) in _ORDINARY_INPUT_TYPES or _EMAIL.fullmatch(field.text):
        return True
    hint_as_text = field.text if field.text.replace(" ", "").isalpha() else ""  # as stock dumps give it
    return any(map(names_ordinary, (*own_words, hint_as_text)))


def _reveals(control: Element, field: Element, near: Sequence[Element]) -> bool:
    """Tells a control that shows or hides the field's value: one on its line, or a checkbox right under it."""
    if control.widget is Widget.FIELD or control.box.area > 2 * field.box.area:
        return False
    label, name = control.description or control.text, words_of_id(control.resource_id)
    on_line = field.box.top <= control.box.centre[1] <= field.box.bottom and control.box.height <= 2 * field.box.height
    if on_line and _field_beside(control, field, near):
        if control.id_name == "text_input_end_icon" and control.checkable and not label:
            return True  # Material's only other checkable end icon opens a dropdown, and says so
        bare = any(map(_only_shows, (label, name)))
        operable = control.tappable or bool(control.parent and control.parent.tappable)
        return operable and (bare or names_secret(label, loose=False) or names_secret(name))
    under = 0 <= control.box.top - field.box.bottom <= field.box.height and not _field_between(field, control, near)
    return under and (control.checkable or says_show_or_hide(label)) and names_secret(label, loose=False)


def _only_shows(words: str) -> bool:
    """Tells "Hide" and `btn_eye_toggle` from "Show on map"."""
    telling = [word for word in words.lower().split() if word not in ID_FILLER and word != "toggle"]
    return bool(telling) and all(map(says_show_or_hide, telling))


def _field_beside(control: Element, field: Element, near: Sequence[Element]) -> bool:
    """Tells whether no other field on the line is nearer to the control."""
    gap = _gap_across(control.box, field.box)
    rivals = (other for other in near if other.widget is Widget.FIELD and _on_one_line(other.box, field.box))
    return gap <= 2 * field.box.height and all(_gap_across(control.box, other.box) >= gap for other in rivals)


def _has_secret_caption(field: Element, near: Sequence[Element]) -> bool:
    box = field.box
    texts = [other for other in near if other.widget is not Widget.FIELD and _caption_words(other)]
    beside = [it for it in texts if _on_one_line(it.box, box) and it.box.height < 2 * box.height]
    if beside := [it for it in beside if it.box.left < box.centre[0] or not it.tappable]:
        nearest = min(beside, key=lambda other: _gap_across(other.box, box))
        if names_secret(_caption_words(nearest), loose=False) and not _owned_by_another(nearest, field, near):
            return True
    above = [
        other
        for other in texts
        if other.box.centre[1] < box.top
        and box.top - other.box.bottom <= _REACH * box.height
        and not _field_between(other, field, near)
    ]
    # In a form of two columns each field has its own caption. The cells of one code share theirs.
    above = [other for other in above if _gap_across(other.box, box) < 0] or above
    for caption in sorted(above, key=lambda other: -other.box.bottom)[:2]:
        words = _caption_words(caption)
        if names_secret(words, loose=_is_caption(words)):
            return not _helps_field_above(caption, field, near)
        if names_ordinary(words) and _is_caption(words):
            break
    return False


def _has_secret_help(field: Element, near: Sequence[Element]) -> bool:
    """Tells a line of help right under a field that has no words of its own, unless it is the next field's caption."""
    box = field.box
    reach = box._replace(top=box.top - box.height, bottom=box.bottom + round(_REACH * box.height))
    around = [other for other in near if not other.tappable or other.widget is Widget.FIELD]
    around = [other for other in around if reach.top <= other.box.centre[1] <= reach.bottom]
    if field.hint or any(it.widget is Widget.FIELD or it.box.centre[1] < box.top for it in around):
        return False
    return any(it.box.top - box.bottom < box.height / 2 and names_secret(it.text, loose=False) for it in around)


def _caption_words(element: Element) -> str:
    return "" if element.checkable else element.text or element.description


def _is_caption(words: str) -> bool:
    return len(words.split(maxsplit=_CAPTION_WORDS)) <= _CAPTION_WORDS


def _owned_by_another(caption: Element, field: Element, near: Sequence[Element]) -> bool:
    """Tells a caption on the field's line that lies in another field, or comes after this one and before another."""
    rivals = (other.box for other in near if other.widget is Widget.FIELD and _on_one_line(other.box, field.box))
    return any(
        box.contains(caption.box) or field.box.right <= caption.box.left <= box.left
        for box in rivals
        if box.intersection(field.box).empty
    )


def _helps_field_above(text: Element, field: Element, near: Sequence[Element]) -> bool:
    """Tells a sentence or a link, such as "Forgot password?", that belongs to a secret field right above it."""
    if _is_caption(_caption_words(text)) and not text.tappable:
        return False
    gap = field.box.top - text.box.bottom
    return any(other.secret and other.box.top < text.box.top < other.box.bottom + gap for other in near)


def _field_between(upper: Element, lower: Element, near: Sequence[Element]) -> bool:
    return any(
        other.widget is Widget.FIELD and upper.box.top < other.box.bottom <= lower.box.top and other is not upper
        for other in near
    )


def _on_one_line(first: Box, second: Box) -> bool:
    return second.top <= first.centre[1] <= second.bottom


def _gap_across(first: Box, second: Box) -> int:
    """Returns the horizontal distance between two boxes, which is negative where one is over the other."""
    return max(first.left - second.right, second.left - first.right)

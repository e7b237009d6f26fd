"""The parts of an English phrase, as far as they can be told without the head."""

from collections.abc import Sequence
from itertools import takewhile

from a11y_assist.errors import BadInput
from a11y_assist.model.referring.colours import COLOUR_WORDS
from a11y_assist.model.referring.vocabulary import words_of
from a11y_assist.screen import Widget

MOST_WORDS = 40
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
SHORT_ORDINALS = ("1st", "2nd", "3rd", *(f"{number}th" for number in range(4, 11)))
RANKS = {"last": -1, **{word: rank for words in (ORDINALS, SHORT_ORDINALS) for rank, word in enumerate(words)}}
ROLE_NOUNS = {
    Widget.IMAGE: ("image", "picture", "icon", "photo", "logo"),
    Widget.IMAGE_BUTTON: ("icon", "button", "symbol", "option"),
    Widget.SWITCH: ("switch", "toggle"),
    Widget.CHECKBOX: ("checkbox", "check box", "box", "tick box"),
    Widget.RADIO: ("radio button", "circle"),
    Widget.FIELD: ("field", "text field", "text box", "input", "box"),
    Widget.SLIDER: ("slider", "seek bar"),
    Widget.SPINNER: ("dropdown", "drop down"),
    Widget.BUTTON: ("button", "option"),
    Widget.TEXT: ("text", "option"),
}
NEGATIONS = frozenset(words_of("not dont except but without never other"))
SIDE_BY_SIDE = frozenset(words_of("next beside besides"))
PLAIN_TEXT = frozenset(words_of("text title heading header label caption word words"))
FILLER = frozenset(words_of("the a an this that my me your to of in on at for with and by is it which icon button"))
_NEARNESS = frozenset(words_of("next beside besides near under below beneath underneath above after before of for"))
_POSITION = frozenset(
    words_of("top bottom left right upper lower middle centre center corner side end bar toolbar row page screen")
)
_COMMANDS = words_of("tap click press select choose pick open go turn off untick hit big small little round")
_FRAMING = {*FILLER, *_NEARNESS, *_POSITION, *RANKS, *COLOUR_WORDS, *_COMMANDS, "tab", "item", "one", "link"}.union(
    *(words_of(" ".join(nouns)) for nouns in ROLE_NOUNS.values())
)


def read_phrase(phrase: str) -> list[str]:
    words = words_of(phrase)
    if not words:
        raise BadInput('The phrase has no words. Say which control you mean, as in "the share button".')
    if len(words) > MOST_WORDS:
        raise BadInput(f"The phrase has more than {MOST_WORDS} words. Shorten it.")
    return words


def subject_words(words: Sequence[str]) -> list[str]:
    """ "the bin" of "the bin next to Rent"."""
    return [*words[:1], *takewhile(lambda word: word not in _NEARNESS, words[1:])]


def anchor_words(words: Sequence[str]) -> list[str]:
    """ "rent" of "the bin next to Rent"."""
    rest = words[len(subject_words(words)) :]
    return [word for word in rest if word not in FILLER and word not in _NEARNESS and word not in _POSITION]


def naming_words(words: Sequence[str]) -> list[str]:
    """Those that say more than a role, colour or place: only "bluetooth" in "tap the first Bluetooth switch"."""
    return [word for word in words if word not in _FRAMING]

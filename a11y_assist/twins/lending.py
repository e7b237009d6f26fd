"""Whether a label names what its icon does, wherever that icon is."""

from a11y_assist.model.referring.phrase import FILLER
from a11y_assist.model.referring.vocabulary import words_of
from a11y_assist.results import Suggestion
from a11y_assist.rules.junk_label import junk_kind
from a11y_assist.screen.echoes import WITHHELD

_LONGEST = 40


def can_be_lent(label: str, guess: Suggestion, shown: str) -> bool:
    """Not junk, and not "Delete Rent", "Cart, 3 items" or "Back to Inbox". `shown` is the screen's text."""
    if len(label) > _LONGEST or WITHHELD in label or junk_kind(label) or any(map(str.isdigit, label)):
        return False
    spelt = label.split()
    names_something = any(word.istitle() for word in spelt[1:]) and any(word.islower() for word in spelt[1:])
    words = words_of(label)
    particular = set(words[1:]) - FILLER - set(words_of(guess.text))
    if not words or names_something or (len(words) == 1 and guess.copied):
        return False
    return not particular or particular.isdisjoint(words_of(shown))

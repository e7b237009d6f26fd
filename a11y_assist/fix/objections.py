"""The reasons why a fixed string would be the wrong label for a site."""

import re
from collections.abc import Iterator, Sequence

from a11y_assist.fix.backends.views import ViewSite
from a11y_assist.fix.icon_names import name_words
from a11y_assist.fix.reasons import OVERRULED_BY_REVIEW, Reason
from a11y_assist.fix.sites import Site
from a11y_assist.language.meanings import STATES_BY_ICON, STATES_BY_MEANING, Drawn, content_words, split_meaning
from a11y_assist.language.words import id_words
from a11y_assist.results import CONFIDENT, Origin, Suggestion
from a11y_assist.screen.element import TOGGLES

_BOTH_STATES = re.compile(r"\b(or|toggle)\b|/", re.IGNORECASE)
_STATE_ID_WORDS = {"toggle", "playpause", "pause", "mute"}


def is_reviewed(labels: Sequence[Suggestion | None]) -> bool:
    return all(label and label.origin is Origin.TEAM for label in labels)


def objections(site: Site, labels: Sequence[Suggestion | None]) -> Iterator[Reason]:
    """Yields the reasons not to give a site these labels, the weightiest first."""
    reviewed, given = is_reviewed(labels), [label for label in labels if label]
    names_both = reviewed and all(_BOTH_STATES.search(label.text) for label in given)
    overruled = (reviewed and site.obstacle in OVERRULED_BY_REVIEW) or (
        names_both and site.obstacle is Reason.HAS_STATES
    )
    if site.obstacle and not overruled:
        yield site.obstacle
    if len(given) < len(labels):
        yield Reason.NO_SUGGESTION
    if isinstance(site, ViewSite) and given and _names_one_state(site, given[0]):
        yield Reason.HAS_STATES
    # Where the icon changes and the guess does not, it has missed what the change means.
    is_stateless = not reviewed and len(set(site.icons)) > 1 and len({label.text for label in given}) == 1
    if is_stateless or any(label.confidence < CONFIDENT for label in given):
        yield Reason.WEAK_GUESS
    if any(label.copied and label.origin is not Origin.TEAM for label in given) and site.in_row:
        yield Reason.ROW_DATA


def _names_one_state(site: ViewSite, label: Suggestion) -> bool:
    """A layout shows only a view's first state, so the others are told from the label and from the code."""
    if site.widget in TOGGLES or _BOTH_STATES.search(label.text):  # a toggle speaks its own state
        return False
    reviewed, words = label.origin is Origin.TEAM, set(content_words(label.text))
    pictures = site.use.pictures | ({site.icons[0].name} - {""} if site.use.pictures else set())
    if len(pictures) > 1 and not all(words & set(name_words(name)) for name in pictures):
        return True
    states = STATES_BY_MEANING.get(label.meaning or "")
    if states and states.drawn is not Drawn.ANY:
        is_plain = not split_meaning(label.text)[1]
        if site.use.gets_picture or (is_plain and (states.drawn is Drawn.SWAPPED or not reviewed)):
            return True
    is_step = label.meaning in ("next", "previous")  # these borrow the chevrons of expand and collapse
    return not reviewed and (
        (label.icon in STATES_BY_ICON and not is_step) or not _STATE_ID_WORDS.isdisjoint(id_words(site.id))
    )

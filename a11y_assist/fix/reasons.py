"""Why a control gets no patch."""

from enum import StrEnum, auto


class Reason(StrEnum):
    """The values are the `reason` of `fix --format json`."""

    NOT_REVIEWED = auto()
    LABELLED = auto()
    LABELLED_IN_CODE = auto()
    NEEDS_NO_LABEL = auto()
    DECORATION = auto()

    NO_SUGGESTION = auto()
    WEAK_GUESS = auto()
    PICTURE_FROM_CODE = auto()
    MAY_GET_TEXT = auto()
    HAS_STATES = auto()
    ROW_DATA = auto()
    SEVERAL_MEANINGS = auto()

    NOT_DECLARED = auto()
    SEVERAL_SITES = auto()
    NO_ATTRIBUTE = auto()
    NO_PARAMETER = auto()

    OTHER_LANGUAGE = auto()
    NO_STRING_ACCESS = auto()
    STRINGS_UNREADABLE = auto()
    NOT_EDITABLE = auto()
    READ_ONLY = auto()
    OUTSIDE = auto()


OVERRULED_BY_REVIEW = frozenset({Reason.PICTURE_FROM_CODE, Reason.MAY_GET_TEXT})
"""The doubts about a site that a person's label settles."""
